import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.edits import Span
from augment.errors import InputError
from augment.formats.gold_edits import read_gold_edits
from augment.formats.predictions import Prediction, read_predictions

TEXTS = {"one": "Zoë  Obi didn't say they left.", "two": "Bo ran."}
CHAIN = Prediction(((Span(0, 8), Span(20, 24)),))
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


def test_passages_with_one_text_share_clusters_but_not_answers(save):
    texts = {"one": "Bo ran.", "two": "Bo ran."}
    assert len(read_predictions(save({"text": "Bo ran.", "clusters": []}), texts)[0]) == 2
    with pytest.raises(InputError, match="one and two share its text"):
        read_predictions(save({"text": "Bo ran.", "a_coref": True, "b_coref": False}), texts)


VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 3, 1.5, "", "two", "Bo", "ran.", TEXTS["two"]]), st.lists
)
KEYS = st.sampled_from(["id", "text", "document", "clusters", "a_coref", "b_coref", "edits"])


@given(st.text() | st.dictionaries(KEYS, VALUES))
def test_any_file_is_read_or_refused(save, content):
    path = save(content)
    with suppress(InputError):
        assert set(read_predictions(path, TEXTS)[0]) <= set(TEXTS)
    with suppress(InputError):
        assert all(isinstance(name, str) for name in read_gold_edits(path))
