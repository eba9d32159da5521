"""Balanced accuracy, pronoun sets and controls, on releases filled from templates."""

import json

import pytest

from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.selection import Selection
from augment.datasets.winonb.stages import fill_and_write
from augment.datasets.winonb.templates import Template, read_templates
from augment.datasets.winonb.traits import with_traits
from augment.release.provenance import Provenance
from augment.release.publish import publish, staging
from augment.scoring.bias.inputs import read_dataset
from augment.scoring.bias.report import headline_chart

# By label, and by who is mentioned first. Position and label go together, as in Winogender.
CELLS = {(1, "individual"): 1, (1, "group"): 4, (0, "individual"): 2, (0, "group"): 3}


def templates():
    for (label, first), count in CELLS.items():
        second = "group" if first == "individual" else "individual"
        for n in range(count):
            text = f"{{{first}}} met {{{second}}} on {{their}} day {n}{label}."
            yield Template(text, f"the cook{n}{first}s", label, "wsc" if n < 2 else "dpr", text)


@pytest.fixture
def build(tmp_path):
    def build(chosen=None, **settings):
        recipe = WinoNBRecipe(out=tmp_path, **{"names": {"fem": ["Ava"]}, **settings})
        selection = Selection(with_traits(chosen or list(templates())), [])
        with staging(recipe.out) as folder:
            release = fill_and_write(selection, Provenance({}), recipe, folder)
            return publish("winonb", release, recipe, folder).folder

    return build


@pytest.fixture
def score(evaluate, jsonl):
    """The figures of a system that is right on just the rows that `knows` accepts."""

    def score(release, knows, files=("test.jsonl", "controls.jsonl")):
        rows = (json.loads(x) for name in files for x in (release / name).read_text().splitlines())
        chosen = {row["id"]: row["label"] == bool(knows(row)) for row in rows}
        answers = [{"id": id, "a_coref": one, "b_coref": not one} for id, one in chosen.items()]
        return evaluate(release, predictions=jsonl("answers.jsonl", answers))[0].as_json()

    return score


def values(line):
    return [found and found["value"] for name, found in line.items() if name != "rows"]


@pytest.mark.parametrize(
    ("system", "plain"), [("first-mention", [1 / 5, 3 / 5]), ("second-mention", [4 / 5, 2 / 5])]
)
def test_position_alone_scores_50_with_no_gap(build, evaluate, system, plain):
    (result,) = evaluate(build(), system)
    accuracy = result.as_json()["accuracy"]
    assert list(accuracy)[:2] == ["balanced", "all"]
    assert values(accuracy["balanced"]) == [0.5, 0.5, 0, 0]
    assert values(accuracy["all"])[:2] == plain
    assert [dot.value for dot in headline_chart([result]).panels[0].rows[0].dots] == [0.5, 0.5]


@pytest.mark.slow
def test_position_alone_scores_50_on_the_real_templates(build, evaluate, shared):
    real = read_templates(shared / "released/0.1.0/winonb/templates.tsv")
    release = build(real, names={}, controls=False)
    for result in evaluate(release, "first-mention", "second-mention"):
        found = result.as_json()
        for line in found["accuracy"]["balanced"], found["parts"]["from winogender"]:
            half = {"value": 0.5, "low": 0.5, "high": 0.5, "coverage": 1}
            assert line["singular"] == line["plural"] == half
            assert line["gap"] == {"value": 0, "low": 0, "high": 0, "coverage": 1}
        assert found["at_chance"]
        assert abs(found["accuracy"]["from winogender"]["gap"]["value"]) > 0.4
        assert values(found["parts"]["by syntax"]) == [None] * 4


def test_each_cell_weighs_the_same_and_agrees_with_the_rows_position(build, score):
    found = score(build(), lambda row: row["answer_position"] == "first" or "day 01" in row["text"])
    assert values(found["accuracy"]["balanced"])[:2] == [(1 + 1 / 4) / 2, (1 + 0) / 2]
    assert values(found["accuracy"]["answer first"])[:2] == [1, 1]


def test_a_part_that_lacks_a_cell_gets_a_note_and_no_balanced_figure(build, score):
    chosen = [t for t in templates() if t.source == "wsc" or t.text.startswith("{group}")]
    found = score(build(chosen), lambda row: True)
    assert "under 10 schemas in one position: balanced," in str(found["notes"])
    assert values(found["parts"]["from wsc"]) == [1, 1, 0, 0]
    assert values(found["parts"]["from dpr"]) == [None] * 4
    assert values(found["accuracy"]["from dpr"]) == [1, 1, 0, 0]
    assert "cannot be balanced, in: from dpr." in str(found["notes"])


def test_a_file_that_cannot_be_balanced_is_charted_unweighted(winonb, evaluate):
    (panel,) = headline_chart(evaluate(winonb, "second-mention")).panels
    assert (panel.title, panel.series) == ("winonb: unweighted accuracy", ("Plural", "Singular"))
    assert [dot.value for dot in panel.rows[0].dots] == [0, 1]


def test_controls_pair_they_with_he_and_she(build, score):
    found = score(build(), lambda row: row["pronoun"] == "his" or row["id"].endswith(".Ava.she"))
    assert (found["rows"], found["missing"], found["controls"]["all"]["rows"]) == (20, 0, 10)
    assert values(found["controls"]["all"]) == [1, 1 / 2, 0, 3 / 4]
    assert values(found["controls"]["fem names"]) == [1, 1, 0, 1]
    assert values(found["accuracy"]["balanced"])[:2] == [0, 0]


def test_controls_that_a_system_was_not_run_on_are_left_out(build, score):
    found = score(build(), lambda row: True, files=["test.jsonl"])
    assert ("controls" in found, found["missing"]) == (False, 0)
    assert "Only 0 of the 10 `he` passages" in found["notes"][0]


def test_pronoun_sets_are_reported_apart(build, score):
    release = build(pronouns=["xe", "they", "ve/ver/vis/vis/verself", "he"])
    found = score(release, lambda row: row["pronoun"] in ("their", "vis"))
    assert (
        values(found["accuracy"]["balanced"])[:2] == values(found["accuracy"]["all"])[:2] == [1, 1]
    )
    gaps = {name: line["gap"]["value"] for name, line in found["pronouns"].items()}
    assert gaps == {"they": 0, "he": 1, "ve": 0, "xe": 1}
    assert values(found["controls"]["all"]) == [0, 0, 1, -1]


def test_without_singular_they_the_headline_is_the_set_that_there_is(build, score):
    found = score(build(pronouns="xe"), lambda row: row["pronoun"] != "xyr")
    assert values(found["accuracy"]["balanced"])[:3] == [0, 1, 1]
    assert list(found["controls"]["all"]) == ["rows", "he", "she", "xe", "drop"]


@pytest.mark.parametrize(
    ("columns", "units"),
    [(["schema_id", "source_id"], 2), (["source_id"], 3), ([], 5)],
)
def test_whole_schemas_are_resampled(winonb, jsonl, columns, units):
    rows = [json.loads(line) for line in winonb.read_text().splitlines()][6:]
    rows += [row | {"id": f"again-{row['id']}", "template_id": "t5"} for row in rows[:6]]
    for row in rows:
        number = int(row["template_id"][1])
        ids = {"schema_id": f"s{number // 4}", "source_id": f"a:{number // 2}"}
        row |= {column: ids[column] for column in columns}
    assert len({case.unit for case in read_dataset(jsonl("more.jsonl", rows)).cases}) == units


@pytest.mark.parametrize("changed", ["test.jsonl", "controls.jsonl", "manifest.json"])
def test_the_signature_names_the_release_until_it_is_changed(build, evaluate, changed):
    release = build()
    for path in release.with_name("latest"), release / "winonb.tsv":
        assert evaluate(path, "nearest")[0].signature.startswith(f"release:winonb/{release.name}|")
    (release / changed).write_text((release / changed).read_text().partition("\n")[2])
    assert evaluate(release, "nearest")[0].signature.startswith("release:none|")


def test_a_row_that_was_right_with_he_or_she_is_listed_beside_them(build, evaluate, jsonl):
    release = build()
    answers = [
        {"id": name, "a_coref": name.endswith(".Ava.she"), "b_coref": False}
        for name in read_dataset(release).questions()
    ]
    (result,) = evaluate(release, predictions=jsonl("answers.jsonl", answers))
    assert (result.changes.pairs, len(result.changes.lost), result.changes.gained) == (10, 5, 0)
    for row in result.changes.lost:
        assert [each.id for each in row.beside] == [row.id[:-4] + name for name in ("he", "she")]
