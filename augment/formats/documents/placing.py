"""Puts an edit of the prose into the source, around any markup and line ends within it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from os.path import commonprefix

from augment.edits import Edit, Span
from augment.formats.documents.trace import BREAK, FIXED, Trace

WORD = re.compile(r"[\w']+")

Changes = dict[Span, str]
"""New text for spans of the source."""


@dataclass(frozen=True, slots=True)
class Placer:
    """A `range` here is of the prose, and a `Span` is of the source."""

    source: str
    trace: Trace
    openers: Mapping[int, int]
    closers: Mapping[int, int]

    def place(self, edit: Edit) -> list[Edit]:
        if any(mark & FIXED for mark in self.trace.marks[edit.start : edit.end]):
            return []
        old = range(edit.start, edit.end)
        old_words, new_words = self._split(old), edit.replacement.split(" ")
        if len(self._lines(old)) == 1 and len(self._runs(old)) == 1:
            changes = self._replace(old, edit.replacement)
        elif len(old_words) == len(new_words) > 1 and all(old_words):
            changes = {}
            for word, new in zip(old_words, new_words, strict=True):
                changes |= self._replace(word, new)
        else:
            changes = self._merge(old, edit.replacement)
        return [
            Edit(span.start, span.end, new, edit.reason)
            for span, new in sorted(changes.items())
            if len(changes) == 1 or new != span.of(self.source)
        ]

    def _replace(self, old: range, new: str) -> Changes:
        """Share a word among the runs of the old one, so that none is empty: **S**he, **T**hey."""
        runs = self._runs(old)
        ending = len(commonprefix([self._text(old)[::-1], new[::-1]]))
        changes, done = {}, 0
        for index, run in enumerate(runs, start=1):
            rest = old.stop - run.stop
            cut = len(new) - rest if rest <= ending else run.stop - old.start
            cut = max(done + 1, min(cut, len(new) - (len(runs) - index)))
            share = self._spelled(new[done:cut], like=old)
            changes |= {self._span(run): share} if share else self._delete(run)
            done = cut
        return changes

    def _spelled(self, new: str, *, like: range) -> str:
        """With the source's own apostrophes, spaces and character references."""
        spellings = {
            self.trace.text[index]: self._span(range(index, index + 1)).of(self.source)
            for index in reversed(like)
            if not self.trace.marks[index] & BREAK
            and not (self.trace.text[index].isascii() and self.trace.text[index].isalnum())
        }
        return "".join(spellings.get(character, character) for character in new)

    def _merge(self, old: range, new: str) -> Changes:
        """Put the new text in place of one of the old words, and delete the others."""
        lines = self._lines(old)
        if not lines:
            return {}
        wide = self._with_punctuation(old)
        filled = [line for line in self._lines(wide) if self._fills_line(line)]
        if len(filled) > 1 and len(lines) > 1:
            return {}
        clings_left = wide.start < old.start or self.trace.starts[old.start] in self.openers
        clings_right = wide.stop > old.stop or self.trace.ends[old.stop - 1] in self.closers
        if filled:
            home = next((line for line in lines if line.start in filled[0]), lines[0])
        else:
            home = lines[-1] if clings_right and not clings_left else lines[0]
        word = self._best_word(home)
        changes = self._replace(word, new)
        changes |= self._delete(range(home.start, word.start))
        changes |= self._delete(range(word.stop, home.stop))
        for line in lines:
            if line != home:
                changes |= self._delete(line)
        if home != lines[0]:
            changes = self._carry_down(changes, range(wide.start, old.start), lines[0], home)
        if home != lines[-1]:
            changes = self._carry_up(changes, range(old.stop, wide.stop), lines[-1], home)
        return changes

    def _best_word(self, line: range) -> range:
        """The first word that has markup to itself, such as a link; or else the first."""
        words = [
            range(*word.span()) for word in WORD.finditer(self.trace.text, line.start, line.stop)
        ]
        wrapped = (
            word
            for word in words
            if self._markup_before(word.start) and self._markup_before(word.stop)
        )
        return next(wrapped, words[0] if words else line)

    def _carry_down(
        self, changes: Changes, punctuation: range, line: range, home: range
    ) -> Changes:
        """Tidy the end of the first line, and move what opened there to the new word's line."""
        start = self.trace.starts[punctuation.start]
        end = min(span.start for span in changes)
        while start in self.openers:
            start = self.openers[start]
        if start < end:
            landing = self.trace.starts[home.start]
            changes = changes | {
                Span(start, end): "",
                Span(landing, landing): self.source[start:end],
            }
        return changes | self._delete_space(punctuation.start - 1)

    def _carry_up(self, changes: Changes, punctuation: range, line: range, home: range) -> Changes:
        """Tidy the start of the last line, and move what closes there to the new word's line."""
        start = max(span.end for span in changes)
        end = self.trace.ends[punctuation.stop - 1]
        while end in self.closers:
            end = self.closers[end]
        if start < end:
            landing = self.trace.ends[home.stop - 1]
            changes = changes | {
                Span(start, end): "",
                Span(landing, landing): self.source[start:end],
            }
        return changes | self._delete_space(punctuation.stop)

    def _delete(self, old: range) -> Changes:
        """Emphasis marks go with the last of their text, or they would show as asterisks."""
        changes = {}
        for run in self._runs(old):
            start, end = self.trace.starts[run.start], self.trace.ends[run.stop - 1]
            while start in self.openers and end in self.closers:
                start, end = self.openers[start], self.closers[end]
            changes[Span(start, end)] = ""
        return changes

    def _delete_space(self, index: int) -> Changes:
        return (
            {}
            if self._ends_line(index) or self.trace.text[index] != " "
            else {self._span(range(index, index + 1)): ""}
        )

    def _with_punctuation(self, old: range) -> range:
        text, start, stop = self.trace.text, old.start, old.stop
        while start and text[start - 1] in "([\"“‘'":
            start -= 1
        while stop < len(text) and text[stop] in '.,;:!?…)]"”’':
            stop += 1
        return range(start, stop)

    def _fills_line(self, line: range) -> bool:
        return self._ends_line(line.start - 1) and self._ends_line(line.stop)

    def _ends_line(self, index: int) -> bool:
        return not 0 <= index < len(self.trace.text) or bool(self.trace.marks[index] & BREAK)

    def _markup_before(self, index: int) -> bool:
        before = self.trace.ends[index - 1] if index else 0
        after = self.trace.starts[index] if index < len(self.trace.text) else len(self.source)
        return bool(self.source[before:after].strip())

    def _lines(self, old: range) -> list[range]:
        return [line for line in _between(old, filter(self._ends_line, old)) if line]

    def _split(self, old: range) -> list[range]:
        return _between(old, (index for index in old if self.trace.text[index] == " "))

    def _runs(self, old: range) -> list[range]:
        """The stretches that no markup interrupts."""
        cuts = [index for index in old[1:] if self.trace.starts[index] > self.trace.ends[index - 1]]
        return [range(*run) for run in pairwise([old.start, *cuts, old.stop])] if old else []

    def _span(self, run: range) -> Span:
        return Span(self.trace.starts[run.start], self.trace.ends[run.stop - 1])

    def _text(self, run: range) -> str:
        return self.trace.text[run.start : run.stop]


def _between(whole: range, separators: Iterator[int]) -> list[range]:
    edges = pairwise([whole.start - 1, *separators, whole.stop])
    return [range(before + 1, after) for before, after in edges]
