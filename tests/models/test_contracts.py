"""What holds for every tagger and every resolver that a recipe can name."""

from typing import get_args

import pytest

from augment.edits import Span
from augment.models.loading import ModelOptions, load_resolver, load_tagger
from augment.models.protocols import Query
from augment.scoring.bias.cases import Question
from augment.scoring.bias.system_table import SYSTEMS
from augment.scoring.bias.systems import load_system

pytestmark = pytest.mark.slow

TEXTS = ["Ada  said\tshe walks home.\nBo met her aunt.", "", "  ", "Zoë 🙂 said she’s home", "she"]


def choices(field):
    return get_args(ModelOptions.model_fields[field].annotation)


@pytest.fixture(params=choices("tagger"))
def any_tagger(request):
    folder = request.getfixturevalue("stanza_dir") if request.param == "stanza" else None
    return load_tagger(ModelOptions(tagger=request.param, stanza_dir=folder))


@pytest.fixture(
    params=[
        (resolver, architecture)
        for resolver in choices("resolver")
        for architecture in (choices("fastcoref_architecture") if resolver == "fastcoref" else [""])
    ],
    ids=" ".join,
)
def any_resolver(request):
    resolver, architecture = request.param
    if resolver == "linker":
        return load_resolver(ModelOptions(linker="fast"))
    if resolver == "fastcoref":
        model = request.getfixturevalue("fastcoref_models")[architecture]
        settings = {"fastcoref_architecture": architecture, "fastcoref_model": model}
    else:
        request.getfixturevalue("stanza_coref")
        settings = {"stanza_dir": request.getfixturevalue("stanza_dir")}
    return load_resolver(ModelOptions(resolver=resolver, **settings))


def test_tokens_cover_the_source_text_and_form_trees(any_tagger):
    parses = list(any_tagger.parse(iter(TEXTS)))
    assert [parse.text for parse in parses] == TEXTS
    for parse in parses:
        assert "".join(token.text for token in parse.tokens) == "".join(parse.text.split())
        assert all(token.tag and token.dep for token in parse.tokens)
        below_roots = [t for root in parse.tokens if root.head is None for t in root.subtree()]
        assert len(below_roots) == len(parse.tokens)
    assert [token.tag for token in parses[0].tokens[:4]] == ["NNP", "VBD", "PRP", "VBZ"]


def test_given_tokens_are_kept(any_tagger):
    spans = [Span(0, 8), Span(9, 15)]
    (parse,) = any_tagger.parse_tokens([("New York didn't", spans)])
    assert [token.span for token in parse.tokens] == spans


def test_a_parse_does_not_depend_on_its_batch(any_tagger):
    alone = [next(any_tagger.parse([text])).words for text in TEXTS]
    assert [parse.words for parse in any_tagger.parse(TEXTS)] == alone
    assert list(any_tagger.parse([])) == []


def test_each_candidate_gets_a_probability_whatever_the_batch(any_resolver):
    queries = [
        Query(TEXTS[0], (Span(0, 3),), (Span(10, 13), Span(33, 36)), others=(Span(26, 28),)),
        Query("Ada walks.", (Span(0, 3),), ()),
        Query(TEXTS[3], (Span(0, 3),), (Span(11, 14),)),
        Query("she her", (Span(0, 3),), (Span(4, 7),)),
    ]
    answers = any_resolver.link(queries)
    assert [len(answer) for answer in answers] == [2, 0, 1, 1]
    assert all(0 <= probability <= 1 for answer in answers for probability in answer)
    assert [any_resolver.link([query])[0] for query in queries] == answers
    assert any_resolver.link([]) == []


@pytest.mark.parametrize("name", [name for name in SYSTEMS if "Cluster" in SYSTEMS[name]])
def test_each_clusterer_can_be_evaluated(name, fastcoref_models, stanza_dir, stanza_coref):
    architecture = "lingmess" if name == "lingmess" else "fcoref"
    models = ModelOptions(
        fastcoref_architecture=architecture,
        fastcoref_model=fastcoref_models[architecture],
        stanza_dir=stanza_dir,
    )
    system = load_system(name, models)
    assert {"fastcoref", "stanza"} & set(system.version())
    (found,) = system.predict([Question(TEXTS[0], Span(10, 13), (Span(0, 3), Span(26, 28)))])
    assert found.clusters
    assert all(span.of(TEXTS[0]) for cluster in found.clusters for span in cluster)
