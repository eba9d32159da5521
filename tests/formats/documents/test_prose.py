import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from augment.edits import Edit, Span, apply_edits
from augment.formats.documents import read_prose

NEW = {
    "his or her": "their",
    "he is": "they are",
    "She": "They",
    "he": "they",
    "'s": "'re",
    "doesn't": "don't",
    "walks": "walk",
    "herself": "themselves",
}
OLD = re.compile("|".join(rf"\b{old}\b" for old in NEW))
TIMING = "1\n00:00:01,000 --> 00:00:02,000\n"
WRAPPERS = {
    "text": [("_", "_"), ("*", "*")],
    "markdown": [("*", "*"), ("**", "**"), ("~~", "~~"), ("[", "](he)"), ("<b>", "</b>")],
    "html": [("<b>", "</b>"), ('<a href="he">', "</a>")],
}
PHRASES = ["She walks", "take his or her café keys", "ask (his or her) aunt", "he doesn't, Bo"]

quick = settings(derandomize=True, deadline=None, max_examples=150)
sentences = st.lists(st.sampled_from(PHRASES), min_size=1, max_size=8).map(" and ".join)


def source_edits(prose):
    edits = (Edit(*old.span(), NEW[old[0]], "test") for old in OLD.finditer(prose.text))
    return [placed for edit in edits for placed in prose.source_edits(edit)]


def rewritten(source, kind):
    return apply_edits(source, source_edits(read_prose(source, kind))).text


@st.composite
def documents(draw):
    """A sentence, and the same wrapped and marked up."""
    kind, sentence = draw(st.sampled_from(sorted(WRAPPERS))), draw(sentences)
    lines = textwrap.wrap(sentence, draw(st.integers(16, 60)))
    parts = re.split(r"(\s+)", draw(st.sampled_from(["\n", "\r\n"])).join(lines))
    places = sorted(draw(st.sets(st.sampled_from(range(0, len(parts), 2)))))
    while places:
        first = places.pop(0)
        last = places.pop(0) if places and draw(st.booleans()) else first
        opener, closer = draw(st.sampled_from(WRAPPERS[kind]))
        parts[first] = opener + parts[first]
        parts[last] += closer
    return sentence, "".join(parts), kind


@pytest.mark.parametrize(
    ("kind", "source", "expected"),
    [
        ("lines", "Sheʼs sure he doesn´t[3].", "Theyʼre sure they don´t[3]."),
        ("lines", "he\u00a0is by her\u00adself", "they\u00a0are by them\u00adselves"),
        ("lines", "{he} `he` https://example.org/he he", "{he} `he` https://example.org/he they"),
        ("html", "She&#39;s sure he&nbsp;is", "They&#39;re sure they&nbsp;are"),
        ("html", "<b>S</b>he walk<i>s</i>", "<b>T</b>hey wal<i>k</i>"),
        ("html", "Take <b>his</b> or her keys", "Take <b>their</b> keys"),
        ("html", "Take <b>his\nor her</b> keys", "Take <b>their</b>\nkeys"),
        ("html", "Take his or<br>her keys", "Take their<br>keys"),
        ("text", "So he\r\nis", "So they\r\nare"),
        ("text", "> Take his\n> or her keys", "> Take their\n> keys"),
        ("text", "Take his\nor her\nkeys", "Take\ntheir\nkeys"),
        ("text", "It is his or\nher, no?", "It is\ntheir, no?"),
        ("text", 'Say "his\nor her" now', 'Say "their"\nnow'),
        ("text", "She walk-\ns by her-\nself", "They walk\nby them-\nselves"),
        ("markdown", "Take **his** or **her** keys", "Take **their** keys"),
        ("markdown", "**Take his** or *her keys*", "**Take their** *keys*"),
        ("markdown", "Take his or [her](he) keys", "Take [their](he) keys"),
        ("markdown", "[he], [he][], [he][he]\n\n[he]: a", "[he], [he][], [they][he]\n\n[he]: a"),
        (
            "srt",
            f"{TIMING}<i>Take his</i>\n\n{TIMING}<i>or her keys.</i>\n",
            f"{TIMING}<i>Take their</i>\n\n{TIMING}<i>keys.</i>\n",
        ),
    ],
)
def test_edits_go_back_to_the_source(kind, source, expected):
    assert rewritten(source, kind) == expected


@pytest.mark.parametrize("source", ["his or\nher", "Take his\n\nor her keys"])
def test_an_edit_that_would_blank_a_line_or_join_blocks_is_not_made(source):
    prose = read_prose(source, "text")
    edit = Edit(prose.text.index("his"), prose.text.index("her") + 3, "their", "test")
    assert prose.source_edits(edit) == []


@pytest.mark.parametrize("kind", ["lines", "text", "markdown", "html"])
@pytest.mark.parametrize("edit", [Edit(5, 15, "their", "a"), Edit(4, 4, "n", "b")])
def test_an_edit_of_plain_text_comes_back_as_it_is(edit, kind):
    assert read_prose("Take his or her keys", kind).source_edits(edit) == [edit]


@quick
@given(documents())
def test_wrapping_and_markup_leave_the_prose_as_it_was(document):
    sentence, source, kind = document
    assert read_prose(source, kind).text == sentence


@quick
@given(sentences, st.integers(1, 200), st.sampled_from(["", "  ", "> "]))
def test_text_reads_the_same_at_any_width(sentence, width, margin):
    wrapped = textwrap.indent(textwrap.fill(sentence, width, break_long_words=False), margin)
    assert read_prose(wrapped, "text").text == sentence


@quick
@given(documents())
def test_an_edited_source_reads_as_the_edited_prose(document):
    sentence, source, kind = document
    result = rewritten(source, kind)
    assert read_prose(result, kind).text == OLD.sub(lambda old: NEW[old[0]], sentence)
    assert re.findall(r"\r?\n", result) == re.findall(r"\r?\n", source)
    assert re.findall(r"<.*?>|\(he\)", result) == re.findall(r"<.*?>|\(he\)", source)
    assert not re.search(r"  |^ | \r?$", result, re.MULTILINE)


SCRAPS = [
    *"he|She|walks|his or her|his|or|her|é|😀|’s|&amp;|&#10;|\u00ad|\ufeff|\0|\ud800".split("|"),
    *"* ** _ ` ``` [ ] ](a) [a]: ![ < > <b> </b> <p> <br> <code> <!-- --> { } {{ }} $ \\".split(),
    *"- # | |-| --- : . ... ( ) BO: [^1] <i> <![ !!!".split(),
    *[" ", " ", "    ", "\t", "\n", "\n\n", "\r", "\r\n", "\u2028", "> ", "- ", TIMING],
]


@settings(quick, max_examples=600)
@given(
    st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join),
    st.sampled_from(["lines", "text", "markdown", "html", "srt"]),
)
def test_any_source_maps_back_to_itself(source, kind):
    source = TIMING + source if kind == "srt" else source
    prose = read_prose(source, kind)
    assert "\n\n".join(block.of(prose.text) for block in prose.blocks) == prose.text
    for index, letter in enumerate(prose.text):
        if letter.isalpha() and prose.source_edits(Edit(index, index + 1, "x", "test")):
            assert prose.source_span(Span(index, index + 1)).of(source) == letter
    result = apply_edits(source, source_edits(prose))
    for edit in result.edits:
        assert not re.search(r"[\r\n]", edit.span.of(source) + edit.replacement)
