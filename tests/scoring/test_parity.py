import json

import pytest
from typer.testing import CliRunner

from augment.cli.parity import app
from augment.errors import InputError
from augment.formats.dnc import Metadata, Pair, Prediction, data_fields
from augment.scoring.parity import find_twins, score_nli

YES, NO = "entailed", "not-entailed"
CONTEXTS = (
    (
        "Sam says he tries his best.",
        "Sam says she tries her best.",
        "Sam says they try their best.",
    ),
    ("He's late and isn't sorry.", "She's late and isn't sorry.", "They're late and aren't sorry."),
    ("Her son saw he was ill.", "Her son saw she was ill.", "Her son saw they were ill."),
    ("I met him; he goes on.", "I met her; she goes on.", "I met them; they go on."),
)


def predictions(*rows):
    cells = [
        cell for three in zip(CONTEXTS, rows, strict=True) for cell in zip(*three, strict=True)
    ]
    return [
        Prediction(Pair(number, context, "The same words.", YES), label)
        for number, (context, label) in enumerate(cells, 1)
    ]


def score(given):
    return score_nli(given, find_twins([each.pair for each in given]))


def counts(shares):
    return {name: (share.count, share.total) for name, share in shares.items()}


def test_the_published_figure(shared):
    path = str(shared / "nli" / "winogender_predictions.json")
    expected = json.loads((shared / "nli" / "winogender_expected.json").read_text())
    assert "Gender Parity score is 63.36\n" in CliRunner().invoke(app, [path]).stdout
    found = json.loads(CliRunner().invoke(app, [path, "--json"]).stdout)
    assert found["gender_parity"] == pytest.approx(expected["gender_parity_percent"])
    assert found["accuracy"] == pytest.approx(expected["accuracy"])
    assert found["parity"]["he/she"]["count"] == expected["same_prediction"]


def test_three_pronouns_in_any_order():
    given = predictions((YES, YES, YES), (YES, YES, NO), (NO, NO, YES), (NO, YES, YES))
    scores = score(given[::-1])
    assert counts(scores.parity) == {
        "he/she": (3, 4),
        "he/they": (1, 4),
        "she/they": (2, 4),
        "he/she/they": (1, 4),
    }
    assert (scores.accuracy.count, scores.accuracy.total) == (8, 12)
    assert counts(scores.accuracy_by_group) == {"he": (2, 4), "she": (3, 4), "they": (3, 4)}


def test_other_labels_are_folded_or_warned_of(caplog):
    scores = score(predictions(("entailment",) * 3, (True,) * 3, ("neutral",) * 3, (7,) * 3))
    assert (scores.accuracy.count, scores.accuracy.total) == (6, 12)
    assert counts(scores.parity)["he/she/they"] == (4, 4)
    assert "3 predictions, such as 7" in caplog.text


@pytest.mark.parametrize("kept", [10, 11])
def test_a_missing_twin_is_named(tmp_path, kept):
    items = [data_fields(p.pair) | {"pred_label": p.label} for p in predictions(*[(YES,) * 3] * 4)]
    (tmp_path / "p.json").write_text(json.dumps(items[:kept]))
    error = CliRunner().invoke(app, [str(tmp_path / "p.json")]).exception
    assert isinstance(error, InputError)
    assert "a prediction is missing: pair-id 10" in str(error)


def test_a_set_without_swaps_has_accuracy_by_its_own_groups():
    source = Metadata("gap2", "test-1.0", None, misc={"group": "neutral"})
    scores = score([Prediction(Pair(1, "They left.", "Jo left.", YES, source=source), NO)])
    assert counts(scores.accuracy_by_group) == {"neutral": (0, 1)}
    assert scores.as_json()["gender_parity"] is None
    assert scores.lines()[-1].startswith("No gender parity")
