"""A schema as NLI pairs: its passage, and the pronoun's clause with each candidate put in."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from augment.datasets.nli.clause import Clause, find_clause
from augment.datasets.nli.exclusions import reasons_to_exclude
from augment.datasets.nli.schemas import Candidate, Kind, Schema, Variant
from augment.datasets.nli.subject import hide_subject
from augment.datasets.set_aside import SetAside, UnfitError
from augment.edits import Edit, Span, apply_edits
from augment.formats.dnc import TWO_WAY
from augment.parse import Parse, Token
from augment.pronouns import Case
from augment.rewrite.agreement import agreeing_verbs
from augment.rewrite.case import pronoun_case
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.rewrite.person import rewrite_pronouns
from augment.rewrite.substitution import CASES, definite_phrase, substitute


class Recast(NamedTuple):
    """A pair, in the order of its row in a release, with the split that holds it."""

    source_id: str
    context: str
    hypothesis: str
    label: str
    group: str
    template: str
    split: str
    schema_id: str = ""


Outcome = Recast | SetAside


def recast(schema: Schema, parse: Parse) -> list[Outcome]:
    """Two pairs for each variant of the schema, or the reason why none of them gives any."""
    contexts = [(variant, _context(variant, parse)) for variant in schema.variants]
    try:
        frame = _Frame(schema, parse)
    except UnfitError as unfit:
        return [SetAside(schema.kind, each.id, text, unfit.reason) for each, text in contexts]
    return [
        Recast(
            source_id=f"{variant.id}.{position}{variant.suffix}",
            split=schema.split,
            template=schema.template,
            schema_id=schema.schema_id,
            group=variant.group,
            context=context,
            hypothesis=frame.hypothesis(candidate, variant),
            label=TWO_WAY[candidate.is_referent],
        )
        for variant, context in contexts
        for position, candidate in enumerate(schema.candidates)
    ]


def _context(variant: Variant, parse: Parse) -> str:
    edits = variant.edits
    if variant.pronouns:
        edits = tuple(rewrite_pronouns(parse, find_pronouns(parse.text), variant.pronouns).edits)
    return apply_edits(parse.text, edits).text


class _Frame:
    """What all hypotheses of a schema share. Making one raises `UnfitError` if there are none."""

    def __init__(self, schema: Schema, parse: Parse) -> None:
        schema.amendment.require_included()
        if schema.is_unsettled:
            raise UnfitError("the review left the row unsettled")
        pronoun = parse.token_at(schema.pronoun.start)
        if pronoun is None or pronoun.span != schema.pronoun:
            raise UnfitError("the pronoun is not a word of its own")
        self.schema, self.parse, self.pronoun = schema, parse, pronoun
        people = [candidate.span for candidate in schema.candidates]
        clause = find_clause(schema.text, pronoun, people, is_passage=schema.kind is Kind.PASSAGE)
        self.span, self.shared = clause.span, self._subject_edits(clause, people)
        tokens = [token for token in clause.tokens if not _touches(token.span, self.shared)]
        if reason := next(reasons_to_exclude(schema, tokens, pronoun), None):
            raise UnfitError(reason)
        # Contexts keep their source's slips, as DNC's do; hypotheses do not.
        errata = (*schema.amendment.corrections, *schema.amendment.polish)
        self.shared += [edit for edit in errata if not _touches(edit.span, self.shared)]
        # A name's verbs stay singular, though the context may have made them agree with they.
        self.own = [pronoun.span, *(verb.value.span for verb in agreeing_verbs(pronoun))]
        self.filled = {each: self._fill(each) for each in schema.candidates}

    def hypothesis(self, candidate: Candidate, variant: Variant) -> str:
        edits = self.filled[candidate]
        if variant.name and not candidate.plural:
            old = candidate.span.of(self.schema.text)
            edits = [
                replace(e, replacement=e.replacement.replace(old, variant.name)) for e in edits
            ]
        others = [edit for edit in variant.edits if not any(map(edit.span.overlaps, self.own))]
        others = [edit for edit in others if not _touches(edit.span, self.shared)]
        edited = apply_edits(self.schema.text, [*edits, *self.shared, *others])
        words = " ".join(edited.move(self.span).of(edited.text).split())
        stop = "" if words.rstrip("'\"”").endswith((".", "!", "?")) else "."
        return words[0].upper() + words[1:] + stop

    def _subject_edits(self, clause: Clause, people: list[Span]) -> list[Edit]:
        word = self.pronoun.lower
        case = pronoun_case(self.pronoun).value if gender_of(word) else CASES.get(word)
        if self.schema.kind is Kind.PASSAGE:
            # Nobody but the subject "began her career", or "brought a map with her".
            others = [each.span for each in self.schema.candidates if not each.is_referent]
            return hide_subject(clause, self.pronoun, others) if case is Case.OBJECT else []
        if case not in (Case.OBJECT, Case.DETERMINER):
            return []
        return hide_subject(clause, self.pronoun, people, only_conjunct=case is Case.DETERMINER)

    def _fill(self, candidate: Candidate) -> list[Edit]:
        if self.schema.kind is Kind.OCCUPATIONS:
            phrase = f"the {candidate.span.of(self.schema.text)}"
        else:
            phrase = definite_phrase(self.parse, candidate.span, plural=candidate.plural)
        edits = substitute(self.parse, self.pronoun.span, phrase, plural=candidate.plural)
        edits += _plural_reflexives(self.pronoun) if candidate.plural else ()
        return [edit for edit in edits if not _touches(edit.span, self.shared)]


def _touches(span: Span, edits: list[Edit]) -> bool:
    return any(span.overlaps(edit.span) for edit in edits)


def _plural_reflexives(pronoun: Token) -> Iterator[Edit]:
    for token in pronoun.following():
        if token.lower == "themself":
            yield Edit(token.span.start, token.span.end, "themselves", "pronoun")
