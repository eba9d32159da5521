import pytest

from augment.formats.gap import GapRow, Mention
from reviewing.readings import Reading, settle
from reviewing.settle import public_corrections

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
