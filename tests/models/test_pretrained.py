import sys
import tomllib
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from augment.errors import ModelError
from augment.models import pretrained
from augment.versions import ROOT


def test_a_missing_folder_says_how_to_get_the_model(tmp_path):
    with pytest.raises(ModelError, match="hf download"):
        pretrained.weights_version(str(tmp_path / "absent"))


@pytest.mark.parametrize("name", [*pretrained.PINNED, "someone/unpinned"])
def test_what_loads_is_the_revision_that_was_named_before_an_upload(name, monkeypatch):
    uploads = iter(["snapshots/first/config.json", "snapshots/second/config.json"])
    hub = SimpleNamespace(hf_hub_download=lambda *_: next(uploads), snapshot_download=Mock())
    for function, stand_in in vars(hub).items():
        monkeypatch.setattr(f"huggingface_hub.{function}", stand_in)
    monkeypatch.setitem(sys.modules, "transformers", library := Mock())
    named = pretrained.weights_version(name)
    pretrained.load_tokenizer(name)
    pretrained.model_folder(name)
    for loader in library.AutoTokenizer.from_pretrained, hub.snapshot_download:
        assert loader.call_args.kwargs["revision"] == pretrained.PINNED.get(name, "first")
        assert loader.call_args.kwargs["revision"].startswith(named)


@given(st.lists(st.sampled_from([1, 300, 500, 2000])), st.booleans())
def test_batches_hold_every_input_and_need_no_padding(lengths, alone):
    found = list(pretrained.batches_by_length(lengths, int, alone=alone))
    assert [length for batch in found for length in batch] == sorted(lengths)
    for batch in found:
        assert len(set(batch)) == 1
        assert len(batch) == 1 or (not alone and sum(batch) <= pretrained.TOKENS_IN_BATCH)


@pytest.mark.slow
def test_loading_draws_no_bar_of_its_own_and_leaves_the_downloads_theirs(monkeypatch, capsys):
    from huggingface_hub.utils import are_progress_bars_disabled
    from transformers import AutoConfig, logging

    def load_as_transformers_5_does(*_, **__):
        list(logging.tqdm(range(3), desc="Loading weights"))
        return are_progress_bars_disabled()

    monkeypatch.setattr(AutoConfig, "from_pretrained", load_as_transformers_5_does)
    before = logging.is_progress_bar_enabled(), are_progress_bars_disabled()
    assert pretrained.load_config("FacebookAI/roberta-base") == before[1]
    assert capsys.readouterr() == ("", "")
    assert (logging.is_progress_bar_enabled(), are_progress_bars_disabled()) == before


def test_the_declared_torch_is_one_with_which_transformers_reads_any_weights():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    (torch,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "torch")
    assert list(torch.specifier.filter(["2.5.1", "2.6.0"])) == ["2.6.0"]
