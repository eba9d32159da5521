"""Code, placeholders and addresses: they never change, but the grammar needs a word there."""

import re

from augment.formats.documents.spacing import BLOCK_END, REACH
from augment.formats.documents.trace import FIXED, Trace

CODE = "\ufffc"
"""What a reader leaves in place of code."""

_INSIDE = rf"[^{{}}{BLOCK_END}]"
STATEMENT = re.compile(
    rf"""\{{%{_INSIDE}*%\}}                         # Liquid and Jinja
    | \{{\{{[#/^!<%]{_INSIDE}*\}}\}}                # Handlebars and Hugo
    | \{{(?:\#|:\ |:\.[a-z]){_INSIDE}*\}}           # comments and attributes
    """,
    re.VERBOSE,
)
WIKILINK = re.compile(rf"\[\[([^\[\]|{BLOCK_END}]+\|)?[^\[\]|{BLOCK_END}]+\]\]")
PLACEHOLDER = re.compile(
    rf"""{CODE}+
    | [$#%]?\{{ (?!(?:[\w']++\s++){{3}}\w)  # a longer phrase in braces is prose
      (?: {_INSIDE} | \{{ (?: {_INSIDE} | \{{{_INSIDE}*+\}} )*+ \}} )*+ \}}
    | %(?<![\d%]%) (?: \(\w+\) | \d+\$ )? [-+#0]?\d*+(?:\.\d+)? (?:[sdifr@]|l[du])(?![^\W_])
    | <%[^<%{BLOCK_END}]*%>
    | <(?<!\S<) [A-Za-z]\w{{2,}}+ >(?![\w<])  # a tag would touch its text
    | %[A-Za-z_]\w*% | \$(?<!\w\$)[A-Za-z_]\w*
    | `(?<![\w`]`)(?P<double>`)? [^`\s][^`{BLOCK_END}]*+(?<=\S) `(?(double)`)(?![\w`])
    """,
    re.VERBOSE,
)
ADDRESS = re.compile(
    r"(?:https?://|ftp://|mailto:|www\.)[^\s<>]+|(?<![\w.+-])[\w.+-]++@[\w-]+\.[\w.-]+"
    r"|(?<=\])\([^\s()]*[/.#][^\s()]*\)"
)
NUMBER = re.compile(
    r"\A%.*[difu]\Z|\A[^`]*?(?<![a-z])(?:n|num|number|count|amount|total|qty|quantity)(?![a-z])",
    re.IGNORECASE,
)
TAKES_TWO_OBJECTS = re.compile(
    r"\b(?:tells?|told|gives?|gave|(?:ask|hand|offer)(?:s|ed)?|owe[sd]?)\s+her\s+\Z", re.IGNORECASE
)
CLAUSE_END = re.compile(rf"\s*(?:[.,;!?{BLOCK_END}]|(?:and|but|because|so)\b|\Z)")
SENTENCE_START = re.compile(rf"(?:\A|{BLOCK_END}|[.!?]\s)\s*\Z")


def read_stand_ins(trace: Trace) -> Trace:
    trace = trace.sub(STATEMENT, lambda part, _: part[:0])
    trace = trace.sub(WIKILINK, _read_wikilink)
    # An address keeps its own text: as a noun it would make a possessive of "I love her https://".
    if any(sign in trace.text for sign in ("://", "@", "www.", "](")):
        trace = trace.sub(ADDRESS, lambda part, _: part.marked(FIXED))
    return trace.sub(PLACEHOLDER, lambda part, match: part.read_as(_stand_in(match), FIXED))


def _read_wikilink(part: Trace, link: re.Match[str]) -> Trace:
    """[[page|text]] reads as its text, and [[page]] as a name that must stay."""
    return part[link.end(1) - link.start() : -2] if link[1] else part[2:-2].marked(FIXED)


def _stand_in(placeholder: re.Match[str]) -> str:
    """A number or a singular noun; in "told her {reason}", a word that nobody can own."""
    text, start = placeholder.string, placeholder.start()
    before = text[max(0, start - REACH) : start]
    if NUMBER.search(placeholder[0]):
        return "12"
    if TAKES_TWO_OBJECTS.search(before) and CLAUSE_END.match(text, placeholder.end()):
        return "something"
    return "Widget" if SENTENCE_START.search(before) else "widget"
