"""CommonMark, with the extensions of GitHub and of static-site generators."""

import re
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pyromark import Options, events_with_range

from augment.edits import Span
from augment.formats.documents.builder import ProseBuilder
from augment.formats.documents.html import HtmlReader
from augment.formats.documents.prose import Prose
from augment.formats.documents.templates import blank, mask_tags, without_code_blocks

EXTENSIONS = (
    Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_GFM
    | Options.ENABLE_MATH
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TABLES
    | Options.ENABLE_TASKLISTS
)
EMPHASIS = frozenset({"Emphasis", "Strong", "Strikethrough"})
LINKS_BY_TEXT = frozenset({"Shortcut", "Collapsed", "Autolink", "Email"})
"""Links whose text is also their address, or the label of one."""

FRONT_MATTER = re.compile(
    r"\A\s*(?:---[ \t]*\r?\n(?!\s*\n).*?^(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n.*?^\+\+\+)[ \t]*\r?$",
    re.DOTALL | re.MULTILINE,
)
CONTAINER_FENCE = re.compile(r"^ *:::.*", re.MULTILINE)
ADMONITION = re.compile(r"^( *)(?:!!!|\?\?\?\+?) +\w[^\r\n]*", re.MULTILINE)
NO_MARKUP = re.compile(
    r"\$(?<=[^\s$]\$)(?=\d)"  # a price ends no formula
    r"|(?<=\wn)`(?=t\b)|(?<![`\w])(?:s?he|it|i|you|we|they|that|who)`(?=(?:s|d|m|ll|re|ve)\b)",
    re.IGNORECASE,
)
FOOTNOTE_LINK = re.compile(r"(?<=\S)\[\d+\]")


class Event(NamedTuple):
    kind: str
    value: Any
    start: int
    end: int


def read(source: str) -> Prose:
    return MarkdownReader(source).read()


class MarkdownReader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.builder = ProseBuilder(source)
        self.html = HtmlReader(self.builder)
        self.masked = _mask(source)
        self.events = _events(self.masked)
        self.read_to = 0
        self.fixed = False
        self.in_inline_html = False

    def read(self) -> Prose:
        for event in self.events:
            if event.kind in ("Start", "End"):
                self._read_tag(event)
            elif event.kind == "InlineHtml":
                self.html.read_fragment(event.start, self._inline_html(event))
                self.in_inline_html = True
            elif not self.html.hidden:
                self._read_leaf(event)
            self.read_to = event.end
        return self.builder.build()

    def _read_leaf(self, event: Event) -> None:
        kind, value, start, end = event
        if kind == "Text" and value == self.masked[start:end]:
            self.builder.text(start, self.source[start:end], fixed=self.fixed)
        elif kind == "Text":
            self.builder.reading(start, end, value, fixed=self.fixed)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            self.builder.code(start, end)
        elif kind == "SoftBreak":
            self.builder.line_break()
        elif kind == "HardBreak":
            self.builder.hard_break()
        elif kind == "Rule":
            self.builder.end_block()

    def _read_tag(self, event: Event) -> None:
        tag, details = _named(event.value)
        opens = event.kind == "Start"
        if tag in EMPHASIS:
            width = 2 if tag == "Strong" or self.source.startswith("~~", event.start) else 1
            if opens:
                self.builder.emphasis(event.start, event.end, width=width)
            if tag == "Emphasis":
                self.builder.italics = max(0, self.builder.italics + (1 if opens else -1))
        elif tag == "Image" or (tag == "Link" and FOOTNOTE_LINK.match(self.source, event.start)):
            self._contents()
        elif tag == "Link":
            self.fixed = opens and details["link_type"] in LINKS_BY_TEXT
            if not opens and self.source.startswith(("](", "]["), self.read_to, event.end):
                opener = Span(event.start, event.start + 1)
                self.builder.wrapper(opener, Span(self.read_to, event.end))
        else:
            self._end_block()
            if tag == "CodeBlock":
                self._contents()
            elif tag == "HtmlBlock":
                self._read_html_block(event.start, self._contents())

    def _end_block(self) -> None:
        if self.in_inline_html:
            self.html.close_hidden()
        self.in_inline_html = False
        self.builder.end_block()

    def _contents(self) -> list[Event]:
        """Take the events up to the end of the element that has just started."""
        contents, depth = [], 1
        for event in self.events:
            depth += (event.kind == "Start") - (event.kind == "End")
            if not depth:
                break
            contents.append(event)
        return contents

    def _read_html_block(self, start: int, lines: list[Event]) -> None:
        """The marks of the quotes and lists around the block become spaces."""
        parts: list[str] = []
        done = start
        for line in lines:
            parts += " " * (line.start - done), self.source[line.start : line.end]
            done = line.end
        self.html.read_fragment(start, "".join(parts))
        self.builder.end_block()

    def _inline_html(self, event: Event) -> str:
        """A tag that is wrapped inside a quote holds the quote's marks, which do not end it."""
        return re.sub(r"[\r\n][ \t>]*(?=.)", blank, self.source[event.start : event.end])


def _mask(source: str) -> str:
    """The source as the parser should see it, with every character in its place."""
    masked = "\n" + source[1:] if source.startswith("\ufeff") else source
    masked = FRONT_MATTER.sub(blank, re.sub(r"\r(?!\n)", "\n", masked))
    masked = CONTAINER_FENCE.sub(blank, mask_tags(without_code_blocks(masked)))
    # MkDocs indents the body of a note, which is then no code: a list item reads the same way.
    masked = ADMONITION.sub(lambda note: f"{note[1]}-   #".ljust(len(note[0])), masked)
    masked = NO_MARKUP.sub(lambda match: match[0][:-1] + "'", masked)
    return masked.encode(errors="replace").decode()


def _events(markdown: str) -> Iterator[Event]:
    offsets = _character_offsets(markdown)
    for event, place in events_with_range(markdown, options=EXTENSIONS):
        yield Event(*_named(event), offsets[place["start"]], offsets[place["end"]])


def _character_offsets(text: str) -> Sequence[int]:
    """The offset in characters of each offset in UTF-8 bytes, which the parser counts in."""
    offsets, done = array("i"), 0
    for wide in re.finditer(r"[^\x00-\x7f]", text):
        offsets.extend(range(done, wide.start()))
        offsets.extend([wide.start()] * len(wide[0].encode()))
        done = wide.end()
    offsets.extend(range(done, len(text) + 1))
    return offsets


def _named(variant: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a name with its value."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))
