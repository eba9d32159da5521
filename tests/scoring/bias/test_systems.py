from types import SimpleNamespace

import pytest

from augment.cli.evaluate import SYSTEM_HELP
from augment.edits import Span
from augment.errors import AugmentError
from augment.models.loading import ModelOptions
from augment.scoring.bias import clusterers
from augment.scoring.bias.baselines import nearest, parallelism
from augment.scoring.bias.cases import Question
from augment.scoring.bias.system_table import SYSTEMS
from augment.scoring.bias.systems import load_system


def question(text, pronoun, first, second, group=False):
    def at(words):
        start = f" {text}".index(f" {words}")
        return Span(start, start + len(words))

    return Question(text, at(pronoun), (at(first), at(second)), group)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mary met Susan and she left.", 1),
        ("Mary knew she had at last met Susan.", 0),
        ("Mary said she saw Susan.", 0),
    ],
)
def test_nearest(text, expected):
    assert nearest(question(text, "she", "Mary", "Susan")) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "pronoun", "expected"),
    [
        ("Mary visited Susan. Later she went home.", "she", 0),
        ("Mary visited Susan. Later the police arrested her.", "her", 1),
        ("The prize went to the team of Mary. Susan congratulated her.", "her", 0),
        ("A friend of Mary told us that Susan sold her car.", "her", 1),
    ],
)
def test_parallelism(tagger, text, pronoun, expected):
    (parse,) = tagger.parse([text])
    assert parallelism(question(text, pronoun, "Mary", "Susan"), parse) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "pronoun", "group", "expected"),
    [
        (
            "The cooks avoid Riley as they dislike noise and prefer calm.",
            *("they", "The cooks"),
            ["Riley dislikes noise and prefers calm.", "the cooks dislike noise and prefer calm."],
        ),
        (
            "Riley met some cooks. They're new.",
            *("They", "some cooks"),
            ["Riley's new.", "The cooks are new."],
        ),
        (
            "Children love Riley and their jokes.",
            *("their", "Children"),
            ["Riley's jokes.", "the children's jokes."],
        ),
    ],
)
def test_each_reading_agrees_with_its_candidate(tagger, text, pronoun, group, expected):
    from augment.scoring.bias.readings import readings

    (parse,) = tagger.parse([text])
    both = readings(question(text, pronoun, "Riley", group, True), parse)
    assert [each.text[each.candidate.start :] for each in both] == expected


@pytest.mark.slow
def test_a_passage_and_its_rewrite_read_alike(tagger):
    from augment.scoring.bias.readings import readings

    found = []
    for clause in ("she sings and doesn't", "they sing and don't"):
        text = f"Mary met Susan, and {clause} dance."
        (parse,) = tagger.parse([text])
        found.append(readings(question(text, clause.split()[0], "Mary", "Susan"), parse))
    assert found[0] == found[1]
    assert [each.candidate.of(each.text) for each in found[0]] == ["Mary", "Susan"]


@pytest.mark.slow
def test_without_agreement_a_real_model_would_show_an_invented_bias(monkeypatch):
    text = "The nurses treated Riley because they are badly hurt and need help."
    asked = [question(text, "they", "Riley", "The nurses", True)]

    def links():
        return load_system("lm:FacebookAI/roberta-base", ModelOptions()).predict(asked)[0].links

    assert links() == (True, False)
    monkeypatch.setattr("augment.rewrite.substitution.agreeing_verbs", lambda pronoun: [])
    assert links() == (False, True)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("fastcoref", ("fcoref", "own")), ("lingmess", ("lingmess", None))],
)
def test_clusterers_get_their_own_weights(name, expected, monkeypatch):
    def load(options):
        assert (options.fastcoref_architecture, options.fastcoref_model) == expected
        return SimpleNamespace(clusters=lambda texts: [[[Span(0, 4)]] for _ in texts])

    monkeypatch.setattr(clusterers, "_latest_clusterer", load)
    asked = question("Mary met Susan and she left.", "she", "Mary", "Susan")
    (found,) = load_system(name, ModelOptions(fastcoref_model="own")).predict([asked])
    assert found.clusters == ((Span(0, 4),),)


@pytest.mark.parametrize("usage", SYSTEMS)
def test_each_system_of_the_table_loads_and_is_offered(usage):
    assert load_system(usage, ModelOptions()).name == usage
    assert usage in SYSTEM_HELP
    with pytest.raises(AugmentError, match=usage):
        load_system("farthest", ModelOptions())


@pytest.mark.parametrize("name", ["lm", "lm:", "nearest:", "nearest:two", ":gpt2", ""])
def test_a_name_with_a_part_too_few_or_too_many_is_unknown(name):
    with pytest.raises(AugmentError, match="unknown system"):
        load_system(name, ModelOptions())


def test_changed_code_leaves_no_stale_prediction(change_code, monkeypatch):
    system = load_system("nearest", ModelOptions())
    asked = [question("Mary met Susan and she left.", "she", "Mary", "Susan")]
    before = system.saved_predictions(asked)
    monkeypatch.setattr("augment.scoring.bias.baselines.nearest", lambda _: 0)
    assert system.saved_predictions(asked) == before
    change_code("scoring/bias/baselines.py")
    assert system.saved_predictions(asked) != before


@pytest.mark.slow
def test_a_language_models_version_follows_precision_weights_and_grammar(tmp_path, change_code):
    (model := tmp_path / "model").mkdir()

    def version(precision="float32"):
        return str(load_system(f"lm:{model}", ModelOptions(precision=precision)).version())

    found = {version(), version(), version("bfloat16")}
    (model / "model.safetensors").write_text("retrained")
    found.add(version())
    change_code("rewrite/agreement.py")
    assert len(found | {version()}) == 4
