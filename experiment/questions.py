"""Annotated passages as GAP-style rows, so that `augment evaluate` can score a system on them.

A row offers two mentions from before a pronoun: its nearest antecedent, and the nearest rival.
"""

from collections.abc import Callable, Iterator, Sequence

from augment.edits import Span
from augment.formats.gap import GapRow, Mention
from experiment.passages import (
    NEOPRONOUNS,
    THEY_FORMS,
    candidates_in,
    is_plural,
    pronouns_in,
)
from training.documents import Annotated

Test = Callable[[str], bool]


def held_out_rows(
    original: Sequence[Annotated], they: Sequence[Annotated], xe: Sequence[Annotated]
) -> dict[str, list[GapRow]]:
    """From three versions of the same passages, in which the same people were rewritten."""
    found: dict[str, list[GapRow]] = {}
    for number, (before, with_they, with_xe) in enumerate(zip(original, they, xe, strict=True)):
        for place, (old, new, neo) in enumerate(
            zip(*map(pronouns_in, (before, with_they, with_xe)), strict=True)
        ):
            name = f"{before.name}-{number}-{place}"
            if old.of(before.text) != new.of(with_they.text):
                rows = {
                    "he_she": _row(name, before, old),
                    "they": _row(name, with_they, new),
                    "they_beside_plural": _row(name, with_they, new, rival=is_plural),
                    "xe": _row(name, with_xe, neo),
                }
            elif old.of(before.text).lower() in THEY_FORMS:
                rows = {"plural": _row(name, before, old, answer=is_plural, rival=_is_singular)}
            else:
                continue
            for kind, row in rows.items():
                found.setdefault(f"heldout_{kind}", []).extend([row] if row else [])
    return {measure: rows for measure, rows in found.items() if rows}


def natural_rows(passages: Sequence[Annotated]) -> dict[str, list[GapRow]]:
    """GICoref's singular they and neopronouns, as people wrote them."""

    def rows(forms: frozenset[str]) -> Iterator[GapRow]:
        for number, passage in enumerate(passages):
            for place, pronoun in enumerate(pronouns_in(passage)):
                name = f"{passage.name}-{number}-{place}"
                is_wanted = pronoun.of(passage.text).lower() in forms
                if is_wanted and (row := _row(name, passage, pronoun, answer=_is_singular)):
                    yield row

    found = {
        "gicoref": list(rows(THEY_FORMS | NEOPRONOUNS)),
        "gicoref_they": list(rows(THEY_FORMS)),
        "gicoref_neopronouns": list(rows(NEOPRONOUNS)),
    }
    return {measure: rows for measure, rows in found.items() if rows}


def _is_singular(mention: str) -> bool:
    return not is_plural(mention)


def _row(
    name: str, passage: Annotated, pronoun: Span, *, answer: Test = bool, rival: Test = bool
) -> GapRow | None:
    """None unless the passage has both candidates, and their words pass the two tests."""
    text, entity = passage.text, passage.entities[pronoun]
    nearest_first = [span for span in reversed(candidates_in(passage)) if span.end <= pronoun.start]
    right = next((span for span in nearest_first if passage.entities[span] == entity), None)
    if right is None or not answer(right.of(text)):
        return None
    for wrong in nearest_first:
        is_apart = not (wrong.contains(right) or right.contains(wrong))
        if is_apart and passage.entities[wrong] != entity and rival(wrong.of(text)):
            asked, a, b = (Mention(s.of(text), s.start) for s in (pronoun, *sorted([right, wrong])))
            return GapRow(name, text, asked, a, right < wrong, b, wrong < right, passage.name)
    return None
