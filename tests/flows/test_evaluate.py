import json
import re

import pytest

from augment.paths import CONFIGS
from augment.recipe import load_recipe
from augment.scoring.bias.recipe import EvaluationRecipe
from augment.scoring.bias.system_table import find_system


def test_a_recipe_compares_fcoref_stanza_and_allennlp():
    recipe = load_recipe(CONFIGS / "evaluate-resolvers.yaml", EvaluationRecipe)
    assert (
        {"fastcoref", "stanza"} <= set(filter(find_system, recipe.systems)) == set(recipe.systems)
    )
    assert all("allennlp" in dataset.predictions for dataset in recipe.datasets)


@pytest.mark.parametrize("name", ["evaluate", "evaluate-baselines"])
def test_a_recipe_needs_no_extra_and_no_account(name):
    recipe = load_recipe(CONFIGS / f"{name}.yaml", EvaluationRecipe)
    assert not any(re.search("Cluster|Hosted", find_system(each)) for each in recipe.systems)


@pytest.mark.slow
def test_the_flow_takes_in_predictions_once_they_exist(prefect_server, tmp_path, monkeypatch):
    from flows.evaluate import evaluate

    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path / "cache"))
    (tmp_path / "rows.tsv").write_text(
        "sentid\tsentence\ncooks.Riley.1.neutral.txt\tThe cooks fed Riley as they were hungry.\n"
    )
    (recipe := tmp_path / "recipe.yaml").write_text(
        "{systems: [nearest], skip_absent_predictions: true,"
        " datasets: [{path: rows.tsv, predictions: {allennlp: allennlp.jsonl}}]}"
    )
    assert "allennlp" not in evaluate(recipe, tmp_path / "out")

    document = json.loads((tmp_path / "out/rows/passages.jsonl").read_text())["document"]
    clusters = {"document": document.split(), "clusters": [[[0, 1], [5, 5]]]}
    (tmp_path / "allennlp.jsonl").write_text(json.dumps(clusters))
    assert "allennlp on rows" in evaluate(recipe, tmp_path / "out")
    results = json.loads((tmp_path / "out/results.json").read_text())["results"]
    assert [each["accuracy"]["all"]["singular"]["value"] for each in results] == [1, 0]
    assert [each["missing"] for each in results] == [0, 0]
