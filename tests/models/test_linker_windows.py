from hypothesis import given
from hypothesis import strategies as st

from augment.edits import Span
from augment.models.linker_windows import LEAD_IN, LEAD_OUT, Role, Windows
from augment.models.protocols import Query

OPEN, CLOSE = -1, -2
ENCODER_LIMIT = 512


def windows(length, mentions, candidates, others=()):
    """A text of one-character tokens, each with its position as its id."""

    def spans(positions):
        return tuple(Span(position, position + 1) for position in sorted(positions))

    query = Query("x" * length, spans(mentions), spans(candidates), spans(others))
    offsets = [(0, 0), *((n, n + 1) for n in range(length)), (0, 0)]
    return Windows(query, [OPEN, *range(length), CLOSE], offsets)


def marked(window, role):
    return [token for token, mark in zip(window.ids, window.roles, strict=True) if mark == role]


@given(st.lists(st.integers(0, 2999), min_size=2, max_size=60, unique=True), st.integers(1, 4))
def test_every_candidate_is_asked_once_with_the_person_in_sight(positions, count):
    mentions, candidates = positions[:count], sorted(positions[count:])
    asked = []
    for window in windows(3000, mentions, candidates):
        assert len(window.ids) <= ENCODER_LIMIT
        assert (window.ids[0], window.ids[-1]) == (OPEN, CLOSE)
        assert set() < set(marked(window, Role.PERSON)) <= set(mentions)
        asked += [(index, window.ids[place]) for index, place in window.candidates.items()]
    assert sorted(asked) == list(enumerate(candidates))


def test_a_short_passage_is_one_window_without_its_far_ends():
    [window] = windows(400, [100], [130], others=[110])
    assert window.ids[1:-1] == list(range(100 - LEAD_IN, 131 + LEAD_OUT))
    assert marked(window, Role.OTHER) == [110]


def test_a_sure_link_stands_for_the_person_in_the_next_block():
    cut = windows(2000, [5], [900, 1030])
    blocks = iter(cut)
    assert marked(next(blocks), Role.PERSON) == [5]
    cut.remember(0)
    assert marked(next(blocks), Role.PERSON) == [5, 900]
