"""SubRip subtitles, in which a sentence may run on over several cues."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from augment.errors import InputError
from augment.formats.documents.builder import ProseBuilder, line_spans
from augment.formats.documents.prose import Prose
from augment.formats.documents.spacing import runs_on

LONGEST_PAUSE = 5
"""Seconds of silence that end a sentence, unless an ellipsis carries it over."""
LONGEST_BLOCK = 2000
"""Where subtitles that have no punctuation are cut."""

TIME = r"(\d{1,9}):(\d\d?):(\d\d?)(?:[,.:]\d*)?"
TIMING = re.compile(rf"\s*-?{TIME}\s*-[ -]?>\s*-?{TIME}")
TAG = re.compile(r"</?[A-Za-z][^<>\r\n]*>|\{(?:\\|[A-Za-z]:)[^{}\r\n]*\}|\{/?[biu]\}")
TAG_FILLER = "\0"
ASIDE = re.compile(
    r"""(?P<note> (?<![\w.])\[[^\[\]]{2,}\](?!\w) | \((?!or\b|and\b)[^()]{4,}\)(?!\w) )
    | (?: (?<![^\r\n])[ \0]*+ | (?<=[.!?]\ )(?=[-–—]) )
      (?: (?:[-–—](?!-)|>>+) [ \0]*+ (?P<dashed_name>NAME)? | (?P<name>NAME) )
    """.replace("NAME", r"[A-Z][\w.'’-]*+(?:(?:\ [A-Z\d\#][\w.'’-]*+){1,2}:(?=.*\w)|:(?!\w))"),
    re.VERBOSE,
)
SPOKEN = re.compile(r"[^\s\0♪♫](?:.*[^\s\0♪♫])?", re.DOTALL)
OPENING_ELLIPSIS = re.compile(r"(?:\.{2,3}|…)?[\s\0]*")
CLOSING_ELLIPSIS = re.compile(r"(?:\.{2,3}|…)\Z")
SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bM[sx])(?<!\bMrs)[.!?…—–-][\"'”’)]*\Z")


@dataclass(frozen=True, slots=True)
class Cue:
    start: int
    end: int
    pause: int
    """Seconds since the cue before."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of one cue. A speaker is a name, or is empty where only a dash marks the change."""

    role: Literal["speech", "note", "speaker"]
    start: int
    text: str
    pause: int = 0

    @property
    def words(self) -> str:
        return self.text.replace(TAG_FILLER, "")


def read(source: str) -> Prose:
    builder = ProseBuilder(source)
    masked = TAG.sub(lambda tag: TAG_FILLER * len(tag[0]), source)
    passages = (passage for cue in _cues(source) for passage in _passages(masked, cue))
    italics = [tag for tag in TAG.finditer(source) if tag[0].lower() in ("<i>", "</i>")]
    for block in _blocks(passages):
        for passage in block:
            for run in re.finditer(f"[^{TAG_FILLER}]+", passage.text):
                start = passage.start + run.start()
                index = bisect(italics, start, key=re.Match.start)
                builder.italics = int(index > 0 and "/" not in italics[index - 1][0])
                builder.text_with_references(start, run[0], fixed=passage.role == "speaker")
            builder.line_break()
        builder.end_block()
    return builder.build()


def _cues(source: str) -> Iterator[Cue]:
    lines = line_spans(source)
    timings = {
        index: timing
        for index, line in enumerate(lines)
        if (timing := TIMING.match(line.of(source)))
    }
    if not timings and source.strip("\ufeff \t\r\n"):
        cause = "this is not SubRip: no line has a timing such as 00:00:01,000 --> 00:00:02,500"
        raise InputError("the text", cause)
    hidden = 0
    for first, following in pairwise([*timings, len(lines)]):
        numbered = (
            following in timings and lines[following - 1].of(source).strip("\ufeff \t").isdigit()
        )
        times = [int(number) for number in timings[first].groups()]
        last = following - (2 if numbered else 1)
        yield Cue(lines[first].end, lines[last].end, _seconds(*times[:3]) - hidden)
        hidden = _seconds(*times[3:])


def _seconds(hours: int, minutes: int, seconds: int) -> int:
    return (hours * 60 + minutes) * 60 + seconds


def _passages(masked: str, cue: Cue) -> Iterator[Passage]:
    def speech(start: int, end: int) -> Iterator[Passage]:
        if spoken := SPOKEN.search(masked, start, end):
            yield Passage(
                "speech", spoken.start(), spoken[0], cue.pause if start == cue.start else 0
            )

    done = cue.start
    for aside in ASIDE.finditer(masked, cue.start, cue.end):
        yield from speech(done, aside.start())
        if aside["note"]:
            yield Passage("note", aside.start() + 1, aside[0][1:-1])
        else:
            name = aside["name"] or aside["dashed_name"] or ""
            yield Passage("speaker", aside.end() - len(name), name)
        done = aside.end()
    yield from speech(done, cue.end)


def _blocks(passages: Iterator[Passage]) -> Iterator[list[Passage]]:
    """A note is a block of its own, which comes after any sentence that it interrupts."""
    block: list[Passage] = []
    notes: list[list[Passage]] = []
    for passage in passages:
        if passage.role == "note":
            notes.append([passage])
        elif block and (joined := _joined(block[-1], passage)) and not _is_full(block):
            block[-1:] = joined
        else:
            yield from (block, *notes)
            block, notes = [passage], []
    yield from (block, *notes)


def _is_full(block: list[Passage]) -> bool:
    return sum(len(passage.text) + 1 for passage in block) > LONGEST_BLOCK


def _joined(before: Passage, after: Passage) -> list[Passage]:
    """Both, less any ellipses between them, if they are parts of one sentence."""
    if before.role != "speech" or after.role != "speech":
        return []
    head, tail = (
        CLOSING_ELLIPSIS.sub("", before.text),
        OPENING_ELLIPSIS.sub("", after.text, count=1),
    )
    resumed, suspended = tail != after.text, head != before.text
    first = replace(before, text=head)
    second = replace(after, start=after.start + len(after.text) - len(tail), text=tail)
    if SENTENCE_END.search(first.words[-10:]):
        goes_on = False
    elif resumed:
        goes_on = True
    elif suspended:
        goes_on = second.words[:1].islower()
    else:
        no_clue = first.words.isupper() and second.words.isupper()
        goes_on = after.pause < LONGEST_PAUSE and (
            no_clue or first.words.endswith(",") or runs_on(first.words, second.words)
        )
    return [first, second] if goes_on else []
