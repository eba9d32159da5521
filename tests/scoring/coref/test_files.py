import json
import re

import pytest
from typer.testing import CliRunner

from augment.cli.score import app
from augment.errors import AugmentError, InputError
from augment.formats.text import write_text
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


def test_stray_lines_are_skipped_with_one_warning(files, caplog):
    other = CONLL.replace(" d\n", " e\n")
    key = f"null\n{CONLL}null\n{other}c\t(1)\n"
    assert score_files(*files(key, CONLL + other)).scores.conll == 1
    (warning,) = caplog.messages
    assert re.findall(r"key, line (\d+)", warning) == ["1", "6", "11"]


def test_unnamed_conll_documents_pair_by_their_places(files, tmp_path):
    linked = CONLL.replace(" d\n", " \n")
    apart = linked.replace("b\t(1)", "b\t(2)")
    assert score_files(*files(linked + apart, linked + apart)).scores.conll == 1
    assert score_files(*files(linked + apart, apart + linked)).scores["muc"].f1 == 0
    for name, text in {"gold/a": apart, "gold/b": linked, "system/b": linked}.items():
        write_text(tmp_path / name, text)
    assert score_files(tmp_path / "gold", tmp_path / "system").scores["muc"].f1 == 1


@pytest.mark.parametrize(
    ("response", "words", "recall"),
    [
        ((one(7, "x"), one(7, "x"), "_", one(7, "x")), [], 1),
        (("(EntityID=7|MarkableID=x", "_", "_", ")"), [], 0),
        (("(EntityID=7|MarkableID=x", "_", "_", ")"), ["min"], 0),
        ((one(7, "x"), "_", "_", one(7, "x")), [], 0),
        ((one(7, "x"), "_", "_", one(7, "x")), ["min"], 1),
        (("_", one(7, "x"), "_", one(7, "x")), ["min"], 0),
    ],
)
def test_a_discontinuous_mention_matches_by_its_words(files, response, words, recall):
    key = universal("(EntityID=1|MarkableID=a|Min=1", "a)", "_", one(1, "a"))
    assert score_files(*files(key, universal(*response)), words).scores["ceafm"].recall == recall


def test_named_closing_brackets_let_mentions_cross(files):
    opened = "(EntityID=1|MarkableID=a", "(EntityID=2|MarkableID=b"
    crossing, nested = universal(*opened, "a)", "b)"), universal(*opened, ")", ")")
    assert score_files(*files(crossing, universal(*opened, "a)", ")"))).scores["ceafm"].f1 == 1
    assert score_files(*files(crossing, nested)).scores["ceafm"].f1 == 0


def test_a_key_without_words_is_refused(files):
    with pytest.raises(InputError, match=r"no word could be read.*CoNLL-2012"):
        score_files(*files("#begin document d\n#end document\n", CONLL))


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
