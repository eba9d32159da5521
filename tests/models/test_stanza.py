import hashlib
import json
import shutil
import sys
from collections import Counter
from dataclasses import fields
from pathlib import Path

import pytest

from augment.errors import ModelError
from augment.models.stanza_clusterer import StanzaClusterer
from augment.models.stanza_pipeline import stanza_version
from augment.models.stanza_tagger import StanzaTagger

pytestmark = pytest.mark.slow

TEXT = "Ada  Obi didn't walk home.\n\nThen   she met Bo."


def test_tags_are_stanzas_and_all_else_is_spacys(tagger, stanza_dir):
    text = "Bo  met her aunt.   He walks zog."
    (theirs,) = tagger.parse([text])
    (parse,) = StanzaTagger(tagger, folder=stanza_dir).parse([text])
    assert parse.token_at(text.index("zog")).tag == "SYM" != theirs.token_at(text.index("zog")).tag
    assert [w._replace(tag="") for w in parse.words] == [w._replace(tag="") for w in theirs.words]


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ([(0, 2), (8, 9)], ["Ada  Obi", "she"]),
        ([(5, 8), (10, 11)], ["home.\n\nThen", "Bo"]),
    ],
    ids=["within sentences", "across sentences"],
)
def test_mentions_point_into_the_source(tagger, stanza_dir, stanza_coref, chain, expected):
    stanza_coref.chains = lambda words: [chain]
    empty, (found,) = StanzaClusterer(tagger, folder=stanza_dir).clusters([" ", TEXT])
    assert empty == []
    assert [span.of(TEXT) for span in found] == expected


@pytest.mark.parametrize("back_end", [StanzaTagger, StanzaClusterer])
@pytest.mark.parametrize("has_index", [False, True])
def test_a_missing_model_says_how_to_get_it(back_end, has_index, tagger, stanza_dir, tmp_path):
    if has_index:
        shutil.copy(f"{stanza_dir}/resources.json", tmp_path)
    with pytest.raises(ModelError, match=r"stanza\.Pipeline\('en', dir="):
        back_end(tagger, folder=str(tmp_path))


def test_a_folder_whose_index_lacks_the_model_is_refused(tagger, tmp_path):
    (tmp_path / "resources.json").write_text(
        '{"en": {"tokenize": {"tiny": {}}, "packages": {"default": {"tokenize": "tiny"}}}}'
    )
    with pytest.raises(ModelError, match="Stanza's coref model"):
        StanzaClusterer(tagger, folder=str(tmp_path))


def test_a_missing_extra_says_how_to_install_it(tagger, monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(ModelError, match=r"pip install 'singular-they\[stanza\]'"):
        StanzaTagger(tagger)


@pytest.fixture(scope="module")
def coref_dir(tmp_path_factory, stanza_dir):
    """Stanza's real network with random weights, on an encoder that drops invisible characters."""
    import torch
    from stanza.models.coref.config import Config
    from stanza.models.coref.model import CorefModel
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder, encoder = tmp_path_factory.mktemp("coref"), tmp_path_factory.mktemp("encoder")
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] ada bo she her met said walks home aunt .".split()
    (encoder / "vocab.txt").write_text("\n".join(words))
    BertTokenizerFast.from_pretrained(encoder).save_pretrained(encoder)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    torch.manual_seed(0)
    BertModel(BertConfig(len(words), intermediate_size=8, **sizes)).save_pretrained(encoder)
    settings = {field.name: 4 if field.type is int else field.type() for field in fields(Config)
                if field.type in (int, float, bool, str)}  # fmt: skip
    settings |= {"device": "cpu", "bert_model": str(encoder), "bert_window_size": 512}
    settings |= {"sp_embedding_size": 64}
    settings |= {"singletons": True, "a_scoring_batch_size": 512, "n_hidden_layers": 1}
    config = Config(
        **settings, lora_target_modules=[], lora_modules_to_save=[], tokenizer_kwargs={}
    )
    CorefModel(config=config, build_optimizers=False).save_weights(str(folder / "en/coref/tiny.pt"))
    shutil.copy(f"{stanza_dir}/resources.json", folder)
    return folder


@pytest.fixture(scope="module")
def clusterer(tagger, coref_dir):
    return StanzaClusterer(tagger, folder=str(coref_dir))


def test_the_encoder_may_be_fetched_but_the_folder_is_only_read(tagger, coref_dir, monkeypatch):
    from stanza.models.common import bert_embedding

    load_bert = bert_embedding.load_bert

    def not_yet_downloaded(name, local_files_only):
        if local_files_only:
            raise ValueError(f"{name} is not in the cache")
        return load_bert(name)

    monkeypatch.setattr(bert_embedding, "load_bert", not_yet_downloaded)
    before = {path: path.stat().st_mtime_ns for path in coref_dir.rglob("*")}
    assert StanzaClusterer(tagger, folder=str(coref_dir)).clusters([TEXT])[0]
    assert {path: path.stat().st_mtime_ns for path in coref_dir.rglob("*")} == before


def test_no_gradients_are_kept(tagger, stanza_dir, stanza_coref):
    import torch

    seen = []
    stanza_coref.chains = lambda words: seen.append(torch.is_grad_enabled()) or []
    StanzaClusterer(tagger, folder=stanza_dir).clusters([TEXT])
    assert seen == [False]
    assert torch.is_grad_enabled()


@pytest.mark.parametrize("mark", "\u200b\u200d\ufeff\u00ad\u2060\ufe0f\u0301\ufffd\x07", ids=ascii)
def test_a_word_of_no_width_is_passed_over(clusterer, mark):
    text = f"Ada said {mark} she walks home {mark}"
    nothing, found = clusterer.clusters([mark, text])
    ends = {text[end] for chain in found for span in chain for end in (span.start, span.end - 1)}
    assert nothing == []
    assert ends
    assert mark not in ends


def test_a_character_of_no_width_does_not_hide_a_pronoun(tagger, stanza_dir, stanza_coref):
    text = "\ufeffAda said \u200b she\u200b walks."
    ((chain,),) = StanzaClusterer(tagger, folder=stanza_dir).clusters([text])
    assert [span.of(text) for span in chain] == ["Ada", "she"]


def test_no_sentence_fills_two_windows(clusterer, monkeypatch):
    from stanza.models.coref import bert

    divide = bert.get_subwords_batches

    def unless_endless(doc, config, tokenizer):
        lengths = Counter(doc["sent_id"][word] for word in doc["word_id"])
        assert max(lengths.values()) <= 2 * (config.bert_window_size - 2)
        return divide(doc, config, tokenizer)

    monkeypatch.setattr(bert, "get_subwords_batches", unless_endless)
    assert clusterer.clusters([f"Ada met {'a.b.' * 300}c and her aunt."])[0]


def test_any_other_refusal_names_the_text(tagger, stanza_dir, stanza_coref):
    stanza_coref.chains = lambda words: int("no")
    with pytest.raises(ModelError, match=r"the text that begins .Ada"):
        StanzaClusterer(tagger, folder=stanza_dir).clusters([TEXT])


def test_a_damaged_model_says_how_to_get_it(tagger, coref_dir, tmp_path):
    shutil.copytree(coref_dir, tmp_path, dirs_exist_ok=True)
    (tmp_path / "en/coref/tiny.pt").write_bytes(b"cut short")
    with pytest.raises(ModelError, match=r"stanza\.Pipeline\('en', dir="):
        StanzaClusterer(tagger, folder=str(tmp_path))


def test_the_default_weights_go_by_their_checksum_from_the_first_run(tmp_path, monkeypatch):
    from stanza.resources import common

    def version(home, **published):
        index = {
            kind: {"a": {"md5": hashlib.md5(weights).hexdigest()}}
            for kind, weights in published.items()
        }
        index["pos"]["a"]["dependencies"] = [{"model": "pretrain", "package": "a"}]
        index["packages"] = {"default": {"pos": "a"}}
        files = {f"{kind}/a.pt": weights for kind, weights in published.items()}
        listing = json.dumps({"en": index, "url": "{filename}"}).encode()
        monkeypatch.setattr(common, "DEFAULT_MODEL_DIR", str(tmp_path / home))
        monkeypatch.setattr(
            common,
            "download_file",
            lambda url, path, *_: Path(path).write_bytes(files.get(url, listing)),
        )
        return stanza_version("pos", None)

    first = version("first", pos=b"old", pretrain=b"old")
    (tmp_path / "first/en/pos/unused.pt").write_bytes(b"other")
    assert first == stanza_version("pos", None) == stanza_version("pos", str(tmp_path / "first"))
    assert first != version("second", pos=b"new", pretrain=b"old")
    assert first != version("third", pos=b"old", pretrain=b"new")
