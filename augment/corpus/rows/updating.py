"""From a text's edits to new values for its row: the text, its spans, its tokens and its id."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

from augment.corpus.morphology import noun_change, pronoun_change, verb_change
from augment.edits import Edit, Edited, Span, apply_edits
from augment.formats.coref.sentence import Change
from augment.formats.rows.cells import DIGITS, encode
from augment.formats.rows.record import (
    Annotation,
    Example,
    Place,
    Text,
    Tokens,
    Updates,
    by_first_step,
)
from augment.grouping import grouped
from augment.pronouns import GENDERS, HE, SHE, Case, Target
from augment.rewrite.inflection import match_case

COPY_SUFFIX = re.compile(r"_aug(\d{0,6})")


@dataclass(frozen=True, slots=True)
class CopyIds:
    """Gives a copy an id of the same type as its original's, which no original has."""

    suffix: str = "_aug"
    step: int | None = None
    """Added to a number. Where the largest id is not known, n becomes -1 - n."""
    has_only_numbers: bool = False

    @classmethod
    def after(cls, ids: Iterable[Any]) -> "CopyIds":
        last_copy, lowest, highest, has_only_numbers = 0, 0, 0, True
        for name in ids:
            if isinstance(name, Real) or DIGITS.fullmatch(str(name)):
                lowest, highest = min(lowest, int(name)), max(highest, int(name))
            else:
                last_copy, has_only_numbers = max(last_copy, last_copy_in(str(name))), False
        return cls(copy_suffix(last_copy), highest - lowest + 1, has_only_numbers)

    def of(self, name: Any) -> Any:
        if not isinstance(name, str):
            if not isinstance(name, Real):
                return name
            return -1 - name if self.step is None else name + self.step
        if self.has_only_numbers:  # so that a CSV file's column is still read as numbers
            return str(self.of(int(name))).zfill(len(name))
        return name + self.suffix


def last_copy_in(text: str) -> int:
    return max((int(number or 1) for number in COPY_SUFFIX.findall(text)), default=0)


def copy_suffix(last_copy: int) -> str:
    return f"_aug{last_copy + 1}" if last_copy else "_aug"


def fit_tokens(text: Text, edited: Edited) -> Edited | None:
    """The edits, made so that no token is added or removed; None if one would be."""
    if text.tokens is None:
        return edited
    edits = []
    for edit in edited.edits:
        token = text.tokens.spans[_token_at(text.tokens, edit.start)]
        new = edit.replacement
        if new.startswith(" "):  # "What's she want" cannot come apart into "what do"
            old = edit.span.of(text.text)
            new = match_case(old[:-1] + "d", old)
        if not (new and token.contains(edit.span)):
            return None
        edits.append(replace(edit, replacement=new.replace(" ", "-")))
    return apply_edits(text.text, edits)


def row_updates(example: Example, results: Sequence[Edited], to: Target) -> Updates:
    updates: Updates = {}
    for text, edited in zip(example.texts, results, strict=True):
        if edited.edits:
            updates.update(_text_updates(text, edited, to))
    for column, inner in by_first_step(updates).items() if example.encoded else ():
        if column in example.encoded:
            updates = {place: new for place, new in updates.items() if place[0] != column}
            updates[column,] = encode(example.encoded[column], inner)
    return updates


def _text_updates(text: Text, edited: Edited, to: Target) -> Iterator[tuple[Place, Any]]:
    if text.place:
        yield text.place, edited
    for mark in text.marks:
        span = edited.move(mark.span)
        if mark.start and span.start != mark.span.start:
            yield mark.start, mark.number_type(span.start)
        if mark.end and span.end != mark.span.end:
            yield mark.end, mark.number_type(span.end)
        new = span.of(edited.text)
        yield from ((place, new) for place, quote in mark.quotes if quote != new)
    if tokens := text.tokens:
        for index, edits in grouped((_token_at(tokens, e.start), e) for e in edited.edits).items():
            yield (*tokens.place, index), edited.move(tokens.spans[index]).of(edited.text)
            change = _change(edits[0], edits[0].span.of(text.text), to)
            for annotation in tokens.annotations:
                old = annotation.values[index]
                if isinstance(old, str) and (new := _annotated(annotation, old, change)) != old:
                    yield (annotation.column, index), new


def _token_at(tokens: Tokens, offset: int) -> int:
    return bisect_right(tokens.spans, offset, key=_start) - 1


def _start(span: Span) -> int:
    return span.start


def _change(edit: Edit, old: str, target: Target) -> Change:
    if edit.reason == "verb":
        return verb_change(old)
    if edit.reason != "pronoun" or old.lower() not in GENDERS:
        return noun_change(old, edit.replacement)
    to, new = target.replacing(old), edit.replacement.lower()
    cases = [case for case in Case if to.form(case) == new]
    alike = [case for case in cases if old.lower() in (HE.form(case), SHE.form(case))]
    return pronoun_change(old, (alike or cases)[0], to)


def _annotated(annotation: Annotation, old: str, change: Change) -> str:
    if annotation.kind == "lemma":
        return change.new_lemma(old)
    if annotation.kind == "tag":  # a pronoun keeps its case, so only a verb's tag can change
        return change.new_tag(old) if old == "VBZ" else old
    return change.new_features(old)
