from types import SimpleNamespace

import pytest

from augment.edits import Span
from augment.models.cluster_resolver import ClusterResolver
from augment.models.loading import ModelOptions, clusterer_version
from augment.models.protocols import Query

TEXT = "Dr. Ada Obi's aunt met Bea, and she thanked her for hers."


def at(words):
    return Span(TEXT.index(words), TEXT.index(words) + len(words))


def link(chains, *, known="Ada Obi"):
    spans = [list(map(at, chain)) for chain in chains]
    resolver = ClusterResolver(SimpleNamespace(clusters=lambda texts: [spans for _ in texts]))
    query = Query(TEXT, (at(known),), (at("she"), at("her"), at("hers")), others=(at("Bea"),))
    return resolver.link([query])[0]


@pytest.mark.parametrize("mention", ["Ada Obi", "Dr. Ada Obi", "Dr. Ada Obi's", "Obi"])
def test_pronouns_in_the_names_chain_are_the_person(mention):
    she, her, hers = link([[mention, "she"], ["Bea", "her"]])
    assert she > 0.5 > hers > her


def test_a_phrase_about_someone_else_is_not_the_name():
    assert max(link([["Dr. Ada Obi's aunt", "she"]])) < 0.5


def test_the_closest_mention_decides():
    she, her, _ = link([["Dr. Ada Obi's", "she"], ["Ada Obi's", "her"]])
    assert her > 0.5 > she


def test_a_chain_that_also_holds_someone_else_is_doubted():
    assert 0.5 < link([["Ada Obi", "Bea", "she"]])[0] < link([["Ada Obi", "she"]])[0]


def test_a_known_pronoun_finds_its_chain():
    she, her, hers = link([["she", "hers"]], known="she")
    assert she == 1
    assert hers > 0.5 > her


@pytest.mark.parametrize(
    ("resolver", "file"), [("fastcoref", "a.bin"), ("stanza", "en/coref/a.pt")]
)
def test_a_version_follows_the_weights_and_not_their_folder(tmp_path, resolver, file):
    def version(name, weights):
        folder = str(tmp_path / name)
        (tmp_path / name / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name / file).write_text(weights)
        options = ModelOptions(resolver=resolver, fastcoref_model=folder, stanza_dir=folder)
        return clusterer_version(options)

    assert version("here", "old") == version("there", "old") != version("here", "new")
