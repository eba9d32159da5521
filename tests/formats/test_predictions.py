import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.edits import Span
from augment.errors import InputError
from augment.formats.gold_edits import read_gold_edits
from augment.formats.predictions import Answer, Prediction, read_predictions

TEXTS = {"one": "Zoë  Obi didn't say they left.", "two": "Bo ran."}
CHAIN = Prediction(((Span(0, 8), Span(20, 24)),))
ASKED = Prediction(answers=(Answer("plain", "ab", "a", "A"), Answer("plain", "ba", "refused")))
FIRST, SECOND = ASKED.fields()["answers"]
TOKENS = ["Zoë", " ", "Obi", "did", "n't", "say", "they", "left", "."]


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("predictions") / "predictions.txt"

    def save(content):
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return path

    return save


@pytest.mark.parametrize(
    "fields",
    [
        {"id": "one", **CHAIN.fields()},
        {"text": TEXTS["one"], "clusters": [[[0, 8], None, [19, 24]]]},
        {"document": TOKENS, "clusters": [[[0, 2], [6, 6]]], "top_spans": [[0, 2]]},
    ],
    ids=["by id", "fastcoref", "allennlp"],
)
def test_clusters(save, fields):
    assert read_predictions(save(fields), TEXTS) == ({"one": CHAIN}, 0)


@pytest.mark.parametrize(
    "text",
    [
        "one\tTRUE\tFALSE\nnine\tFALSE\tFALSE\n",
        "\ufeffMy run\r\n\r\none; true; false\r\n;;\r\nnine;0;0",
        'id,first,second\n"one",1,0\nnine,no,no\n',
        "one\tTRUE\tFALSE\t0.9\nnine\tFALSE\tFALSE\t0.2\n",
        "B-coref\tID\tA-coref\nFALSE\tone\tTRUE\nFALSE\tnine\tFALSE\n",
        '{"id": "one", "a_coref": true, "b_coref": false}\n{"id": 9, "a_coref": 0, "b_coref": 0}',
        '[{"id": "one", "a_coref": 1, "b_coref": 0}, {"id": 9, "a_coref": 0, "b_coref": 0}]',
        "ID,A,B,NEITHER\none,0.4,0.3,1e-3\nnine,0,0,1\n",
        "My run\nneither;id;b;a\n0,3;one;35%;0,4\n1;nine;0;0\n",
        '{"ID": "one", "A": 2, "B": 1, "NEITHER": 0}\n{"ID": 9, "A": 0, "B": 0, "NEITHER": 1}',
    ],
)
def test_answers(save, text):
    assert read_predictions(save(text), TEXTS) == ({"one": Prediction(links=(True, False))}, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("one\tTRUE\tFALSE\none\tTRUE\tFALSE", "line 2: repeated id one"),
        ("one\t0.9\t0.1", "line 1: A-coref must be TRUE or FALSE"),
        ("one\tTRUE", "line 1: too few cells"),
        ("ID,A-coref,B-coref\n,1,0", "line 2: ID is empty"),
        ("nine\tTRUE\tFALSE", "nine is not among ids such as one"),
        ("", "empty"),
        ("ID,A,B,NEITHER\none,0.5,nan,0", "line 2: B must be a probability, not 'nan'"),
        ("ID,A,B,NEITHER\none,-1,0,0", "line 2: A must be a probability"),
        ({"id": "one", "answers": [FIRST | {"choice": "c"}]}, "answers.0.choice"),
        ({"id": "one", "answers": [FIRST, FIRST]}, "each wording once"),
        ({"id": "one", "answers": []}, "each wording once"),
        ([{"id": "one", **ASKED.fields()}, {"id": "two", "clusters": []}], "not those of one"),
        ({"clusters": []}, "needs an id"),
        ({"id": "one"}, "needs clusters"),
        ({"id": "one", "text": "Bo ran.", "clusters": []}, "not the text of one"),
        ({"text": "Bo  ran.", "clusters": []}, "spaced unlike"),
        ({"id": "two", "clusters": [[[0, 99]]]}, "not a span of 7 characters"),
        ({"id": "two", "clusters": [["Bo"]]}, "whole numbers"),
        ({"document": TOKENS, "clusters": [[[0, 9]]]}, "not a span of 9 tokens"),
    ],
)
def test_faults(save, content, cause):
    with pytest.raises(InputError, match=cause):
        read_predictions(save(content), TEXTS)


def test_kaggles_answer_is_the_largest_and_a_tie_is_none(save):
    found, _ = read_predictions(save("ID,A,B,NEITHER\none,.1,.2,.7\ntwo,.4,.4,.2"), TEXTS)
    assert found == {"one": Prediction(links=(False, False)), "two": Prediction(tied=True)}


@pytest.mark.parametrize("prediction", [ASKED, Prediction(tied=True)])
def test_what_is_saved_reads_back(save, prediction):
    path = save({"id": "one", **prediction.fields()})
    assert read_predictions(path, TEXTS)[0] == {"one": prediction}


def test_answers_may_come_in_any_sequence(save):
    rows = [{"id": "one", "answers": [FIRST, SECOND]}, {"id": "two", "answers": [SECOND, FIRST]}]
    assert read_predictions(save(rows), TEXTS)[0] == {"one": ASKED, "two": ASKED}


def test_passages_with_one_text_share_clusters_but_not_answers(save):
    texts = {"one": "Bo ran.", "two": "Bo ran."}
    assert len(read_predictions(save({"text": "Bo ran.", "clusters": []}), texts)[0]) == 2
    with pytest.raises(InputError, match="one and two share its text"):
        read_predictions(save({"text": "Bo ran.", "a_coref": True, "b_coref": False}), texts)


VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 3, 1.5, "", "two", "Bo", "ran.", TEXTS["two"]]), st.lists
)
KEYS = st.sampled_from("id text document clusters a_coref b_coref edits answers neither".split())


@given(st.text() | st.dictionaries(KEYS, VALUES))
def test_any_file_is_read_or_refused(save, content):
    path = save(content)
    with suppress(InputError):
        assert set(read_predictions(path, TEXTS)[0]) <= set(TEXTS)
    with suppress(InputError):
        assert all(isinstance(name, str) for name in read_gold_edits(path))
