import pytest

from augment.edits import Span
from augment.formats.prompts import WORDINGS, missing_slots, prompts

SPANS = Span(16, 20), (Span(0, 3), Span(8, 10))


def test_each_wording_is_asked_in_both_orders_with_neither_last():
    asked = list(prompts("Ari met Bo, and they left.", *SPANS, neither=True))
    assert len({each.text for each in asked}) == 2 * len(WORDINGS) >= 6
    for listed, swapped in zip(asked[::2], asked[1::2], strict=True):
        assert "Ari met Bo, and **they** left." in listed.text
        assert "\nA. Ari\nB. Bo\nC. Neither\n" in listed.text
        assert "\nA. Bo\nB. Ari\nC. Neither\n" in swapped.text
        assert [listed.letter_of("a"), swapped.letter_of("a")] == ["A", "B"]


def test_braces_in_a_passage_or_a_wording_stay_text():
    text = "Ari met Bo, and they wrote {options} {{ 1 + 1 }} {0} \\1."
    wording = '{passage} {% if x %} {"answer": {letter}} {pronoun.upper} {options}'
    first, _ = prompts(text, *SPANS, neither=False, wordings={"own": wording})
    assert first.text == (
        "Ari met Bo, and **they** wrote {options} {{ 1 + 1 }} {0} \\1. "
        '{% if x %} {"answer": {letter}} {pronoun.upper} A. Ari\nB. Bo'
    )


@pytest.mark.parametrize(
    ("wording", "missing"), [("{passage} {options}", []), ("{text} {options}", ["{passage}"])]
)
def test_missing_slots(wording, missing):
    assert missing_slots(wording) == missing
