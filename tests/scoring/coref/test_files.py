import json

import pytest
from typer.testing import CliRunner

from augment.cli.score import app
from augment.errors import AugmentError, InputError
from augment.scoring.coref.files import score_files


def universal(*cells, name="d"):
    rows = (f"{n} w _ _ _ _ _ _ _ _ {cell} _ _\n" for n, cell in enumerate(cells, 1))
    return f"# newdoc id = {name}\n" + "".join(rows)


def one(entity, label, more=""):
    return f"(EntityID={entity}|MarkableID={label}{more})"


CHAIN = universal(one(1, "a"), one(1, "b"), one(1, "c"))
SPLIT_CHAIN = universal(one(1, "a"), one(1, "b"), one(2, "c"))
CONLL = "#begin document d\na\t(1)\nb\t(1)\n#end document\n"


@pytest.fixture
def files(tmp_path):
    def write(key, response):
        (tmp_path / "key").write_text(key)
        (tmp_path / "response").write_text(response)
        return tmp_path / "key", tmp_path / "response"

    return write


def test_every_reference_case_agrees(shared):
    folder = shared / "scorer-cases"
    cases = json.loads((folder / "expected.json").read_text())
    assert len(cases) == 116
    for case in cases:
        result = score_files(folder / case["key"], folder / case["response"], case["options"])
        scores = result.scores.as_json()
        for metric, expected in case["scores"].items():
            assert scores[metric] == pytest.approx(expected, abs=1e-9, rel=0), (case, metric)


def test_swapping_files_with_split_antecedents_swaps_precision_and_recall(shared):
    folder = shared / "scorer-cases/plural"
    responses = sorted(folder.glob("TC-PA-*.sys"))
    assert responses
    for response in responses:
        forward = score_files(folder / "TC-PA.key", response).scores
        backward = score_files(response, folder / "TC-PA.key").scores
        for metric, score in forward.items():
            assert backward[metric].precision == pytest.approx(score.recall)


def test_the_layout_for_universal_anaphora(files):
    paths = map(str, files(CHAIN, SPLIT_CHAIN))
    output = CliRunner().invoke(app, [*paths, "muc", "keep_non_referring", "lea"]).stdout
    assert output.splitlines()[1:] == [
        "lea",
        "Recall: 33.33  Precision: 66.67  F1: 44.44",
        "muc",
        "Recall: 50.00  Precision: 100.00  F1: 66.67",
        "=" * 44,
        "Non-referring markable identification scores:",
        "Recall: 0.00  Precision: 0.00  F1: 0.00",
    ]


def test_the_layout_and_json_for_conll(files):
    paths = list(map(str, files(CONLL, CONLL)))
    lines = CliRunner().invoke(app, paths).stdout.splitlines()
    assert lines[1] == "muc        Recall: 100.00  Precision: 100.00  F1: 100.00"
    assert lines[-1] == "CoNLL score: 100.00"
    assert json.loads(CliRunner().invoke(app, [*paths, "--json"]).stdout)["conll"] == {"f1": 1}


def test_documents_pair_by_name_and_a_missing_one_is_scored_as_empty(files):
    a, b, c = (CHAIN.replace("= d", f"= {name}") for name in "abc")
    assert score_files(*files(a + b + c, c + a)).scores["muc"].recall == pytest.approx(2 / 3)


def test_a_lost_conll_word_harms_only_its_sentence(files):
    key = "#begin document d\nw\t-\nw\t-\n\na\t(1)\nb\t(1)\n#end document\n"
    assert score_files(*files(key, key.replace("w\t-\n", "", 1))).scores.conll == 1


def test_a_minimal_span_is_matched_only_once(files):
    key = universal("(EntityID=1|MarkableID=a|Min=2", "_", ")")
    response = universal("(EntityID=1|MarkableID=a", ")" + one(2, "b"), "_")
    score = score_files(*files(key, response), ["min"]).scores["ceafm"]
    assert (score.recall, score.precision) == (1, 0.5)


def test_a_plural_entity_outlives_its_singleton_members(files):
    text = universal(one(1, "a", "|ElementOf=3"), one(2, "b", "|ElementOf=3"), one(3, "c"))
    assert score_files(*files(text, text), ["remove_singletons"]).scores.conll == 1


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        (universal(one(1, "a", "|ElementOf=2"), one(2, "b", "|ElementOf=1")), CHAIN, "circle"),
        (CHAIN, CHAIN.partition("\n")[2], "newdoc"),
        (CHAIN, CONLL, "must be alike"),
        (CHAIN + CHAIN, CHAIN, "also named d"),
    ],
)
def test_faulty_files_are_refused_with_a_line(files, key, response, message):
    with pytest.raises(InputError, match=rf"line \d+: .*{message}"):
        score_files(*files(key, response))


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("MUC", "did you mean muc"),
        ("NP_only", "parse trees"),
        ("remove_nested", "parse trees"),
        ("min_span", "parse trees"),
        ("keep_bridging", "Universal Anaphora"),
    ],
)
def test_words_that_cannot_apply_are_refused(files, word, message):
    with pytest.raises(AugmentError, match=message):
        score_files(*files(CONLL, CONLL), [word])
