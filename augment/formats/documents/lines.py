"""One line, or one text given in Python, as one block."""

import re

from augment.edits import Span
from augment.formats.documents.builder import ProseBuilder
from augment.formats.documents.prose import Prose
from augment.formats.documents.trace import Trace

SPECIAL = re.compile(r"[\[\]{%$`@<]")


def read(source: str) -> Prose:
    if _is_plain(source):
        blocks = (Span(0, len(source)),) if source else ()
        return Prose(source, source, blocks, (), Trace.verbatim(source))
    builder = ProseBuilder(source)
    builder.text(0, source)
    return builder.build()


def _is_plain(source: str) -> bool:
    """Whether the line is its own prose, as most are."""
    return (
        source.isascii()
        and source.isprintable()
        and source == source.strip()
        and not any(sign in source for sign in ("  ", "://", "www."))
        and not SPECIAL.search(source)
    )
