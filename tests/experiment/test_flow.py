import csv
import json
import shutil
from pathlib import Path

import pytest

from augment.errors import InputError
from augment.paths import CONFIGS
from augment.recipe import load_recipe
from experiment.choice import choose_trial
from experiment.recipe import ExperimentRecipe
from tests.experiment.support import stories, write_corpus
from tests.harnesses.support import build_winonb

STORED = Path(__file__).parents[1] / "promises/stored/0.1.0/outputs"


@pytest.fixture
def tiny_recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus(tmp_path / "training.conll", stories(45, 0))
    write_corpus(tmp_path / "held.conll", stories(30, 1))
    write_corpus(tmp_path / "natural.conll", stories(12, 2, ("their", "hir")))
    settings = {
        "fractions": [0, 0.5],
        "seeds": [0],
        "trials": {"none": {"fraction": 0}, "half": {"fraction": 0.5}},
        "resolver": {"layers": 2, "steps": 60},
        "models": {"grammar": "rules"},
        "corpora": {
            "training": "training.conll",
            "held_out": "held.conll",
            "natural": "natural.conll",
        },
        "gap2": {"path": str(STORED / "gap2/latest")},
        "winonb": {"path": str(build_winonb(tmp_path / "releases"))},
        "out": "out",
    }

    def write(**changes):
        (path := tmp_path / "recipe.yaml").write_text(json.dumps(settings | changes))
        return path

    return write


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


@pytest.mark.slow
def test_a_tiny_experiment_runs_resumes_and_repeats(prefect_server, tiny_recipe, monkeypatch):
    from experiment import flow, runs

    assert "GAP-2, paired drop" in flow.experiment(tiny_recipe())
    first = rows_of("out/runs.csv")
    values = {(float(row["fraction"]), row["measure"]): float(row["value"]) for row in first}
    required = ["gap2_original", "gap2_rewritten", "winonb_singular", "winonb_plural", "gicoref"]
    assert all(
        0 <= values[fraction, measure] <= 100 for fraction in (0, 0.5) for measure in required
    )
    assert values[0, "heldout_he_she"] > 90
    assert values[0.5, "heldout_they"] > max(90, values[0, "heldout_they"])
    trials = rows_of("out/trials.csv")
    assert {row["trial"] for row in trials} == {"none", "half"}
    assert {row["trial"] for row in trials if not row["measure"].startswith("heldout")} == {"half"}

    with monkeypatch.context() as patch:
        for owner, work in (runs.Resolver, "train"), (runs, "_evaluate"):
            patch.setattr(owner, work, lambda *_: pytest.fail("a finished run was done again"))
        flow.experiment(tiny_recipe())
    assert rows_of("out/runs.csv") == first

    weights = {path: path.read_bytes() for path in Path("out").glob("runs/*/*.safetensors")}
    assert len(weights) == 2
    shutil.rmtree("out/runs")
    flow.experiment(tiny_recipe(runner="dask", dask={"workers": 1}))
    assert {path: path.read_bytes() for path in weights} == weights
    assert rows_of("out/runs.csv") == first


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seeds": [1, 1]}, "1 stands twice in `seeds`"),
        ({"fractions": [33]}, "fractions"),
        ({"augmentation": {"fraction": 0.2}}, "from `fractions`"),
        ({"augmentation": {"to": "thon"}}, "unknown pronoun set"),
        ({"augmentation": {"to": "ve/ver/vis/vis/verself"}}, "would not take ve, ver"),
    ],
)
def test_a_bad_recipe_is_refused(tmp_path, changes, message):
    settings = {"gap2": {"path": "a"}, "winonb": {"path": "b"}} | changes
    (path := tmp_path / "recipe.yaml").write_text(json.dumps(settings))
    with pytest.raises(InputError, match=message):
        load_recipe(path, ExperimentRecipe)


def test_the_packaged_recipe_has_four_arms_of_three_seeds():
    recipe = load_recipe(CONFIGS / "experiment.yaml", ExperimentRecipe)
    assert (recipe.fractions, len(recipe.seeds)) == ((0, 0.1, 0.33, 0.5), 3)


def test_a_trial_is_chosen_by_held_out_gains_within_the_costs():
    def scores(they, plural, gap2=0):
        return {"heldout_they": they, "heldout_plural": plural, "gap2_rewritten": gap2}

    found = {(0.0, 0): scores(30, 98), (0.5, 0): scores(99, 98), ("costly", 0): scores(95, 90)}
    assert choose_trial(found) == "costly"
    found |= {("cheap", 0): scores(85, 94), ("worse", 0): scores(80, 98, gap2=99)}
    assert choose_trial(found) == "cheap"
    assert choose_trial({(0.0, 0): scores(30, 98)}) is None
