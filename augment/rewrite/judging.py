"""Puts the rules' doubtful decisions to a judge, each as a blank in a few words of the text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from math import exp, log

from augment.blanks import Blank, Judge
from augment.parse import Token
from augment.pronouns import THEY, Case
from augment.rewrite.clauses import (
    clause_head,
    finite_verb,
    first_conjunct,
    is_singular,
    own_subject,
)
from augment.rewrite.estimates import CERTAIN, LIKELY, PROBABLE, Estimate, Value
from augment.rewrite.inflection import match_case, plural_verb
from augment.rewrite.stray_verbs import FARTHEST_VERB, stray_verbs

# "Her" itself would tell nothing, and one person's forms alone would bring in who is meant.
DETERMINERS = ("his", "their", "my")
WITHOUT_NOUN = {Case.OBJECT: ("him", "them", "me"), Case.POSSESSIVE: ("theirs", "mine", "ours")}
# Verbs that stand in for one that the judge has no single token for.
COMMON_VERBS = {"makes": "make", "takes": "take", "gives": "give", "goes": "go", "kills": "kill"}

# In tokens of the parse.
BEFORE, AFTER = 10, 8
BEFORE_SUBJECT, AFTER_VERB = 8, 6
BEFORE_INNER_SUBJECT = 24

# What the rules' own log-odds count for beside the judge's.
RULES_WEIGHT = 0.5
# Log-odds of a verb's plural form: those in the draft at which the source is read too, and the
# usual ones there. The weight is from a logistic fit to 198 doubtful verbs.
CLOSE_CALL = (-3, 5)
USUAL_IN_SOURCE = -5
SOURCE_WEIGHT = 0.5
# The judge is surer of verbs than its errors allow.
TRUST_ON_VERBS = 0.75
# Where one clause is inside another, the judge favours the inner subject by these log-odds. Fits
# to 139 verbs with ours inside, and to 170 with ours outside, both gave this.
NEARNESS = 1.9
# With ours inside, the mirror image is read in place of the source.
CLOSE_CALL_INSIDE = (-2, 7)
MIRROR_WEIGHT = 0.5


@dataclass(frozen=True, slots=True)
class Claim:
    """That a word is a verb of `subject`, and so must become `form`."""

    subject: Token
    form: str
    chance: float
    rival: Token | None = None
    """The verb of a clause around the subject's, or inside it, that the word may go with."""


def judge_case(pronoun: Token, guess: Estimate[Case], judge: Judge) -> Estimate[Case]:
    """Whether "her" or "his" owns what follows."""
    alone = Case.OBJECT if pronoun.lower == "her" else Case.POSSESSIVE
    before, after = _around(pronoun)
    odds = judge(Blank(before, after, DETERMINERS, WITHOUT_NOUN[alone]))
    owns = guess.confidence if guess.value is Case.DETERMINER else 1 - guess.confidence
    return _likelier(Case.DETERMINER, alone, odds + RULES_WEIGHT * _log_odds(owns))


def judge_contraction(clitic: Token, guess: Estimate[str], judge: Judge) -> Estimate[str]:
    """Whether 's stands for "is", or else for "has" or "does"."""
    other = "has" if guess.value == "is" else guess.value
    before, after = _around(clitic)
    odds = judge(Blank(before, after, ("is",), (other,)))
    is_be = guess.confidence if guess.value == "is" else 1 - guess.confidence
    return _likelier("is", other, odds + RULES_WEIGHT * _log_odds(is_be))


def judge_verbs(
    claims: Mapping[Token, Claim], pronouns: Mapping[Token, Case], judge: Judge
) -> dict[Token, Claim]:
    """The claims, each doubtful one with a new chance, and any that the rules missed."""
    subjects = {token: None for token, case in pronouns.items() if case is Case.SUBJECT}
    judged = {
        verb: Claim(subject, form, 1 - PROBABLE)
        for subject in subjects
        for verb in stray_verbs(subject, subjects)
        if (form := plural_verb(verb))
    } | dict(claims)
    draft = {token: match_case(THEY.form(case), token.text) for token, case in pronouns.items()}
    overruled: set[Token] = set()  # the rules built on a verb that was not these subjects'
    for verb, claim in sorted(judged.items(), key=lambda item: item[0].index):
        is_sure = claim.chance == CERTAIN and verb.tag != "NNS" and claim.subject not in overruled
        in_reach = 1 < verb.index - claim.subject.index <= FARTHEST_VERB
        if claim.chance and not is_sure and in_reach and verb.text.isalpha():
            judged[verb] = replace(claim, chance=_chance_of_verb(verb, judged, draft, judge))
        if judged[verb].chance > 0.5:
            draft[verb] = claim.form
        elif claim.chance > 0.5:
            overruled.add(claim.subject)
    return judged


def _chance_of_verb(
    verb: Token, claims: Mapping[Token, Claim], draft: Mapping[Token, str], judge: Judge
) -> float:
    """The judge reads the `draft` of the rewrite so far, where only this person is plural.

    Their verb then turns plural. A noun, or another's verb, is as likely to be in the source.
    """
    claim = claims[verb]
    subject = claim.subject
    outer = claim.rival if claim.rival and claim.rival.index < subject.index else None
    reach = BEFORE_INNER_SUBJECT if outer else BEFORE_SUBJECT
    lead = reversed(_same_sentence(subject.preceding(), reach))
    before = [*lead, subject, *takewhile(lambda token: token is not verb, subject.following())]
    # A later singular verb would only repeat the question.
    ahead = _ahead(verb, AFTER_VERB)
    after = list(
        takewhile(lambda t: not (t in claims or t.tag == "VBZ" or t.lower == "was"), ahead)
    )
    forms = {verb.lower: claim.form.lower()} | COMMON_VERBS

    def odds_of_plural(words: Mapping[Token, str]) -> float:
        sides = _spell(before, words), _spell(after, words)
        return judge(Blank(*sides, tuple(forms.values()), tuple(forms)))

    in_draft = odds_of_plural(draft)
    rules = RULES_WEIGHT * _log_odds(claim.chance)
    mirror = _mirror(outer, before) if outer else {}
    if mirror and CLOSE_CALL_INSIDE[0] < in_draft < CLOSE_CALL_INSIDE[1]:
        odds = MIRROR_WEIGHT * (in_draft - odds_of_plural(mirror)) - NEARNESS
        return _chance(odds + TRUST_ON_VERBS * rules)
    is_close = not mirror and CLOSE_CALL[0] < in_draft < CLOSE_CALL[1]
    in_source = odds_of_plural({}) if is_close else USUAL_IN_SOURCE
    odds = in_draft - SOURCE_WEIGHT * (in_source - USUAL_IN_SOURCE)
    if claim.rival and not outer:
        odds += NEARNESS
    return _chance(TRUST_ON_VERBS * (odds + rules))


def _mirror(outer: Token, words: list[Token]) -> dict[Token, str]:
    """Forms that make the enclosing clause plural in place of ours; none if its subject is unfit.

    "Kim says that they sing and" becomes "They say that she sings and".
    """
    first = first_conjunct(outer)
    subject = own_subject(first)
    if subject not in words or subject.index > first.index or subject.tag in ("WP", "WDT"):
        return {}
    phrase = [token for token in subject.subtree() if token.index < first.index]
    opens = phrase[0] is words[0] and phrase[0].text[0].isupper()
    forms = dict.fromkeys(phrase, "") | {subject: "They" if opens else "they"}
    conjuncts = (verb for verb in clause_head(first).dependents("conj") if not own_subject(verb))
    for verb in (first, outer, *filter(None, map(finite_verb, conjuncts))):
        if verb in words and is_singular(verb) and (plural := plural_verb(verb)):
            forms[verb] = plural
    return forms


def _around(token: Token) -> tuple[str, str]:
    before = reversed(_same_sentence(token.preceding(), BEFORE))
    return _spell(before, {}), _spell(_ahead(token, AFTER), {})


def _same_sentence(tokens: Iterable[Token], most: int) -> list[Token]:
    return list(takewhile(lambda token: token.tag != ".", islice(tokens, most)))


def _ahead(token: Token, most: int) -> list[Token]:
    """The next tokens, with the full stop if they reach it."""
    return list(
        islice(token.following(), min(most, len(_same_sentence(token.following(), most)) + 1))
    )


def _spell(tokens: Iterable[Token], forms: Mapping[Token, str]) -> str:
    """The tokens with one space wherever the text has any, so that wrapping changes no answer."""
    return "".join(
        " " * (token.previous is not None and token.previous.span.end < token.span.start)
        + forms.get(token, token.text)
        for token in tokens
        if forms.get(token) != ""
    )


def _likelier(first: Value, second: Value, odds: float) -> Estimate[Value]:
    return Estimate(first if odds > 0 else second, _chance(abs(odds)))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - LIKELY), LIKELY)
    return log(chance / (1 - chance))


def _chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))
