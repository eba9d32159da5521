"""Turns one person's chain of pronouns into edits: the pronouns, and the verbs that agree."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from augment.edits import Edit, Span
from augment.parse import Parse, Token
from augment.pronouns import HE, SHE, Case, Gender, PronounSet
from augment.rewrite.agreement import possible_verbs
from augment.rewrite.case import case_of
from augment.rewrite.contractions import contracted_verb
from augment.rewrite.estimates import DOUBTFUL, Estimate
from augment.rewrite.inflection import match_case, plural_verb
from augment.rewrite.mentions import gender_of

ALTERNATIVE = re.compile(r"-? or |\s?/\s?|-or-", re.IGNORECASE)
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


def rewrite_pronouns(parse: Parse, pronouns: Iterable[Span], to: PronounSet) -> Proposal:
    """Edits that put these he or she forms in another set. "His or her" becomes one word."""
    chances: dict[Edit, float] = {}
    cases: dict[Span, Case] = {}
    confidence = 1.0

    def propose(span: Span, replacement: str, reason: str, chance: float) -> None:
        if replacement != span.of(parse.text):
            edit = Edit(span.start, span.end, replacement, reason)
            chances[edit] = max(chance, chances.get(edit, 0))

    for first, last in _pair_alternatives(parse.text, sorted(set(pronouns))):
        token = parse.token_at(last.end - 1)
        if token is None:
            raise ValueError(f"no token holds the pronoun at {last.start}")
        case = _case(parse.text, first, last, token)
        confidence *= case.confidence
        cases[first] = cases[last] = case.value
        form = match_case(to.form(case.value), first.of(parse.text))
        propose(Span(first.start, last.end), form, "pronoun", case.confidence)
        if case.value is Case.SUBJECT and to.plural_verbs:
            for verb, plural, chance in _plural_verbs(token, parse.token_at(first.start) or token):
                confidence *= max(chance, 1 - chance)
                if verb.span.start not in range(first.start, last.end):
                    propose(verb.span, plural, "verb", chance)
    made = {edit: chance for edit, chance in chances.items() if chance > 0.5}
    doubtful = {edit: chance for edit, chance in chances.items() if NEARLY <= chance <= 0.5}
    return Proposal(tuple(sorted(made)), confidence, cases, made, doubtful)


def _plural_verbs(subject: Token, first: Token) -> Iterator[tuple[Token, str, float]]:
    verbs = possible_verbs(subject)
    if first is not subject:
        verbs += possible_verbs(first, conjoined=False)  # "does he or she know?"
    for verb in verbs:
        if plural := plural_verb(verb.value):
            chance = verb.confidence
            if verb.value.lower in ("'s", "s"):
                chance *= contracted_verb(verb.value).confidence
            yield verb.value, plural, chance


def _possible_cases(pronoun: str) -> set[Case]:
    pronouns = SHE if gender_of(pronoun) is Gender.FEMININE else HE
    return {case for case in Case if pronouns.form(case) == pronoun.lower()}


def _pair_alternatives(text: str, pronouns: list[Span]) -> list[tuple[Span, Span]]:
    """Each pronoun as a (first, last) pair, which differ in "he or she" and "him/herself"."""
    pairs: list[tuple[Span, Span]] = []
    for span in pronouns:
        if pairs and pairs[-1][0] == pairs[-1][1] and _are_alternatives(text, pairs[-1][0], span):
            pairs[-1] = pairs[-1][0], span
        else:
            pairs.append((span, span))
    return pairs


def _are_alternatives(text: str, first: Span, last: Span) -> bool:
    one, other = first.of(text).lower(), last.of(text).lower()
    if gender_of(one) is gender_of(other) or not ALTERNATIVE.fullmatch(text, first.end, last.start):
        return False
    shortened = other.endswith("self") and one in ("him", "her", "his")
    return shortened or bool(_possible_cases(one) & _possible_cases(other))


def _case(text: str, first: Span, last: Span, token: Token) -> Estimate[Case]:
    pronoun = last.of(text).lower()
    if first != last:
        shared = _possible_cases(first.of(text)) & _possible_cases(pronoun)
        return Estimate(shared.pop() if shared else Case.REFLEXIVE)
    if pronoun in ("her", "his") and token.span.end > last.end:
        # The tokenizer left punctuation on it, so nothing that it could own follows directly.
        return Estimate(Case.OBJECT if pronoun == "her" else Case.POSSESSIVE, DOUBTFUL)
    return case_of(pronoun, token)
