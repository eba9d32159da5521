import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.rewrite.mentions import find_pronouns


def marked(text, spans):
    for span in reversed(spans):
        text = f"{text[: span.start]}<{span.of(text)}>{text[span.end :]}"
    return text


def plain(text):
    return text.replace("<", "").replace(">", "")


@pytest.mark.parametrize(
    "text",
    [
        "The theme here is history, shed of heresy.",
        "<She>'s sure <HE> saw <himself>; <he>s not.",
        "Write to her@example.org, @his_band or #her, or see example.org/his/page.",
        "love <her>:https://example.org/her",
        "_<She>_ said so to my_her_file.",
        "The she-wolf and He-Man met <him>--<he> fled.",
        "<She> wrote Waiting for Him in 1950.",
        'The song "Her Blue Coat" is <hers>.',
        "<He> starred in Her, and thanked His Majesty.",
        "Mayor Says <She> Will Keep <Her> Promise",
        '<He> said: "<She> left."',
        "We praise <Him> for <His> mercy.",
        "<S/he> or <(s)he>",
    ],
)
def test_only_pronouns_for_people_are_found(text):
    assert marked(plain(text), find_pronouns(plain(text))) == text


@given(
    st.lists(st.sampled_from(["he", "Her", "s", "/", "-", " ", "'", '"', "@", "İ", "ſ", "😀", "."]))
)
def test_found_spans_are_in_order_and_apart(pieces):
    text = "".join(pieces)
    spans = find_pronouns(text)
    assert all(a.end <= b.start for a, b in zip(spans, spans[1:], strict=False))  # noqa: RUF007
    assert {span.of(text).lower() for span in spans} <= {"he", "she", "her", "hers", "s/he"}


@pytest.mark.parametrize("path", ["docs/her/notes.md", "'./her'", "../his/old", "(she.json)"])
def test_a_relative_path_holds_no_pronoun(path):
    text = f"See {path} and thank him."
    assert [span.of(text) for span in find_pronouns(text)] == ["him"]
