"""Plain text as people write it: letters, e-mails, notes and books, wrapped or not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from augment.formats.documents.builder import ProseBuilder, line_spans
from augment.formats.documents.prose import Prose
from augment.formats.documents.spacing import runs_on
from augment.formats.documents.templates import blank
from augment.formats.lines import WIDEST_WRAP

MARGIN = re.compile(r"(?:\s*>)*\s*")
RULE = re.compile(r"([-=~_*#^+])(?: ?\1){2,}+|--")
BULLET = re.compile(r"(?:[-*+•◦‣▪–]|#{1,6}|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)])\s+")
HEADER = re.compile(r"(?:From|To|Cc|Bcc|Date|Sent|Subject|Re|Reply-To|Attachments?):\s")
GREETING = re.compile(
    r"(?:dear|hi|hello|hey|to whom|good \w+|(?:\w+ )?(?:regards|wishes|thanks|sincerely)|yours"
    r"|best|cheers|love|thank you|respectfully|warmly)\b.{0,40}[,:]",
    re.IGNORECASE,
)
OPENER = re.compile(
    r"(?:The|This|That|These|There|An?|It|He|She|We|They|You|His|Her|My|Our|In|On|When|If|Please)\b"
)
SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*_]*+\Z")
FENCED_CODE = re.compile(r"^```[\w+-]*\r?\n(?:(?!```).*\n)*+```", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Line:
    start: int
    """Where its text starts, after any indentation and quoting."""
    text: str
    margin: int
    depth: int
    """How many times it is quoted."""

    @property
    def width(self) -> int:
        return self.margin + len(self.text)


def read(source: str) -> Prose:
    builder = ProseBuilder(source)
    for is_prose, lines in groupby(_lines(source), key=lambda line: bool(line.text)):
        if is_prose:
            _read_paragraph(builder, list(lines))
    return builder.build(plain_emphasis=True)


def _lines(source: str) -> Iterator[Line]:
    """Every line; rules, underlines and fenced code as blank ones."""
    for span in line_spans(source := FENCED_CODE.sub(blank, source)):
        whole = span.of(source)
        margin = whole[: len(whole) - len(MARGIN.sub("", whole, count=1))]
        text = whole[len(margin) :].rstrip()
        text = "" if RULE.fullmatch(text) else text
        yield Line(span.start + len(margin), text, len(margin), margin.count(">"))


def _read_paragraph(builder: ProseBuilder, lines: list[Line]) -> None:
    width = max((line.width for line in lines if " " in line.text), default=0)
    unwrapped = _is_unwrapped(lines)
    in_list = False
    for previous, line in zip([None, *lines], lines, strict=False):
        bullet = BULLET.match(line.text)
        if bullet and (previous is None or _starts_item(previous, line, width, in_list=in_list)):
            in_list = True
            builder.end_block()
            builder.text(line.start + bullet.end(), line.text[bullet.end() :])
            continue
        if previous is None or _stands_apart(previous, line, width, unwrapped=unwrapped):
            builder.end_block()
        else:
            builder.line_break()
        builder.text(line.start, line.text)


def _is_unwrapped(lines: list[Line]) -> bool:
    """Whether each line is a paragraph: some are very long, and nearly all those end a sentence."""
    long = [line for line in lines[:-1] if line.width > WIDEST_WRAP] or lines[-1:]
    unfinished = sum(not SENTENCE_END.search(line.text) for line in long)
    return long[0].width > WIDEST_WRAP and unfinished <= len(long) // 4


def _stands_apart(previous: Line, line: Line, width: int, *, unwrapped: bool) -> bool:
    """Whether a line starts a new block although no blank line comes before it."""
    if HEADER.match(line.text) or previous.text.startswith("# "):
        return True
    if runs_on(previous.text, line.text):
        return False
    if line.depth != previous.depth or GREETING.fullmatch(line.text):
        return True
    if HEADER.match(previous.text) and line.margin <= previous.margin:
        return True
    ended = bool(SENTENCE_END.search(previous.text))
    if not _has_room(previous, line, width):
        return unwrapped and ended
    return bool(
        unwrapped
        or (ended and line.margin > previous.margin)
        or GREETING.fullmatch(previous.text)
        or (previous.text[-1].isalnum() and OPENER.match(line.text))
    )


def _starts_item(previous: Line, line: Line, width: int, *, in_list: bool) -> bool:
    """Wrapping too can put a dash or a number at the start of a line."""
    if in_list or line.text[0] in "*•◦‣▪" or previous.text.endswith(":"):
        return True
    return _has_room(previous, line, width)


def _has_room(previous: Line, line: Line, width: int) -> bool:
    """Whether the line's first word would have fitted above, so that wrapping did not move it."""
    return previous.width + 1 + len(line.text.split(maxsplit=1)[0]) <= width
