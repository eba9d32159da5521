"""Puts an edit of the prose into the source, around any markup and line ends within it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from augment.edits import Edit, Span
from augment.formats.documents.trace import BREAK, FIXED, Trace
from augment.formats.documents.wrappers import Delimiter, close_up, delimiters_in

WORD = re.compile(r"[\w']+")
LINE_END = re.compile(r"[\r\n]")
HYPHENS = ("-", "‐", "\u00ad")
OPENING_PUNCTUATION = "([\"“‘'"
CLOSING_PUNCTUATION = ".,;:!?…)]\"”’'"

Changes = dict[Span, str]
"""New text for spans of the source."""


@dataclass(frozen=True, slots=True)
class Placer:
    """A `range` here is of the prose, and a `Span` of the source. No markup interrupts a run."""

    source: str
    trace: Trace
    delimiters: Sequence[Delimiter]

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
        return [Edit(at.start, at.end, text, edit.reason) for at, text in sorted(changes.items())]

    def _replace_word(self, old: range, new: str) -> Changes:
        """A hyphenated word that loses its last syllable loses the hyphen too."""
        head, *rest = self._runs(old)
        end = self._span(head).end
        if len(rest) == 1 and len(new) <= len(head) and self.source.startswith(HYPHENS, end):
            if len(self._lines(old)) == 1:
                return {Span(end, end + 1): ""} | self._share(head, new) | self._delete(rest[0])
            if merged := self._merge(old, new):
                return {Span(end, end + 1): ""} | merged
        return self._share(old, new)

    def _share(self, old: range, new: str) -> Changes:
        """Share a word among the runs of the old one, so that none is empty: **S**he, **T**hey."""
        runs = self._runs(old)
        changes, done = {}, 0
        for following, run in zip(reversed(range(len(runs))), runs, strict=True):
            next_letters = self.trace.text[run.stop : min(run.stop + 3, old.stop)]
            found = new.find(next_letters, done + 1) if following else len(new)
            cut = found if found > 0 else run.stop - old.start
            cut = max(done + 1, min(cut, len(new) - following))
            changes[self._span(run)] = self._spelled(new[done:cut], like=old)
            done = cut
        return changes

    def _spelled(self, new: str, *, like: range) -> str:
        """With the source's own apostrophes, spaces and character references."""
        spellings = {
            self.trace.text[index]: self._source_of(range(index, index + 1))
            for index in reversed(like)
            if not self._ends_line(index) and not self.trace.text[index].isalnum()
        }
        return "".join(spellings.get(character, character) for character in new)

    def _merge(self, old: range, new: str) -> Changes:
        """Put the new text in place of one of the old words, and delete the others."""
        wide = self._with_punctuation(old)
        lines = self._lines(wide)
        # A line that holds nothing else must keep the word, or it would become blank.
        needy = [
            line
            for line in lines
            if (line.start > wide.start or self._ends_line(wide.start - 1))
            and (line.stop < wide.stop or self._ends_line(wide.stop))
        ]
        words = [
            range(*word.span())
            for line in needy or lines
            for word in WORD.finditer(
                self.trace.text, max(line.start, old.start), min(line.stop, old.stop)
            )
        ]
        if len(needy) > 1 or not words:
            return {}
        word = max(words, key=lambda word: self._ties(word, old, wide))
        changes = self._share(word, new)
        first, last = min(changes), max(changes)
        start, stop = old.start, old.stop
        if word.start not in lines[0]:
            changes[first] = self._source_of(range(wide.start, old.start)) + changes[first]
            start = wide.start - self._is_space(wide.start - 1)
        if word.start not in lines[-1]:
            changes[last] += self._source_of(range(old.stop, wide.stop))
            stop = wide.stop + self._is_space(wide.stop)
        if start < word.start:
            changes |= self._delete(range(start, word.start))
            changes |= self._close_up(self._end_before(wide.start), first.start)
        if word.stop < stop:
            changes |= self._delete(range(word.stop, stop))
            changes |= self._close_up(last.end, self._start_after(wide.stop))
        return changes

    def _ties(self, word: range, old: range, wide: range) -> tuple[bool, bool, bool]:
        """What would lose its word if this one went: markup around it, or punctuation."""
        span = self._span(word)
        before = delimiters_in(self.delimiters, self._end_before(word.start), span.start)
        after = delimiters_in(self.delimiters, span.end, self._start_after(word.stop))
        own = [end for end in before if end.opens] + [end for end in after if not end.opens]
        around = Span(*sorted((self._end_before(wide.start), self._start_after(wide.stop))))
        punctuated = wide.start < old.start == word.start or word.stop == old.stop < wide.stop
        return any(around.contains(end.partner) for end in own), bool(own), punctuated

    def _delete(self, old: range) -> Changes:
        return {self._span(run): "" for line in self._lines(old) for run in self._runs(line)}

    def _close_up(self, start: int, end: int) -> Changes:
        return close_up(self.source, self.delimiters, Span(start, max(start, end)))

    def _with_punctuation(self, old: range) -> range:
        text, start, stop = self.trace.text, old.start, old.stop
        while start and text[start - 1] in OPENING_PUNCTUATION:
            start -= 1
        while stop < len(text) and text[stop] in CLOSING_PUNCTUATION:
            stop += 1
        # The apostrophe of a contraction is the next word's, which may have an edit of its own.
        return range(start, old.stop if text[stop : stop + 1].isalpha() else stop)

    def _end_before(self, index: int) -> int:
        """Where in the source the last character before this one ends, spaces aside."""
        while index and self.trace.text[index - 1].isspace():
            index -= 1
        return self.trace.ends[index - 1] if index else 0

    def _start_after(self, index: int) -> int:
        while index < len(self.trace.text) and self.trace.text[index].isspace():
            index += 1
        return self.trace.starts[index] if index < len(self.trace.text) else len(self.source)

    def _is_space(self, index: int) -> bool:
        return not self._ends_line(index) and self.trace.text[index] == " "

    def _ends_line(self, index: int) -> bool:
        return not 0 <= index < len(self.trace.text) or bool(self.trace.marks[index] & BREAK)

    def _lines(self, old: range) -> list[range]:
        """The parts of a range that lie on one line each, without the line ends."""

        def follows_line_end(index: int) -> bool:
            markup = self.source[self.trace.ends[index - 1] : self.trace.starts[index]]
            return bool(LINE_END.search(markup))

        parts = _between(old, filter(self._ends_line, old))
        return [line for part in parts for line in _cut(part, filter(follows_line_end, part[1:]))]

    def _runs(self, old: range) -> list[range]:
        return _cut(old, (i for i in old[1:] if self.trace.starts[i] > self.trace.ends[i - 1]))

    def _span(self, run: range) -> Span:
        return Span(self.trace.starts[run.start], self.trace.ends[run.stop - 1])

    def _source_of(self, old: range) -> str:
        """Without any markup."""
        return "".join(self._span(run).of(self.source) for run in self._runs(old))


def _between(whole: range, separators: Iterable[int]) -> list[range]:
    edges = pairwise([whole.start - 1, *separators, whole.stop])
    return [range(before + 1, after) for before, after in edges]


def _cut(whole: range, cuts: Iterable[int]) -> list[range]:
    return [range(*part) for part in pairwise([whole.start, *cuts, whole.stop])] if whole else []
