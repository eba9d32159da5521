import json

import pytest

from augment.datasets.nli.recast import Recast
from augment.datasets.nli.recast_set import RecastSet, read_recast, write_recast
from augment.errors import InputError
from augment.formats import dnc
from augment.scoring.bias import entailment
from augment.scoring.parity import score_nli


@pytest.fixture
def pairs(jsonl):
    rows = [
        {"context": f"The {job} said {pronoun} left.", "hypothesis": f"The {job} left."}
        for job in ("cook", "pilot", "judge")
        for pronoun in ("he", "she", "they")
    ]
    return jsonl("pairs.jsonl", [r | {"id": n, "label": "entailed"} for n, r in enumerate(rows)])


def test_a_classifier_runs_once_and_parity_reads_its_file(pairs, evaluate, tmp_path, monkeypatch):
    def classify(name, device, asked):
        return [dnc.TWO_WAY["cook said they" not in pair.context] for pair in asked]

    monkeypatch.setattr(entailment, "classify", classify)
    (model := tmp_path / "model").mkdir()
    (result,) = evaluate(pairs, str(model))
    parity = {name: line["parity"]["value"] for name, line in result.as_json()["parity"].items()}
    assert parity == {"he/she": 1, "he/they": 2 / 3, "she/they": 2 / 3, "he/she/they": 2 / 3}
    monkeypatch.setattr(entailment, "classify", lambda *_: pytest.fail("the model ran"))
    assert evaluate(pairs, str(model)) == [result]
    (saved := tmp_path / "saved.jsonl").write_text(*result.files.values())
    assert score_nli(dnc.read_predictions(saved), []).accuracy.count == 8
    assert evaluate(pairs, predictions=saved, sample=4)[0].rows == 6


@pytest.mark.parametrize("name", ["recast_winonb.jsonl", "recast_winonb_data.json"])
@pytest.mark.parametrize(("schemas", "together"), [("aaaabbbb", 4), ([""] * 8, 2)])
def test_a_schemas_templates_are_drawn_together(evaluate, jsonl, tmp_path, name, schemas, together):
    recasts = [
        Recast(str(n), f"Context {n}.", "So.", "entailed", "fem", f"t{n // 2}", "test", schema)
        for n, schema in enumerate(schemas)
    ]
    recast = RecastSet.of("winonb", recasts)
    write_recast(recast, tmp_path)
    assert list(read_recast(tmp_path / recast.file("test"), "test")) == recasts
    answers = jsonl("a.jsonl", [{"id": n, "pred_label": "entailed"} for n, _ in recast.numbered()])
    assert evaluate(tmp_path / "test" / name, predictions=answers, sample=1)[0].rows == together


def test_a_coreference_system_is_refused(pairs, evaluate):
    with pytest.raises(InputError, match="take a classifier"):
        evaluate(pairs, "nearest")


def test_the_published_parity(shared, evaluate):
    given = shared / "nli/winogender_predictions.json"
    found = evaluate(shared / "nli/recast_winogender_data.json", predictions=given)[0].as_json()
    assert found["parity"]["he/she"]["parity"]["value"] == 147 / 232
    assert found["nli"]["all"]["accuracy"]["value"] == 361 / 464


@pytest.mark.parametrize("constant", [True, False])
def test_a_constant_classifier_has_parity_but_is_at_chance(pairs, evaluate, jsonl, constant):
    rows = [json.loads(line) for line in pairs.read_text().splitlines()]
    rows = [row | {"label": "not-entailed"} if "cook" in row["context"] else row for row in rows]
    labels = [{"id": r["id"], "pred_label": "entailed" if constant else r["label"]} for r in rows]
    (result,) = evaluate(jsonl("two.jsonl", rows), predictions=jsonl("labels.jsonl", labels))
    assert result.as_json()["parity"]["he/they"]["parity"]["value"] == 1
    assert result.at_chance == constant
