"""A version changes with all that decides a value, and with nothing else."""

import errno
import subprocess
import sys

import pytest

from augment import versions
from augment.errors import DownloadError, ModelError
from augment.models import pretrained
from augment.models.loading import (
    ModelOptions,
    judge_version,
    load_judge,
    resolver_version,
    tagger_version,
)

DEFAULT = ModelOptions()


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("models/spacy_tagger.py", {tagger_version}),
        ("models/linker.py", {resolver_version}),
        ("models/linker_windows.py", {resolver_version}),
        ("models/masked_word_judge.py", {judge_version}),
        ("models/pretrained.py", {resolver_version, judge_version}),
        ("rewrite/agreement.py", set()),
    ],
)
def test_changed_code_outdates_only_what_it_decides(change_code, file, stale):
    before = {
        version: version(DEFAULT) for version in (tagger_version, resolver_version, judge_version)
    }
    change_code(file)
    assert {version for version in before if version(DEFAULT) != before[version]} == stale


@pytest.mark.parametrize(("native", "precision"), [(True, "bfloat16"), (False, "float32")])
def test_auto_is_the_precision_that_it_comes_to(monkeypatch, native, precision):
    monkeypatch.setattr("torch.cpu._is_avx512_bf16_supported", lambda: native)
    found = resolver_version(ModelOptions(device="cpu"))
    assert found["precision"] == precision
    assert found == resolver_version(ModelOptions(device="cpu", precision=precision))


def test_another_revision_of_an_encoder_is_another_version(monkeypatch):
    before = resolver_version(DEFAULT)
    monkeypatch.setitem(pretrained.PINNED, "FacebookAI/roberta-large", "0" * 40)
    assert resolver_version(DEFAULT) != before


def test_another_release_of_a_library_is_another_version(monkeypatch):
    tagger, resolver = tagger_version(DEFAULT), resolver_version(DEFAULT)
    monkeypatch.setattr(versions, "version", lambda library: "0.0")
    assert tagger_version(DEFAULT) != tagger
    assert resolver_version(DEFAULT) != resolver


@pytest.mark.slow
def test_the_taggers_version_imports_no_model_library():
    code = (
        "import sys; from augment.models.loading import ModelOptions, tagger_version;"
        "tagger_version(ModelOptions()); assert not {'spacy', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
def test_a_judge_that_cannot_be_had_names_the_way_to_do_without(monkeypatch):
    def offline(*_, **__):
        raise ConnectionRefusedError(errno.ECONNREFUSED, "no connection")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    with pytest.raises(ModelError, match="--rules-only") as caught:
        load_judge.__wrapped__("cpu", "float32")
    assert isinstance(caught.value, DownloadError)
