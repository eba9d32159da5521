"""Turns one person's chain of pronouns into edits: the pronouns, and the verbs that agree."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import prod

from augment.blanks import Judge
from augment.edits import Edit, Span
from augment.parse import Parse, Token
from augment.pronouns import THEY, Case, PronounSet, Target
from augment.rewrite.agreement import possible_verbs
from augment.rewrite.alternatives import find_alternatives
from augment.rewrite.case import case_is_open, case_of
from augment.rewrite.contractions import contracted_verb
from augment.rewrite.estimates import CERTAIN, DOUBTFUL, Estimate
from augment.rewrite.fusing import fuse_pronouns
from augment.rewrite.homographs import uses_he_as_noun
from augment.rewrite.inflection import match_case, plural_contraction, plural_verb, singular_verb
from augment.rewrite.judging import Claim, judge_case, judge_contraction, judge_verbs

NEARLY = 0.25


@dataclass(frozen=True, slots=True)
class Proposal:
    edits: tuple[Edit, ...]
    confidence: float
    """The chance that every choice of grammar is right."""
    cases: Mapping[Span, Case]
    confidences: Mapping[Edit, float]
    """For each edit, the chance that its own choice of grammar is right."""
    doubtful: Mapping[Edit, float]
    """Edits to verbs that were nearly made, each with the chance that it was needed."""


def rewrite_pronouns(
    parse: Parse, pronouns: Iterable[Span], to: Target, judge: Judge | None = None
) -> Proposal:
    """Edits that put these he or she forms in another set. "His or her" becomes one word.

    The `judge` is asked only where the rules are in doubt. A swap changes each pronoun by
    itself, so leave out those of `fixed_phrases`.
    """
    spans = set(pronouns)
    alternatives = find_alternatives(parse.text, spans, to) if isinstance(to, PronounSet) else ()
    groups = {group.span: group for group in alternatives}
    spans.difference_update(*(group.members for group in groups.values()))
    parse = fuse_pronouns(parse, {span: group.read_as for span, group in groups.items()})
    chances: dict[Edit, float] = {}
    cases: dict[Span, Case] = {}
    guesses: dict[Token, Case] = {}
    he_is_ambiguous = uses_he_as_noun(parse.text)
    for span in sorted([*spans, *groups]):
        token = parse.token_at(span.end - 1)
        if token is None:
            raise ValueError(f"no token holds the pronoun at {span.start}")
        group = groups.get(span)
        case = Estimate(group.case) if group else _case(span.of(parse.text).lower(), span, token)
        guesses[token] = case.value
        if judge and not group and span == token.span and case_is_open(token, case):
            case = judge_case(token, case, judge)
        if he_is_ambiguous and span.of(parse.text) == "He":
            case = Estimate(case.value, DOUBTFUL)
        members = group.members if group else (span,)
        cases |= dict.fromkeys(members, case.value)
        old = members[0].of(parse.text)
        form = match_case(to.replacing(old).form(case.value), old)
        if group and parse.text[span.end : span.end + 1].isalpha():
            form += " "  # the dash of "his—or her—own" also parted two words
        chances[Edit(span.start, span.end, form, "pronoun")] = case.confidence
    if isinstance(to, PronounSet):
        chances.update(_verb_edits(guesses, to, judge))
    confidence = prod(max(chance, 1 - chance) for chance in chances.values())
    changes = {e: chance for e, chance in chances.items() if e.replacement != e.span.of(parse.text)}
    made = {edit: chance for edit, chance in changes.items() if chance > 0.5}
    doubtful = {edit: chance for edit, chance in changes.items() if NEARLY <= chance <= 0.5}
    return Proposal(tuple(sorted(made)), confidence, cases, made, doubtful)


def _verb_edits(
    pronouns: Mapping[Token, Case], to: PronounSet, judge: Judge | None
) -> Iterator[tuple[Edit, float]]:
    """The verbs that may have to change, each with the chance that it does."""
    inflect = plural_verb if to.plural_verbs else singular_verb
    claims: dict[Token, Claim] = {}
    # After "he, she or they" the verbs are plural already.
    subjects = {
        token: None
        for token, case in pronouns.items()
        if case is Case.SUBJECT and (to.plural_verbs or token.lower == THEY.subject)
    }
    for subject in subjects:
        for verb in possible_verbs(subject, subjects):
            token = verb.value
            is_best = token not in claims or verb.confidence >= claims[token].chance
            if is_best and token not in pronouns and (form := inflect(token)):
                claims[token] = Claim(subject, form, verb.confidence, verb.rival)
    if judge and to.plural_verbs:
        claims = judge_verbs(claims, pronouns, judge)
    for token, claim in claims.items():
        form, chance = claim.form, claim.chance
        if token.lower in ("'s", "s"):
            meaning = contracted_verb(token)
            if judge and meaning.confidence < CERTAIN:
                meaning = judge_contraction(token, meaning, judge)
            form, chance = plural_contraction(token, meaning.value), chance * meaning.confidence
        yield Edit(token.span.start, token.span.end, form, "verb"), chance


def _case(pronoun: str, span: Span, token: Token) -> Estimate[Case]:
    if pronoun in ("her", "his") and token.span.end > span.end:
        # The tokenizer left punctuation on it, so nothing that it could own follows directly.
        return Estimate(Case.OBJECT if pronoun == "her" else Case.POSSESSIVE, DOUBTFUL)
    return case_of(pronoun, token)
