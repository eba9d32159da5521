"""A schema as NLI pairs: its passage, and the pronoun's clause with each candidate put in."""

from collections.abc import Iterator
from dataclasses import dataclass

from augment.datasets.nli.clause import SetAside, find_clause
from augment.datasets.nli.doubts import doubts
from augment.datasets.nli.schemas import Candidate, Schema
from augment.datasets.winonb.proofreading import mend_grammar
from augment.edits import Edit, Span, apply_edits
from augment.formats.dnc import TWO_WAY
from augment.parse import Parse, Token
from augment.rewrite.agreement import agreeing_verbs
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.person import rewrite_pronouns
from augment.rewrite.substitution import definite_phrase, substitute

# The names that the published recast has in `corpus-sent-id`.
SENTENCE_ID_GENDERS = {"he": "male", "she": "female", "they": "neutral"}


@dataclass(frozen=True, slots=True)
class Recast:
    sentence_id: str
    split: str
    template: str
    group: str
    context: str
    hypothesis: str
    label: str


@dataclass(frozen=True, slots=True)
class Rejected:
    id: str
    text: str
    reason: str


def recast(schema: Schema, parse: Parse) -> list[Recast] | Rejected:
    try:
        hypotheses = _hypotheses(schema, parse)
    except SetAside as reason:
        return Rejected(schema.id, apply_edits(schema.text, schema.edits).text, str(reason))
    return [
        Recast(
            *(f"{schema.id}.{position}{suffix}", schema.split, schema.template, group),
            *(context, hypotheses[position], TWO_WAY[candidate.is_referent]),
        )
        for group, suffix, context in _contexts(schema, parse)
        for position, candidate in enumerate(schema.candidates)
    ]


def _contexts(schema: Schema, parse: Parse) -> Iterator[tuple[str, str, str]]:
    if not schema.pronoun_sets:
        yield schema.group, "", apply_edits(schema.text, schema.edits).text
    for pronouns in schema.pronoun_sets:
        edits = rewrite_pronouns(parse, find_pronouns(schema.text), pronouns).edits
        suffix = f".{SENTENCE_ID_GENDERS[pronouns.subject]}"
        yield pronouns.subject, suffix, apply_edits(schema.text, edits).text


def _hypotheses(schema: Schema, parse: Parse) -> list[str]:
    pronoun = parse.token_at(schema.pronoun.start)
    if pronoun is None:
        raise SetAside("the pronoun is not a word of its own")
    clause = find_clause(schema.text, pronoun, [each.span for each in schema.candidates])
    if reason := next(doubts(schema, parse, clause, pronoun), None):
        raise SetAside(reason)
    return [_hypothesis(schema, parse, clause, pronoun, each) for each in schema.candidates]


def _hypothesis(
    schema: Schema, parse: Parse, clause: Span, pronoun: Token, candidate: Candidate
) -> str:
    if candidate.common_noun:
        phrase = f"the {candidate.span.of(schema.text)}"
    else:
        phrase = definite_phrase(parse, candidate.span, plural=candidate.plural)
    edits = substitute(parse, schema.pronoun, phrase, plural=candidate.plural)
    edits += _reflexives(pronoun, plural=candidate.plural)
    # The person's other pronouns read as they do in the context, but a name's verbs stay singular.
    own = [schema.pronoun, *(verb.value.span for verb in agreeing_verbs(pronoun))]
    # Winogender's contexts keep their slips ("aiport"), as DNC's do; its hypotheses do not.
    others = mend_grammar(parse) if schema.pronoun_sets else schema.edits
    edits += (edit for edit in others if not any(map(edit.span.overlaps, own)))
    edited = apply_edits(schema.text, edits)
    words = " ".join(edited.move(clause).of(edited.text).split())
    stop = "" if words.rstrip("'\"”").endswith((".", "!", "?")) else "."
    return words[0].upper() + words[1:] + stop


def _reflexives(pronoun: Token, *, plural: bool) -> Iterator[Edit]:
    """After a group, "themself" is "themselves"."""
    for token in pronoun.following() if plural else ():
        if token.lower == "themself":
            yield Edit(token.span.start, token.span.end, "themselves", "pronoun")
