import shutil
import sys

import pytest

from augment.errors import ModelError
from augment.models.stanza_clusterer import StanzaClusterer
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
