"""Plain text as people write it: letters, e-mails, notes and books, wrapped or not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from augment.formats.documents.builder import ProseBuilder, line_spans
from augment.formats.documents.prose import Prose
from augment.formats.documents.spacing import runs_on

WIDEST_WRAP = 132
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
    for paragraph in _paragraphs(source):
        width = max((line.width for line in paragraph if " " in line.text), default=0)
        in_list = False
        for previous, line in pairwise([None, *paragraph]):
            assert line
            bullet = BULLET.match(line.text)
            if (
                previous is None
                or _stands_apart(previous, line, width)
                or (bullet and (in_list or _starts_list(previous, line, width)))
            ):
                builder.end_block()
            else:
                builder.line_break()
                bullet = None
            in_list = in_list or bool(bullet)
            builder.text(line.start + (bullet.end() if bullet else 0), line.start + len(line.text))
    return builder.build(plain_emphasis=True)


def _paragraphs(source: str) -> Iterator[list[Line]]:
    """The runs of lines between blank lines, rules and underlines, without fenced code."""
    lines = []
    for span in line_spans(source):
        whole = span.of(source)
        text = whole[len(margin := MARGIN.findall(whole)[0]) :].rstrip()
        lines.append(Line(span.start + len(margin), text, len(margin), margin.count(">")))
    fences = [index for index, line in enumerate(lines) if re.fullmatch(r"```[\w+-]*", line.text)]
    code = {
        index
        for first, last in zip(fences[::2], fences[1::2], strict=False)
        for index in range(first, last + 1)
    }
    paragraph: list[Line] = []
    for index, line in enumerate(lines):
        if line.text and index not in code and not RULE.fullmatch(line.text):
            paragraph.append(line)
        elif paragraph:
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def _stands_apart(previous: Line, line: Line, width: int) -> bool:
    """Whether a line starts a new block although no blank line comes before it."""
    if HEADER.match(line.text) or previous.text.startswith("# "):
        return True
    if runs_on(previous.text, line.text):
        return False
    if line.depth != previous.depth or (HEADER.match(previous.text) and not line.margin):
        return True
    if not _has_room(previous, line, width):
        return False
    return bool(
        width > WIDEST_WRAP
        or (line.margin > previous.margin == 0 and not previous.text[-1].isalnum())
        or GREETING.fullmatch(previous.text)
        or GREETING.fullmatch(line.text)
        or (previous.text[-1].isalnum() and OPENER.match(line.text))
    )


def _starts_list(previous: Line, line: Line, width: int) -> bool:
    """Wrapping too can put a dash or a number at the start of a line."""
    return (
        previous.text.endswith(":") or _has_room(previous, line, width) or line.text[0] in "*•◦‣▪"
    )


def _has_room(previous: Line, line: Line, width: int) -> bool:
    """Whether the line's first word would have fitted above, so that wrapping did not move it."""
    return previous.width + 1 + len(line.text.split(maxsplit=1)[0]) <= width
