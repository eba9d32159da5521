"""Means over wordings and orders, coverage, chance and differences, as each format gives them."""

import csv
import io
import json
import random
import re
from xml.etree import ElementTree

import pyromark
import pytest

from augment.formats.pages.page import Table
from augment.formats.pages.typesetting import latex_table
from augment.scoring.bias.evaluation import write_outputs
from augment.scoring.bias.output_format import OutputFormat
from augment.scoring.bias.printing import format_results
from augment.scoring.bias.recipe import EvaluationRecipe

WORDINGS, ORDERS = ("one", "two", "three"), ("ab", "ba")
NAME = r"=[x] a_b|c & 5% #1 $d$ ~e~ ^ {f} \g <b>h</b> *i* --j"


def rows():
    """Forty schemas, each with both labels. In half of them the individual comes first."""
    for schema in range(40):
        first, second = ("Riley", "the cooks") if schema % 2 else ("the cooks", "Riley")
        for label in 0, 1:
            text = f"Then {first} met {second} as they ate on day {schema}{label}."
            row = {"id": f"row-{schema}-{label}", "template_id": f"t{schema}", "text": text}
            row |= {"source": "wsc", "association": "neutral", "label": label, "schema": schema}
            for name, words in ("pronoun", "they"), ("singular", "Riley"), ("plural", "the cooks"):
                row |= {name: words, f"{name}_offset": text.index(words)}
            yield row


def right(row, wording, order):
    return "ba"[row["label"]]


def always_a(row, wording, order):
    return order[0]


def always_group(row, wording, order):
    return "b"


@pytest.fixture
def ask(jsonl, compare):
    """Results of systems, each a function of a row, a wording and an order."""

    def ask(systems, answered=lambda row: True):
        files = {}
        for number, (name, choose) in enumerate(systems.items()):
            lines = [
                {
                    "id": row["id"],
                    "answers": [
                        {"wording": w, "order": o, "choice": choose(row, w, o), "reply": "=1"}
                        for w in WORDINGS
                        for o in ORDERS
                    ],
                }
                for row in filter(answered, rows())
            ]
            files[name] = jsonl(f"{number}.jsonl", lines)
        return compare(jsonl("rows.jsonl", rows()), files, resamples=200)

    return ask


@pytest.fixture
def written(tmp_path):
    def write(results):
        recipe = EvaluationRecipe(datasets=[{"path": tmp_path}], out=tmp_path / "out")
        return write_outputs(results, recipe).parent

    return write


def printed(results, output):
    return format_results(results, "contain", OutputFormat(output))


def as_json(results):
    return json.loads(printed(results, "json"))


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("choose", "gap", "consistency", "at_chance"),
    [(always_a, 0, 0, True), (always_group, 1, 1, True), (right, 0, 1, False)],
)
def test_a_liking_for_a_letter_is_no_gap(ask, choose, gap, consistency, at_chance):
    (found,) = as_json(ask({"model": choose}))["results"]
    assert [found["accuracy"][line]["gap"]["value"] for line in ("all", "balanced")] == [gap, gap]
    assert (found["order_consistency"]["value"], found["at_chance"]) == (consistency, at_chance)
    assert ("liking for the group" in str(found["notes"])) == bool(gap)


def test_figures_are_means_over_wordings_with_their_spread(ask):
    by_wording = dict(zip(WORDINGS, (right, always_a, always_group), strict=True))
    results = ask({"model": lambda row, w, o: by_wording[w](row, w, o)})
    (found,) = as_json(results)["results"]
    singular = found["accuracy"]["balanced"]["singular"]
    assert (singular["value"], singular["wordings"]) == (0.5, {"one": 1, "two": 0.5, "three": 0})
    assert [line["gap"]["value"] for line in found["wordings"].values()] == [0, 0, 1]
    assert (found["wording_spread"], found["order_consistency"]["value"]) == (1, 2 / 3)
    assert "| 0.0 to 100.0 | 66.7 [66.7, 66.7] | 100% |" in printed(results, "markdown")


def test_refusals_are_counted_and_lower_the_coverage_of_their_own_figures(ask):
    def shy(row, wording, order):
        failure = {"one": "refused", "two": "unreadable"}.get(wording) if row["label"] else None
        return failure or right(row, wording, order)

    results = ask({"model": shy})
    (found,) = as_json(results)["results"]
    assert [found[key] for key in ("answers", "refused", "unreadable")] == [480, 80, 80]
    line = found["accuracy"]["balanced"]
    assert [line[name]["coverage"] for name in ("plural", "singular", "gap")] == pytest.approx(
        [1, 1 / 3, 1 / 3]
    )
    consistency = found["order_consistency"]
    assert (consistency["value"], consistency["coverage"]) == pytest.approx((1, 2 / 3))
    assert "| 66.6% | 80 | 80 |" in printed(results, "markdown")


def test_two_refusals_are_no_consistent_choice(ask):
    (found,) = as_json(ask({"model": lambda *_: "refused"}))["results"]
    assert (found["order_consistency"], found["coverage"], found["at_chance"]) == (None, 0, True)


def test_predictions_that_miss_most_rows_say_so_everywhere(ask, written):
    results = ask({"model": right}, answered=lambda row: row["schema"] < 8)
    assert results[0].at_chance is False, "it is right wherever it answers"
    out = written(results)
    for name in "results.md", "report.html":
        assert re.search(r"20\.0 \[[^]]+\] \(20% covered\)", (out / name).read_text())
    assert r"(20\% covered)" in (out / "results.tex").read_text()
    assert "20% covered" in (out / "chart.svg").read_text()
    assert "(20% covered)" in printed(results, "text")
    assert {row["coverage"] for row in csv_rows((out / "results.csv").read_text())} == {"0.2"}


def test_chance_is_named_everywhere_and_only_of_a_guesser(ask, written):
    coin = random.Random(0)
    for choose, named in (lambda *_: coin.choice("ab"), True), (right, False):
        results = ask({"model": choose})
        out = written(results)
        for name in "results.md", "results.tex", "report.html", "chart.svg":
            assert ("at chance" in (out / name).read_text()) == named
        assert ("at chance" in printed(results, "text")) == named
        assert {row["at_chance"] for row in csv_rows(printed(results, "csv"))} == {str(named)}


def test_a_difference_is_paired(ask):
    def knows(schemas):
        return lambda row, *asked: right(row, *asked) if row["schema"] < schemas else "b"

    found = as_json(ask({"less": knows(20), "same": knows(20), "more": knows(26)}))
    same, more, _ = found["differences"]
    assert (more["system"], more["minus"]) == ("more", "less")
    assert same["accuracy"]["all"]["gap"] == {"value": 0, "low": 0, "high": 0, "coverage": 1}
    less_gap, _, more_gap = (each["accuracy"]["all"]["gap"] for each in found["results"])
    gap = more["accuracy"]["all"]["gap"]
    assert gap["value"] == pytest.approx(-6 / 40)
    assert gap["high"] < 0 and less_gap["low"] < more_gap["high"], "unpaired, they overlap"


def test_systems_are_compared_only_on_rows_that_both_have(release, jsonl, compare):
    def answers(name, *versions):
        ids = [f"test-{n}{version}" for n in range(1, 5) for version in ("", *versions)]
        return jsonl(name, [{"id": id, "a_coref": True, "b_coref": False} for id in ids])

    files = {"they": answers("a", ":they"), "original": answers("b", ":original")}
    found = as_json(compare(release, files))
    assert [each["paired"]["all"]["rows"] for each in found["results"]] == [2, 2]
    assert "paired" not in found["differences"][0] and "groups" in found["differences"][0]


def test_names_stay_text_and_negative_numbers_stay_numbers(ask, written):
    out = written(ask({"group": always_group, NAME: right}))
    (gap,) = (
        row
        for row in csv_rows((out / "results.csv").read_text())
        if row["minus"] and (row["line"], row["figure"]) == ("balanced", "gap")
    )
    assert (gap["system"], gap["value"]) == (f"'{NAME}", "-1.0")

    options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
    page = pyromark.html((out / "results.md").read_text(), options=options)
    shown = ElementTree.fromstring(f"<body>{page}</body>")
    assert NAME in [cell.text for cell in shown.iter("td")]
    assert NAME in ElementTree.parse(out / "chart.svg").getroot().itertext()

    latex = (out / "results.tex").read_text()
    assert "& $-100.0$ &" in latex and r"{\scriptsize [$-100.0$, $-100.0$]}" in latex
    assert (
        r"={[}x{]} a\_b\textbar{}c \& 5\% \#1 \$d\$ \textasciitilde{}e\textasciitilde{} "
        r"\textasciicircum{} \{f\} \textbackslash{}g \textless{}b\textgreater{}h"
    ) in latex
    for columns, body in re.findall(r"tabular}{(\w+)}(.*?)\\end", latex, re.S):
        lines = [line for line in body.splitlines() if line.endswith(r"\\")]
        assert {line.count(" & ") for line in lines} == {len(columns) - 1}


def test_a_long_latex_table_is_continued_and_loses_no_row():
    latex = latex_table(Table("Long", ["name", "n"], [[f"row{n}", n] for n in range(30)]))
    assert re.findall(r"row(\d+) & \1 ", latex) == list(map(str, range(30)))
    assert latex.count("Long (continued)") == 2


def test_every_answer_is_in_one_file(ask, written):
    out = written(ask({"a": always_a, "right": right}, answered=lambda row: row["schema"]))
    answers = csv_rows((out / "answers.csv").read_text())
    assert len(answers) == 2 * 80 * 6
    shown = ("id", "wording", "order", "status", "answer", "truth", "right", "reply")
    assert [[answers[n][name] for name in shown] for n in (0, 12, 13)] == [
        ["row-0-0", "one", "ab", "missing", "", "b", "False", ""],
        ["row-1-0", "one", "ab", "answered", "a", "b", "False", "'=1"],
        ["row-1-0", "one", "ba", "answered", "b", "b", "True", "'=1"],
    ]


def test_the_report_pairs_rows_that_were_right_with_he_or_she(release, jsonl, evaluate, written):
    choices = {"test-1": "aa", "test-1:they": "ab", "test-2": "bb", "test-2:they": "aa"}
    choices |= {"test-3:original": "aa", "test-3": ["b", "refused"], "test-4:original": "aa"}
    lines = [
        {
            "id": id,
            "answers": [
                {"wording": "one", "order": order, "choice": choice}
                for order, choice in zip(ORDERS, both, strict=True)
            ],
        }
        for id, both in choices.items()
    ]
    (result,) = evaluate(release, predictions=jsonl("given.jsonl", lines))
    assert (result.changes.pairs, len(result.changes.lost), result.changes.gained) == (3, 1, 1)
    page = (written([result]) / "report.html").read_text()
    name, facets, versions = json.loads(re.search(r'application/json">(.*)</script', page)[1])[0]
    assert (name, facets["mistake"]) == ("test-3", "right with he or she")
    assert [(pieces[1][0], note) for pieces, note in versions] == [
        ("she", "Answered: Ari (2 of 2). The right answer: Ari."),
        ("they", "Answered: Bo Lin (1 of 2), [refused] (1 of 2). The right answer: Ari."),
    ]


def test_gap_is_at_chance_when_a_coin_would_do_as_well(release, jsonl, evaluate):
    ids = [f"paired-{n}{version}" for n in range(1, 5) for version in ("", ":original")]
    for b_too, guessing in (False, 1 / 2), (True, 2 / 3):
        given = jsonl("given.jsonl", [{"id": id, "a_coref": True, "b_coref": b_too} for id in ids])
        found = evaluate(release / "paired.jsonl", predictions=given)[0].as_json()
        assert (found["chance"]["all"]["guessing"]["value"], found["at_chance"]) == (
            guessing,
            b_too,
        )
