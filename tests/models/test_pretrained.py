import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import ModelError
from augment.models import pretrained


def test_a_missing_folder_says_how_to_get_the_model(tmp_path):
    with pytest.raises(ModelError, match="hf download"):
        pretrained.weights_version(str(tmp_path / "absent"))


@pytest.mark.parametrize("name", [*pretrained.PINNED, "someone/unpinned"])
def test_what_loads_is_the_revision_that_was_named_before_an_upload(name, monkeypatch):
    uploads = iter(["snapshots/first/config.json", "snapshots/second/config.json"])
    hub = SimpleNamespace(hf_hub_download=lambda *_: next(uploads), snapshot_download=Mock())
    monkeypatch.setitem(sys.modules, "huggingface_hub", hub)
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
