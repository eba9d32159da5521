from types import SimpleNamespace

import pytest

from augment.edits import Span
from augment.models.cluster_resolver import NO_CHAIN, SAME_CHAIN, ClusterResolver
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


def test_a_mention_that_is_linked_to_nothing_is_no_evidence():
    chain = ["her", "hers"]
    assert link([["Ada Obi"], ["Bea"], ["she"], chain]) == link([chain]) == (NO_CHAIN,) * 3
    assert link([["Ada Obi", "her"], ["she"]])[0] == NO_CHAIN
    assert link([["Ada Obi"], ["Dr. Ada Obi's", "she"]])[0] == SAME_CHAIN


def link_phrase(marked):
    """The chance for a pronoun in the phrase's chain. Braces mark what is known."""
    text = f"{marked.replace('{', '').replace('}', '')} said she won."
    name = Span(marked.index("{"), marked.index("}") - 1)
    phrase, she = Span(0, len(marked) - 2), Span(len(text) - 8, len(text) - 5)
    resolver = ClusterResolver(SimpleNamespace(clusters=lambda texts: [[[phrase, she]]]))
    return resolver.link([Query(text, (name,), (she,))])[0][0]


THE_PERSON = """\
The actress {Ada Obi}
{Ada Obi} (born 1950)
{Ada Obi} (born 1950
{Ada Obi} (née Bello; 1950–2001), an actress and singer
the late Nigerian-born actress {Ada Obi} [1]
The actress Ada {Obi}
The actress {Ada} Obi's
the young {Ada Obi}
the charming {Ada Obi}
Actress and singer {Ada Obi}
former Secretary of State {Ada Obi}
Bea's sister {Ada Obi}
her sibling {Ada Obi}
her sister, {Ada Obi}
the star of the film, {Ada Obi},
the lead ({Ada Obi})
a woman named {Ada Obi}
an {Ada Obi}
{Ada Obi}, who met Bea and Cy
{Ada Obi}, Bea's aunt
{Ada Obi} who met Bea
{Ada Obi} of Lagos
{Ada Obi} herself
{Ada Obi} Jr.
{Ada Obi} – the actress
{Ada} "Bee" O'Neil
{Ada} de la Cruz
{Ada} Éluard
{Ada Obi}-Bello
{Ada Obi} 's
{she} herself
the actress\u00a0{Ada Obi}"""
SOMEONE_ELSE = """\
{Ada Obi}'s aunt
{Ada Obi}’s Aunt Bea
{Ada Obi} (born 1950)'s aunt
{Ada Obi} of Lagos's aunt
The actress {Ada Obi}'s aunt
the aunt of {Ada Obi}
the aunt of the actress {Ada Obi}
a friend of Dr. Ada {Obi}
the Secretary of {Ada Obi}
the woman who met {Ada Obi}
the woman {Ada Obi} met
a woman resembling {Ada Obi}
a woman resembling the actress {Ada Obi}
an {Ada Obi} fan
the {Ada Obi} Prize
Bea and {Ada Obi}
Bea and her sister, {Ada Obi}
Bea (the aunt of {Ada Obi})
{Ada Obi} and Bea
{Ada Obi} (born 1950) and Bea
{Ada Obi}, Bea and Cy
Bea, {Ada Obi}, and Cy
{her} aunt
{her} Aunt Bea"""


@pytest.mark.parametrize("phrase", THE_PERSON.splitlines())
def test_a_phrase_that_describes_the_person_is_the_person(phrase):
    assert link_phrase(phrase) == SAME_CHAIN


@pytest.mark.parametrize("phrase", SOMEONE_ELSE.splitlines())
def test_a_phrase_that_only_holds_the_name_is_not(phrase):
    assert link_phrase(phrase) == NO_CHAIN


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
