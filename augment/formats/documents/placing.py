"""Puts an edit of the prose into the source, around any markup and line ends within it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from augment.edits import Edit, Span
from augment.formats.documents.trace import BREAK, FIXED, Trace

WORD = re.compile(r"[\w']+")
LINE_END = re.compile(r"[\r\n]")
HYPHENS = ("-", "‐", "\u00ad")
OPENING_PUNCTUATION = "([\"“‘'"
CLOSING_PUNCTUATION = ".,;:!?…)]\"”’'"

Changes = dict[Span, str]
"""New text for spans of the source."""


@dataclass(frozen=True, slots=True)
class Placer:
    """A `range` here is of the prose, and a `Span` is of the source.

    A run is a range that no markup interrupts.
    """

    source: str
    trace: Trace
    openers: Mapping[int, int]
    """The start of each opening emphasis mark, by its end."""
    closers: Mapping[int, int]
    """The end of each closing one, by its start."""

    def place(self, edit: Edit) -> list[Edit]:
        old, new = range(edit.start, edit.end), edit.replacement
        if any(self.trace.marks[index] & FIXED for index in old):
            return []
        words = _between(old, (index for index in old if self.trace.text[index] == " "))
        if self._lines(old) == self._runs(old) == [old]:
            changes = self._share(old, new)
        elif len(words) == len(new.split(" ")) and all(words):
            changes = {}
            for word, new_word in zip(words, new.split(" "), strict=True):
                changes |= self._replace_word(word, new_word)
        else:
            changes = self._merge(old, new)
        if any(LINE_END.search(span.of(self.source)) for span in changes):
            return []
        return [
            Edit(span.start, span.end, text, edit.reason) for span, text in sorted(changes.items())
        ]

    def _replace_word(self, old: range, new: str) -> Changes:
        """A hyphenated word that loses its last syllable loses the hyphen too."""
        head, *rest = self._runs(old)
        end = self._span(head).end
        if len(rest) == 1 and len(new) <= len(head) and self.source.startswith(HYPHENS, end):
            whole = (
                self._merge(old, new)
                if len(self._lines(old)) > 1
                else self._share(head, new) | self._delete(rest[0])
            )
            return whole | {Span(end, end + 1): ""} if whole else self._share(old, new)
        return self._share(old, new)

    def _share(self, old: range, new: str) -> Changes:
        """Share a word among the runs of the old one, so that none is empty: **S**he, **T**hey."""
        runs = self._runs(old)
        changes, done = {}, 0
        for following, run in zip(reversed(range(len(runs))), runs, strict=True):
            next_letters = self.trace.text[run.stop : old.stop][:3]
            found = new.find(next_letters, done + 1) if following else len(new)
            cut = found if found > 0 else run.stop - old.start
            cut = max(done + 1, min(cut, len(new) - following))
            share = self._spelled(new[done:cut], like=old)
            changes |= {self._span(run): share} if share else self._delete(run)
            done = cut
        return changes

    def _spelled(self, new: str, *, like: range) -> str:
        """With the source's own apostrophes, spaces and character references."""
        spellings = {
            self.trace.text[index]: self._span(range(index, index + 1)).of(self.source)
            for index in reversed(like)
            if not self._ends_line(index) and not self.trace.text[index].isalnum()
        }
        return "".join(spellings.get(character, character) for character in new)

    def _merge(self, old: range, new: str) -> Changes:
        """Put the new text in place of one of the old words, and delete the others."""
        lines, wide = self._lines(old), self._with_punctuation(old)
        # A line that holds nothing else must keep the word, or it would become blank.
        needy = [line for line in lines if self._fills_line(line, old, wide)]
        if len(needy) > 1 or not lines:
            return {}
        word = self._best_word(needy or lines, old, wide)
        home = next(line for line in lines if word.start in line)
        before, after = range(home.start, word.start), range(word.stop, home.stop)
        changes = self._share(word, new)
        for rest in (before, after, *(line for line in lines if line != home)):
            changes |= self._delete(rest)
        start, end = min(changes).start, max(changes).end
        if home != lines[0]:
            changes |= self._carry_down(lines[0], wide.start - 1, start, home)
        if home != lines[-1]:
            changes |= self._carry_up(lines[-1], wide.stop, end, home)
        return self._with_space_outside_emphasis(changes, after)

    def _best_word(self, lines: list[range], old: range, wide: range) -> range:
        """The word whose place keeps most of the markup and punctuation next to their text."""
        words = [
            range(*word.span())
            for line in lines
            for word in WORD.finditer(self.trace.text, line.start, line.stop)
        ] or lines

        def ties(word: range) -> tuple[bool, bool, bool]:
            span = self._span(word)
            left, right = (
                self._is_markup(span.start - 1, word.start - 1),
                self._is_markup(span.end, word.stop),
            )
            first, last = word.start == old.start, word.stop == old.stop
            return (
                left and right,
                (left and last) or (right and first),
                (first and (left or wide.start < old.start))
                or (last and (right or wide.stop > old.stop)),
            )

        return max(words, key=ties)

    def _carry_down(self, line: range, space: int, end: int, home: range) -> Changes:
        """Tidy the end of the first line, and move what opens there to the new word's line."""
        start = self.trace.ends[space] if self._is_space(space) else self.trace.starts[space + 1]
        landing = self._span(home).start
        while landing in self.openers:
            landing = self.openers[landing]
        return self._carry(Span(min(start, end), end), line, landing) | self._delete_space(space)

    def _carry_up(self, line: range, space: int, start: int, home: range) -> Changes:
        """Tidy the start of the last line, and move what closes there to the new word's line."""
        end = self.trace.starts[space] if self._is_space(space) else self.trace.ends[space - 1]
        landing = self._span(home).end
        while landing in self.closers:
            landing = self.closers[landing]
        return self._carry(Span(start, max(start, end)), line, landing) | self._delete_space(space)

    def _carry(self, cargo: Span, line: range, landing: int) -> Changes:
        """A tag stays where it is if it would have to pass another."""
        text, around = cargo.of(self.source), self._span(line)
        neighbours = (
            self.source[max(0, around.start - 1) : cargo.start]
            + self.source[cargo.end : around.end + 1]
        )
        if not text or (set(text) & set("<[]") and set(neighbours) & set("<>[]")):
            return {}
        return {cargo: "", Span(landing, landing): text}

    def _with_space_outside_emphasis(self, changes: Changes, deleted: range) -> Changes:
        """Emphasis that opens in the deleted words needs the space before it, not after it."""
        if not (deleted and self._is_space(deleted.stop)):
            return changes
        for before, after in pairwise(self._delete(deleted)):
            if after.start in self.openers:
                return changes | {before: " "} | self._delete_space(deleted.stop)
        return changes

    def _delete(self, old: range) -> Changes:
        """Emphasis marks go with the last of their text, or they would show as asterisks."""
        deleted: list[Span] = []
        for span in map(self._span, self._runs(old)):
            while True:
                if deleted and deleted[-1].end == span.start:
                    span = Span(deleted.pop().start, span.end)
                if span.start not in self.openers or span.end not in self.closers:
                    break
                span = Span(self.openers[span.start], self.closers[span.end])
            deleted.append(span)
        return dict.fromkeys(deleted, "")

    def _delete_space(self, index: int) -> Changes:
        return {self._span(range(index, index + 1)): ""} if self._is_space(index) else {}

    def _with_punctuation(self, old: range) -> range:
        text, start, stop = self.trace.text, old.start, old.stop
        while start and text[start - 1] in OPENING_PUNCTUATION:
            start -= 1
        while stop < len(text) and text[stop] in CLOSING_PUNCTUATION:
            stop += 1
        # The apostrophe of a contraction is the next word's, which may have an edit of its own.
        return range(start, old.stop if text[stop : stop + 1].isalpha() else stop)

    def _fills_line(self, line: range, old: range, wide: range) -> bool:
        starts = line.start > old.start or self._ends_line(wide.start - 1)
        return starts and (line.stop < old.stop or self._ends_line(wide.stop))

    def _is_space(self, index: int) -> bool:
        return not self._ends_line(index) and self.trace.text[index] == " "

    def _ends_line(self, index: int) -> bool:
        return not 0 <= index < len(self.trace.text) or bool(self.trace.marks[index] & BREAK)

    def _is_markup(self, offset: int, neighbour: int) -> bool:
        """Whether the source at `offset` is neither white space nor this character of the prose."""
        if not 0 <= offset < len(self.source) or self.source[offset].isspace():
            return False
        return self._ends_line(neighbour) or not (
            self.trace.starts[neighbour] <= offset < self.trace.ends[neighbour]
        )

    def _lines(self, old: range) -> list[range]:
        """The parts of a range that lie on one line each, without the line ends."""
        starts, ends = self.trace.starts, self.trace.ends
        return [
            line
            for part in _between(old, filter(self._ends_line, old))
            for line in _cut(
                part, (i for i in part[1:] if LINE_END.search(self.source, ends[i - 1], starts[i]))
            )
        ]

    def _runs(self, old: range) -> list[range]:
        return _cut(old, (i for i in old[1:] if self.trace.starts[i] > self.trace.ends[i - 1]))

    def _span(self, run: range) -> Span:
        return Span(self.trace.starts[run.start], self.trace.ends[run.stop - 1])


def _between(whole: range, separators: Iterable[int]) -> list[range]:
    edges = pairwise([whole.start - 1, *separators, whole.stop])
    return [range(before + 1, after) for before, after in edges]


def _cut(whole: range, cuts: Iterable[int]) -> list[range]:
    return [range(*part) for part in pairwise([whole.start, *cuts, whole.stop])] if whole else []
