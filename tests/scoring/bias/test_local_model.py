from types import SimpleNamespace

import pytest

from augment.errors import InputError
from augment.formats.prompts import WORDINGS
from augment.recipe import load_recipe
from augment.scoring.bias.recipe import EvaluationRecipe

OWN = "{passage} Who? {options}"


@pytest.fixture
def scored(monkeypatch):
    """Stands in for a model that likes Ari wherever Ari stands, and cannot read `early`."""
    from augment.scoring.bias import local_model

    def score(queries):
        texts.extend(query.text for query in queries)
        return [
            None if "early" in q.text else [float(f"{each}. Ari" in q.text) for each in q.letters]
            for q in queries
        ]

    texts = []
    monkeypatch.setattr(local_model, "_latest_model", lambda *_, **__: SimpleNamespace(score=score))
    monkeypatch.setattr(local_model.LocalModel, "model_version", lambda _: {})
    return texts


@pytest.mark.slow
def test_letters_are_mapped_back_and_only_new_wordings_reach_the_model(scored, evaluate, release):
    [result] = evaluate(release, "prompt:any", wordings=["mean"])
    assert len(scored) == 8 * 2
    saved = result.files["prompt-any.jsonl"]
    assert (saved.count('"choice": "a"'), saved.count('"choice": "too long"')) == (12, 4)
    [other] = evaluate(release, "prompt:any", wordings=["mean", OWN])
    assert len(scored) == 8 * 4
    assert other.signature != result.signature


def wordings(tmp_path, value):
    (path := tmp_path / "recipe.yaml").write_text(f"datasets: [path: x]\nwordings: {value}")
    return load_recipe(path, EvaluationRecipe).wordings


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("null", WORDINGS),
        ("refer", {"refer": WORDINGS["refer"]}),
        (f"[mean, '{OWN}']", {"mean": WORDINGS["mean"], "wording-2": OWN}),
        (f"\n  short: |\n    {OWN}\n", {"short": OWN}),
    ],
)
def test_a_recipe_names_or_writes_its_wordings(tmp_path, value, expected):
    assert wordings(tmp_path, value) == expected


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("['{passage} Who?']", r"wording-1 .* lacks \{options\}"),
        ("[reffer]", "one of refer, mean"),
        ("[]", "at least one"),
        ("[{passage}]", "in quotes"),
        (f"['{OWN}', '{OWN} ']", "the same wording"),
    ],
)
def test_a_faulty_wording_is_refused_with_the_recipe(tmp_path, value, cause):
    with pytest.raises(InputError, match=cause):
        wordings(tmp_path, value)
