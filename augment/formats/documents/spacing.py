"""Reads white space: one space between words, and a blank line between blocks."""

import re

from augment.formats.documents.trace import BREAK, FIXED, Trace

# What a reader leaves where a block ends, and where a line was ended on purpose.
BLOCK_END = "\u2029"
HARD_BREAK = "\u2028"

REACH = 40
ODD_SPACE = re.compile(r"\s{2,}|[^\S ]|\A | \Z")
LINE_END = re.compile(rf"[\r\n{HARD_BREAK}]")
BROKEN_WORD = re.compile(r"[-‐](?<=[^\W\d_].)[ \t]*(?:\r\n?|\n)[ \t]*(?=([^\W\d_]+)(-?))")
LAST_WORD = re.compile(r"[^\W\d_]*\Z")
PARTICLES = frozenset(
    "a at by down for in of off on out over the to up with he she him her".split()
)
UNFINISHED = re.compile(
    r"(?:\b(?:a|an|the|and|or|but|nor|of|to|for|from|with|at|by|than|as|if|because|whose"
    r"|my|your|his|our|their|i|he|she|we|they)|\b(?:mrs?|ms|mx|dr|prof|st)\.)\Z",
    re.IGNORECASE,
)
CAPITAL = re.compile(r"[\W_]*([^\W_])")


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence goes on from one line to the next, as far as their words tell."""
    first = CAPITAL.match(after)
    return bool((first and first[1].islower()) or UNFINISHED.search(before[-REACH:]))


def read_spaces(trace: Trace, source: str) -> Trace:
    trace = trace.sub(BROKEN_WORD, _read_broken_word)

    def read_space(part: Trace, match: re.Match[str]) -> Trace:
        start, end = match.span()
        if start == 0 or end == len(trace.text):
            return part[:0]
        if BLOCK_END in part.text or (HARD_BREAK in part.text and _parts_blocks(match)):
            return part.read_as("\n\n", FIXED | BREAK)
        if LINE_END.search(part.text) or LINE_END.search(source, part.starts[0], part.ends[-1]):
            return part.read_as(" ", BREAK)
        # Of spaces with markup between them, the first stands for all.
        unbroken = part.starts[1:] == part.ends[:-1]
        return (part if unbroken else part[:1]).read_as(" ")

    return trace.sub(ODD_SPACE, read_space)


def _parts_blocks(space: re.Match[str]) -> bool:
    before = space.string[max(0, space.start() - REACH) : space.start()]
    after = space.string[space.end() : space.end() + REACH]
    return space[0].count(HARD_BREAK) > 1 or not runs_on(before, after)


def _read_broken_word(part: Trace, match: re.Match[str]) -> Trace:
    """A hyphen at a line end is the printer's in "her-itage", and the word's in "well-known"."""
    start = match.start()
    head = LAST_WORD.findall(match.string[max(0, start - REACH) : start])[0]
    tail, compound = match[1], match[2]
    whole = (head + tail).lower()
    if whole in ("herself", "himself") or _is_word(whole):
        return part[:0]
    if (tail in ("and", "or") and not compound) or (head in PARTICLES and tail.istitle()):
        return part  # "pre- and post-war", or speech that breaks off
    keeps_hyphen = compound or tail.istitle() or tail in PARTICLES or _is_word(tail.lower())
    return part[:1] if keeps_hyphen else part[:0]


def _is_word(word: str) -> bool:
    from lemminflect import getAllLemmas  # slow to import, and few documents need it

    return bool(getAllLemmas(word))
