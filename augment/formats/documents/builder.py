"""Collects what a reader finds in a source, and makes prose of it."""

import re
from html import unescape

from augment.edits import Span
from augment.formats.documents.prose import Prose
from augment.formats.documents.spacing import BLOCK_END, HARD_BREAK, LINE_END, read_spaces
from augment.formats.documents.stand_ins import CODE, read_stand_ins
from augment.formats.documents.trace import FIXED, ITALIC, Trace
from augment.formats.documents.typography import read_typography
from augment.formats.documents.wrappers import Delimiter

LINE = re.compile(r"(?:^\ufeff)?+([^\r\n]*)(?:\r\n?|\n|\Z)")
REFERENCE = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[a-zA-Z][a-zA-Z0-9]{1,31});?")
BLOCK = re.compile(r".+")
TRIMMED = re.compile(r"\S(?:.*\S)?")
ITALICS = re.compile(b"[%b]+" % re.escape(bytes(mark for mark in range(8) if mark & ITALIC)))
PLAIN_EMPHASIS = re.compile(
    rf"(?<![\w*])(\*\*?|__?)(?=[^\s*_])([^*_{BLOCK_END}]+)(?<=\S)\1(?![\w*])"
)


class ProseBuilder:
    """Takes stretches of the source in reading order. Whatever it is not given is markup."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.italics = 0
        """How many italic elements are open."""
        self._parts: list[Trace] = []
        self._end = 0
        self._delimiters: list[Delimiter] = []

    def text(self, start: int, text: str, *, fixed: bool = False) -> None:
        text = text.replace(BLOCK_END, " ").replace(HARD_BREAK, " ")
        self._add(Trace.verbatim(text, start, self._mark(fixed)), start + len(text))

    def text_with_references(self, start: int, text: str, *, fixed: bool = False) -> None:
        """Text in which `&amp;` and its like stand for characters."""
        done = 0
        for reference in REFERENCE.finditer(text):
            character = unescape(reference[0])
            # In "&notes" a browser would find "&not", but the writer meant no reference.
            if len(character) == 1:
                self.text(start + done, text[done : reference.start()], fixed=fixed)
                done = reference.end()
                self.reading(start + reference.start(), start + done, character, fixed=fixed)
        self.text(start + done, text[done:], fixed=fixed)

    def reading(self, start: int, end: int, text: str, *, fixed: bool = False) -> None:
        """A stretch that is not read as it is spelled, such as a character reference."""
        self._add(Trace.standing_for(text, start, end, self._mark(fixed)), end)

    def code(self, start: int, end: int) -> None:
        """A stretch that never changes, but counts as a word."""
        self.reading(start, end, CODE, fixed=True)

    def wrapper(self, opener: Span, closer: Span, *, needs_text: bool = False) -> None:
        """Inline markup, which edits keep next to its text if it holds no line end."""
        if not any(LINE_END.search(self.source, end.start, end.end) for end in (opener, closer)):
            self._delimiters.append(Delimiter(opener, closer, needs_text))
            self._delimiters.append(Delimiter(closer, opener, needs_text))

    def emphasis(self, start: int, end: int, *, width: int) -> None:
        self.wrapper(Span(start, start + width), Span(end - width, end), needs_text=True)

    def line_break(self) -> None:
        """A line was wrapped."""
        self.reading(self._end, self._end, "\n")

    def hard_break(self) -> None:
        """A line was ended on purpose; its sentence may or may not run on."""
        self.reading(self._end, self._end, HARD_BREAK)

    def end_block(self) -> None:
        self.italics = 0
        if self._parts and self._parts[-1].text != BLOCK_END:
            self.reading(self._end, self._end, BLOCK_END)

    def build(self, *, plain_emphasis: bool = False) -> Prose:
        """`plain_emphasis` reads *this* and _this_ as italics, in a format that has no markup."""
        trace = read_stand_ins(read_typography(Trace.join(self._parts)))
        if plain_emphasis:
            trace = trace.sub(PLAIN_EMPHASIS, self._read_emphasis)
        trace = read_spaces(trace, self.source)
        blocks = tuple(Span(*block.span()) for block in BLOCK.finditer(trace.text))
        titles = tuple(
            Span(*title.span())
            for italics in ITALICS.finditer(trace.marks)
            for title in TRIMMED.finditer(trace.text, *italics.span())
        )
        delimiters = tuple(sorted(self._delimiters, key=lambda delimiter: delimiter.span.start))
        return Prose(self.source, trace.text, blocks, titles, trace, delimiters)

    def _read_emphasis(self, part: Trace, match: re.Match[str]) -> Trace:
        width = len(match[1])
        self.emphasis(part.starts[0], part.ends[-1], width=width)
        return part[width:-width].marked(ITALIC if width == 1 else 0)

    def _mark(self, fixed: bool) -> int:
        return (FIXED if fixed else 0) | (ITALIC if self.italics else 0)

    def _add(self, part: Trace, end: int) -> None:
        self._parts.append(part)
        self._end = end


def line_spans(source: str) -> list[Span]:
    """Each line without its end, or a byte-order mark."""
    return [Span(*line.span(1)) for line in LINE.finditer(source)]
