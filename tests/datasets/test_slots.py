import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.datasets.slots import Plural, SlotError, SlotTemplate, escape


def by_pattern(template, fillers):
    return template.pattern.format(*(part.form(fillers) for part in template.parts))


@pytest.mark.parametrize(
    ("template", "filler", "text"),
    [
        ("{x} left.", "someone", "Someone left."),
        ("It rained. {x} left.", "the CEO", "It rained. The CEO left."),
        ("We met, e.g. {x}.", "the cook", "We met, e.g. the cook."),
        ("Ask a {x}.", "editor", "Ask an editor."),
        ("An {x} left.", "cook", "A cook left."),
        ("Ask a {x}.", "honest cook", "Ask an honest cook."),
        ("Try pasta {x}.", "again", "Try pasta again."),
        ("In {x}'s room", Plural("the librarians"), "In the librarians' room"),
        ("In {x}’s room", Plural("the librarians"), "In the librarians’ room"),
        ("In {x}'s room", Plural("the children"), "In the children's room"),
        ("In {x}'s room", "James", "In James's room"),
        ("{x} {x:is|are} here.", Plural("they"), "They are here."),
        ("{x:is|are} {x} here?", "xe", "Is xe here?"),
        ("{{{x}}} and {{x}}", "{y}", "{{y}} and {x}"),
    ],
)
def test_a_fill_keeps_its_sentence_grammatical(template, filler, text):
    parsed = SlotTemplate(template)
    assert parsed.fill({"x": filler}).text == by_pattern(parsed, {"x": filler}) == text


def test_spans_hold_the_fillers_alone():
    filled = SlotTemplate("{a}'s dog bit a {b}.").fill({"a": "zoë", "b": "owl"})
    assert [(name, span.of(filled.text)) for name, span in filled.spans] == [
        ("a", "Zoë"),
        ("b", "owl"),
    ]
    assert filled.span("b").start == filled.text.index("owl")


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{y} left", r"unknown slot \{y\}; the slots are \{x\}"),
        ("{x} {y:is|are}", r"unknown slot \{y\}"),
        ("{x left", "unmatched { at character 1"),
        ("x} left", "unmatched }"),
        ("{} left", "is not a slot"),
        ("{x:is} left", "is not a slot"),
    ],
)
def test_a_faulty_template_says_what_is_wrong(template, message):
    with pytest.raises(SlotError, match=message):
        SlotTemplate(template, ["x"])


def test_a_missing_filler_is_named():
    with pytest.raises(SlotError, match=r"\{y\} has no filler"):
        SlotTemplate("{x} {y}").fill({"x": "a"})


@given(st.lists(st.sampled_from([*"{}:| .'", "a ", "x", "{x}", "'s"])).map("".join), st.text())
def test_any_template_fills_or_is_refused(text, filler):
    try:
        template = SlotTemplate(text)
    except SlotError:
        return
    fillers = dict.fromkeys(template.slots, f"x{filler}")
    filled = template.fill(fillers)
    assert filled.text == by_pattern(template, fillers)
    assert all(span.of(filled.text)[1:] == filler for _, span in filled.spans)


@given(st.text("{}ax "))
def test_escaped_text_comes_back_unchanged(text):
    assert SlotTemplate(escape(text)).fill({}).text == text
