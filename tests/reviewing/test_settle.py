import pytest

from augment.datasets.gap2.passages import read_passages
from augment.datasets.gap2.readings import format_edits
from augment.formats.gap import GapRow, Mention
from augment.formats.table import read_table
from reviewing.readings import READINGS, Reading, read_readings, settle
from reviewing.settle import REVIEWS, accepted_corrections, public_corrections

NAMES = Mention("Ash", 0), True, Mention("Bo", 8), False
ROW = GapRow("development-1", "Ash met Bo. She left.", Mention("She", 12), *NAMES)


def told(*texts):
    return [Reading("A", True, text.endswith("?"), (), text[0]) for text in texts]


@pytest.mark.parametrize(
    ("readings", "best", "state"),
    [
        ("r", "r", "settled"),
        ("x", "x", "read again"),
        ("r?", "r", "read again"),
        ("x x", "x", "settled"),
        ("x r", "x", "read again"),
        ("x r r", "r", "settled"),
        ("x r x", "x", "unsettled"),
        ("x? x x", "x", "settled"),
        ("x? y? r", "r", "unsettled"),
    ],
)
def test_readings_against_the_rewriters_r(readings, best, state):
    done = settle(ROW, told(*readings.split()), "r", None)
    found = "settled" if done.is_settled else "read again" if done.wants_reading else "unsettled"
    assert (done.best.text, found) == (best, state)


@pytest.mark.parametrize(
    ("chosen", "unsure", "public", "referent", "best"),
    [
        ("B", False, "B", "B", "y"),
        ("B", True, "B", "A", "x"),
        ("B", False, None, "A", "x"),
        ("neither", False, "B", "A", "x"),
    ],
)
def test_a_label_changes_only_if_a_sure_reading_agrees(chosen, unsure, public, referent, best):
    done = settle(ROW, [*told("x", "x"), Reading(chosen, False, unsure, (), "y")], "y", public)
    assert (done.referent, done.best.text) == (referent, best)


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("1-(B)", ["B"]),
        ("1 - Bo (a cook) (A)", ["B"]),
        ("1-neither (or A)", ["neither"]),
        ("1 - either", []),
        ("#1-Bo (B)?", []),
    ],
)
def test_public_corrections_are_free_text(tmp_path, line, found):
    for name in "dev", "val", "tst":
        (tmp_path / f"corrections_{name}.csv").write_text(line if name == "dev" else "#")
    assert [label for _, label in public_corrections(tmp_path, {ROW.id: ROW})] == found


def test_the_accepted_corrections_settle_every_row_as_the_public_ones_do(shared, mirror):
    rows = {row.id: row for row in read_passages([]).rows}
    readings = read_readings(READINGS, rows)
    public = dict(public_corrections(shared / "published/gap-corrections", rows))
    accepted = dict(accepted_corrections(rows))
    assert accepted.items() < public.items()
    for record in read_table(REVIEWS / "gap.tsv", ("source_id", "edits")):
        id = record["source_id"]
        done = settle(rows[id], readings[id], None, accepted.get(id))
        assert done == settle(rows[id], readings[id], None, public.get(id))
        assert format_edits(done.best.edits) == record["edits"]
