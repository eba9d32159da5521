"""Annotated passages as GAP-style rows, so that `augment evaluate` can score a system on them.

A row offers two mentions from before a pronoun: its nearest antecedent, and a rival.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from augment.edits import Span
from augment.formats.gap import GapRow, Mention
from experiment.passages import NEOPRONOUNS, THEY_FORMS, candidates_in, is_plural, pronouns_in
from training.documents import Annotated

Wording = Callable[[str], bool]


def held_out_rows(
    original: Sequence[Annotated], they: Sequence[Annotated], xe: Sequence[Annotated]
) -> dict[str, list[GapRow]]:
    """From three versions of the same passages, in which the same people were rewritten."""
    found: dict[str, list[GapRow]] = {}
    row = _Rows(original).row
    for number, (before, with_they, with_xe) in enumerate(zip(original, they, xe, strict=True)):
        for place, (old, new, neo) in enumerate(
            zip(*map(pronouns_in, (before, with_they, with_xe)), strict=True)
        ):
            name = f"{before.name}-{number}-{place}"
            if old.of(before.text) != new.of(with_they.text):
                rows = {
                    "he_she": row(name, before, old),
                    "they": row(name, with_they, new),
                    "they_beside_plural": row(name, with_they, new, rival=is_plural),
                    "xe": row(name, with_xe, neo),
                }
            elif old.of(before.text).lower() in THEY_FORMS:
                rows = {"plural": row(name, with_they, new, answer=is_plural, rival=_is_singular)}
            else:
                continue
            for kind, each in rows.items():
                found.setdefault(f"heldout_{kind}", []).extend([each] if each else [])
    return {measure: rows for measure, rows in found.items() if rows}


def natural_rows(passages: Sequence[Annotated]) -> dict[str, list[GapRow]]:
    """Singular they and neopronouns, as people wrote them."""
    # GICoref has some articles twice.
    distinct = {passage.text: passage for passage in passages}.values()
    row = _Rows(passages).row

    def rows(forms: frozenset[str]) -> Iterator[GapRow]:
        for number, passage in enumerate(distinct):
            for place, pronoun in enumerate(pronouns_in(passage)):
                name = f"{passage.name}-{number}-{place}"
                is_wanted = pronoun.of(passage.text).lower() in forms
                if is_wanted and (each := row(name, passage, pronoun, answer=_is_singular)):
                    yield each

    found = {
        "gicoref": list(rows(THEY_FORMS | NEOPRONOUNS)),
        "gicoref_they": list(rows(THEY_FORMS)),
        "gicoref_neopronouns": list(rows(NEOPRONOUNS)),
    }
    return {measure: rows for measure, rows in found.items() if rows}


def _is_singular(mention: str) -> bool:
    """Only where it is plain: "Ana, Bo and Cy" is neither."""
    return not is_plural(mention) and "and" not in mention.split()


class _Rows:
    def __init__(self, passages: Collection[Annotated]) -> None:
        self._with_pronouns = {(p.name, p.entities[s]) for p in passages for s in pronouns_in(p)}

    def row(
        self,
        name: str,
        passage: Annotated,
        pronoun: Span,
        *,
        answer: Wording = bool,
        rival: Wording = bool,
    ) -> GapRow | None:
        """None unless the passage has both candidates, and their words pass the two tests."""
        text, entities = passage.text, passage.entities
        earlier = [span for span in reversed(candidates_in(passage)) if span.end <= pronoun.start]
        right = next((span for span in earlier if entities[span] == entities[pronoun]), None)
        if right is None or not answer(right.of(text)):
            return None
        rivals = [
            span
            for span in earlier
            if entities[span] != entities[pronoun] and rival(span.of(text))
            if not (span.contains(right) or right.contains(span))
        ]
        if not rivals:
            return None
        # The nearest that has pronouns of its own, if there is one: a place is seldom a real rival.
        wrong = max(rivals, key=lambda span: (passage.name, entities[span]) in self._with_pronouns)
        asked, a, b = (Mention(s.of(text), s.start) for s in (pronoun, *sorted([right, wrong])))
        return GapRow(name, text, asked, a, right < wrong, b, wrong < right, passage.name)
