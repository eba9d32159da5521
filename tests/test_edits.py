import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.edits import Edit, Span, apply_edits

TEXT = st.text(alphabet="ab é😀\n", max_size=4)


@st.composite
def edited_texts(draw):
    """A text, its edits, the expected result, and each untouched stretch with its new place."""
    old = new = ""
    edits, kept = [], []
    for keep, remove, insert in draw(st.lists(st.tuples(TEXT.filter(bool), TEXT, TEXT))):
        kept.append((Span(len(old), len(old + keep)), Span(len(new), len(new + keep))))
        edits.append(Edit(len(old + keep), len(old + keep + remove), insert, "test"))
        old, new = old + keep + remove, new + keep + insert
    return old, draw(st.permutations(edits)), new, kept


@given(edited_texts())
def test_edits_apply_in_any_order_and_untouched_text_moves_whole(case):
    old, edits, new, kept = case
    edited = apply_edits(old, edits)
    assert edited.text == new
    assert [edited.move(before) for before, _ in kept] == [after for _, after in kept]


@given(edited_texts())
def test_a_replaced_span_moves_to_its_replacement(case):
    old, edits, _, _ = case
    edited = apply_edits(old, edits)
    for edit in edits:
        if edit.start < edit.end:
            assert edited.move(edit.span).of(edited.text) == edit.replacement


@given(edited_texts(), st.data())
def test_nested_spans_stay_nested(case, data):
    old, edits, _, _ = case
    a, b, c, d = sorted(data.draw(st.lists(st.integers(0, len(old)), min_size=4, max_size=4)))
    edited = apply_edits(old, edits)
    assert edited.move(Span(a, d)).end <= len(edited.text)
    if b < c:
        assert edited.move(Span(a, d)).contains(edited.move(Span(b, c)))


def test_a_span_that_cuts_an_edit_takes_all_of_it():
    edited = apply_edits("so she ran", [Edit(3, 6, "they", "pronoun")])
    assert edited.move(Span(4, 10)).of(edited.text) == "they ran"
    assert edited.move(Span(0, 4)).of(edited.text) == "so they"


@pytest.mark.parametrize("second", [Edit(1, 3, "", "b"), Edit(0, 2, "y", "b"), Edit(3, 9, "", "b")])
def test_overlapping_or_stray_edits_are_refused(second):
    with pytest.raises(ValueError, match="overlaps another edit or lies outside"):
        apply_edits("abcd", [Edit(0, 2, "x", "a"), second])
