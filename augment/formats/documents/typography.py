"""Reads odd apostrophes as the plain one, and passes over what a reader does not say."""

import re

from augment.formats.documents.trace import Trace

INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+(?:\r\n?|\n)?")
APOSTROPHE = re.compile(r"[’‘‛ʼ´`′＇](?<=[^\W\d_].)(?=[^\W\d_])")
FOOTNOTE_MARK = re.compile(
    r"\[(?:\d{1,4}(?:[,–-]\s*\d{1,4})*|\^[^\s\[\]]+|(?:note|nb|n)\s+\d+|[a-z](?!\]\w)|[*†‡]"
    r"|[a-z]+(?:\s+source)?\s+needed|(?:who|when|which|where|why|by\s+whom)\?|edit)\]"
    r"|[⁰¹²³⁴-⁹†‡]+"
)


def read_typography(trace: Trace) -> Trace:
    trace = trace.sub(INVISIBLE, _read_invisible)
    trace = trace.sub(FOOTNOTE_MARK, lambda part, _: part[:0])
    return Trace(APOSTROPHE.sub("'", trace.text), trace.starts, trace.ends, trace.marks)


def _read_invisible(part: Trace, _: re.Match[str]) -> Trace:
    """A line that ends in a soft hyphen ends in the middle of a word."""
    visible = part.text.rstrip("\r\n")
    return part[:0] if visible.endswith("\u00ad") else part[len(visible) :]
