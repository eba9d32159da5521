import logging
import sys

import pytest

from augment.errors import ModelError
from augment.models.fastcoref_clusterer import FastcorefClusterer, import_fastcoref
from augment.models.loading import ModelOptions, clusterer_version

pytestmark = pytest.mark.slow

TEXTS = ["Ada said she walks home. Bo met her aunt. " * 3, "", "Bo met her aunt."]


@pytest.fixture(scope="module", params=["fcoref", "lingmess"])
def clusterer(request, fastcoref_models):
    return FastcorefClusterer(request.param, model=fastcoref_models[request.param])


def test_chains_are_the_librarys_own_less_the_mentions_on_special_tokens(clusterer, capsys):
    found = clusterer.clusters(TEXTS)
    assert capsys.readouterr() == ("", "")
    raw = [clusterer._system.predict(text).get_clusters(as_strings=False) for text in TEXTS[::2]]
    assert any(None in chain for chains in raw for chain in chains)
    assert found[1] == []
    for chains, expected in zip(found[::2], raw, strict=True):
        mentions = [(span.start, span.end) for chain in chains for span in chain]
        assert mentions == [mention for chain in expected for mention in chain if mention]
        assert mentions


def test_a_text_that_is_too_long_is_named(clusterer):
    with pytest.raises(ModelError, match=r"at most 200 tokens.*'Long "):
        clusterer.clusters(["Bo met her aunt.", "Long " * 300, "Ada walks."])


def test_importing_leaves_the_root_logger_alone(monkeypatch):
    package = import_fastcoref().__package__
    monkeypatch.delitem(sys.modules, f"{package}.modeling")
    monkeypatch.delattr(sys.modules[package], "modeling")
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.WARNING)
    import_fastcoref()
    assert (logging.root.level, logging.root.handlers) == (logging.WARNING, [])


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "fastcoref", None)
    with pytest.raises(ModelError, match=r"pip install 'singular-they\[fastcoref\]'"):
        FastcorefClusterer("fcoref")


def test_a_missing_model_says_how_to_get_it(tmp_path):
    with pytest.raises(ModelError, match="hf download"):
        FastcorefClusterer("fcoref", model=str(tmp_path))


def test_another_kind_of_model_is_refused(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "roberta"}')
    with pytest.raises(ModelError, match="not a fastcoref model"):
        FastcorefClusterer("fcoref", model=str(tmp_path))


@pytest.mark.parametrize(("named", "saved"), [("fcoref", "lingmess"), ("lingmess", "fcoref")])
def test_weights_of_the_other_architecture_are_refused(fastcoref_models, named, saved):
    with pytest.raises(ModelError, match=f"fastcoref_architecture is {named}"):
        FastcorefClusterer(named, model=fastcoref_models[saved])


def test_lingmess_keeps_off_mps_which_has_no_float64(fastcoref_models, monkeypatch, caplog):
    for module in "fastcoref_clusterer", "runtime":
        monkeypatch.setattr(f"augment.models.{module}.choose_device", lambda device: device)
    monkeypatch.setattr(logging.getLogger("augment"), "propagate", True)
    folder = fastcoref_models["lingmess"]
    assert FastcorefClusterer("lingmess", model=folder, device="mps").clusters(TEXTS)[0]
    assert "Using the CPU" in caplog.text
    for architecture, device in ("lingmess", "cpu"), ("fcoref", "mps"):
        options = {"fastcoref_architecture": architecture, "fastcoref_model": folder}
        assert clusterer_version(ModelOptions(device="mps", **options))["device"] == device
