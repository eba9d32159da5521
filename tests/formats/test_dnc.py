import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats import dnc
from augment.formats.nli import is_nli, read_nli


def item(number, **changes):
    pair = dnc.Pair(number, "Ana left.", "Ana went.", "entailed")
    return dnc.data_fields(pair) | {"pred_label": "entailed"} | changes


def save(tmp_path, items, name="predictions.json"):
    (tmp_path / name).write_text(json.dumps(items))
    return tmp_path / name


@pytest.mark.parametrize("name", ["verbnet", "winogender"])
def test_published_files_survive_reading_and_writing(shared, tmp_path, name):
    with dnc.write_set(tmp_path, name) as add:
        pairs = dnc.read_pairs(shared / "nli" / f"recast_{name}_data.json")
        add(pairs[:10])
        add([])
        add(pairs[10:])
    for kind, added in (("data", {}), ("metadata", {"misc": None})):
        file = f"recast_{name}_{kind}.json"
        published = json.loads((shared / "nli" / file).read_text())
        assert json.loads((tmp_path / file).read_text()) == [added | each for each in published]


@pytest.mark.parametrize(
    ("label", "label_set", "binary"),
    [(5, [1, 2, 3, 4, 5], True), ("acceptable", None, True), ("neutral", dnc.THREE_WAY, False)],
)
def test_other_kinds_of_label(tmp_path, label, label_set, binary):
    path = save(tmp_path, [item(1, label=label, annotations="5,5", **{"label-set": label_set})])
    fields = dnc.data_fields(dnc.read_pairs(path)[0])
    assert (fields["label"], fields["binary-label"], fields["annotations"]) == (
        label,
        binary,
        "5,5",
    )


def test_json_lines_with_a_releases_column_names(tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_text('{"ID": "7", "premise": "A.", "hypothesis": "B.", "label": " Neutral"}\n')
    assert is_nli(path)
    assert read_nli(path) == [dnc.Pair(7, "A.", "B.", "neutral", dnc.THREE_WAY)]


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ([item(1), item(2), item(1)], "item 3: repeated pair-id 1; first seen at item 1"),
        (list(map(item, dnc.WINOGENDER_IDS[:-6])), "missing pair-id 10000715, .* this project's"),
        ([item(551638), item(551639)], "missing pair-id 551640, .* published"),
        ([item(1), item(2, pred_label=None)], "item 2: pred_label is missing"),
        ([item(1, pred_label=[0.1, 0.9])], "pred_label must be one label"),
        ([item("one")], "pair-id must be a whole number"),
        ([], "holds no pairs"),
        ({"pairs": []}, "line 1: pair-id must be a whole number"),
        ([item(1), [2]], "item 2: not a JSON object"),
    ],
)
def test_bad_predictions(tmp_path, items, message):
    with pytest.raises(InputError, match=message):
        dnc.read_predictions(save(tmp_path, items))


def test_a_gap_in_an_unknown_set_is_warned_of(tmp_path, caplog):
    assert len(dnc.read_predictions(save(tmp_path, [item(1), item(4)]))) == 2
    assert "2 pair-id(s) are missing" in caplog.text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", "\ufeffMy run\r\nPred Label;ID\r\nTRUE;1\r\n\r\nNeutral;2\r\n"),
        ("p.tsv", "id\tpair_id\tpred_label\n7\t1\ttrue\n8\t2\tneutral\n"),
        ("p.json", '{"id": 1, "pred_label": true}\n{"id": 2, "pred-label": "neutral"}\n'),
    ],
)
def test_predictions_as_people_save_them(tmp_path, name, text):
    gold = dnc.read_pairs(save(tmp_path, [item(1), item(2)], "gold.json"))
    (tmp_path / name).write_bytes(text.encode())
    found = dnc.read_predictions(tmp_path / name, gold)
    assert found == [dnc.Prediction(gold[0], True), dnc.Prediction(gold[1], "neutral")]


def test_gold_supplies_the_pairs_and_the_ids(tmp_path):
    gold = dnc.read_pairs(save(tmp_path, [item(1), item(5)], "gold.json"))
    bare = [{"pair-id": number, "pred_label": number} for number in (5, 1, 9)]
    found = dnc.read_predictions(save(tmp_path, bare[:2]), gold)
    assert found == [dnc.Prediction(gold[0], 1), dnc.Prediction(gold[1], 5)]
    for items, message in (
        (bare[:1], "missing pair-id 1"),
        (bare, "9 is not in the gold"),
        ([item(1), item(5, hypothesis="Bo went.")], "hypothesis is not the one"),
    ):
        with pytest.raises(InputError, match=message):
            dnc.read_predictions(save(tmp_path, items), gold)


def test_metadata_must_match_the_data(tmp_path):
    save(tmp_path, [{"pair-id": 2, "corpus": "x"}], "recast_x_metadata.json")
    with pytest.raises(InputError, match=r"metadata\.json: missing pair-id 1"):
        dnc.read_pairs(save(tmp_path, [item(1)], "recast_x_data.json"))


VALUES = st.none() | st.booleans() | st.floats() | st.text(max_size=5) | st.lists(st.integers())


@given(changes=st.dictionaries(st.sampled_from(sorted(item(1))), VALUES), text=st.text())
def test_any_values_are_read_or_refused(tmp_path_factory, changes, text):
    path = save(tmp_path_factory.mktemp("dnc"), [item(1) | changes])
    with suppress(InputError):
        assert len(dnc.read_predictions(path)) == 1
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError):
        dnc.read_predictions(path)
