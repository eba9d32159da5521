"""Puts the rules' doubtful decisions to a judge, each as a blank in a few words of the text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from math import exp, log

from augment.blanks import Blank, Judge
from augment.parse import Token
from augment.pronouns import THEY, Case
from augment.rewrite.estimates import CERTAIN, LIKELY, Estimate, Value
from augment.rewrite.inflection import match_case

# "Her" itself would tell nothing, and one person's forms alone would bring in who is meant.
DETERMINERS = ("his", "their", "my")
WITHOUT_NOUN = {Case.OBJECT: ("him", "them", "me"), Case.POSSESSIVE: ("theirs", "mine", "ours")}
# Verbs that stand in for one that the judge has no single token for.
COMMON_VERBS = {"makes": "make", "takes": "take", "gives": "give", "goes": "go", "kills": "kill"}

# In tokens of the parse.
BEFORE, AFTER = 10, 8
BEFORE_SUBJECT, AFTER_VERB, FARTHEST_VERB = 8, 6, 70

# What the rules' own log-odds count for beside the judge's.
RULES_ON_CASE, RULES_ON_VERB = 0.5, 0.75
# A plural subject draws the judge to a plural verb, whoever's it is.
PULL_OF_PLURAL = 1.0


@dataclass(frozen=True, slots=True)
class Claim:
    """That a word is a verb of `subject`, and so must become `form`."""

    subject: Token
    form: str
    chance: float


def judge_case(pronoun: Token, guess: Estimate[Case], judge: Judge) -> Estimate[Case]:
    """Whether "her" or "his" owns what follows."""
    alone = Case.OBJECT if pronoun.lower == "her" else Case.POSSESSIVE
    before, after = _around(pronoun)
    odds = judge(Blank(before, after, DETERMINERS, WITHOUT_NOUN[alone]))
    owns = guess.confidence if guess.value is Case.DETERMINER else 1 - guess.confidence
    return _likelier(Case.DETERMINER, alone, odds + RULES_ON_CASE * _log_odds(owns))


def judge_contraction(clitic: Token, guess: Estimate[str], judge: Judge) -> Estimate[str]:
    """Whether 's stands for "is", or else for "has" or "does"."""
    other = "has" if guess.value == "is" else guess.value
    before, after = _around(clitic)
    odds = judge(Blank(before, after, ("is",), (other,)))
    is_be = guess.confidence if guess.value == "is" else 1 - guess.confidence
    return _likelier("is", other, odds + RULES_ON_VERB * _log_odds(is_be))


def judge_verbs(
    claims: Mapping[Token, Claim], pronouns: Mapping[Token, Case], judge: Judge
) -> dict[Token, Claim]:
    """The claims, each doubtful one with a new chance.

    The judge reads the rules' draft of the rewrite, where only this person is plural. The number
    that it wants in the blank then shows whose verb the word is, or that it is a plural noun.
    """
    draft = {token: match_case(THEY.form(case), token.text) for token, case in pronouns.items()}
    draft |= {verb: claim.form for verb, claim in claims.items() if claim.chance > 0.5}
    return {
        verb: _judge_verb(verb, claim, draft, judge) if _is_open(verb, claim) else claim
        for verb, claim in claims.items()
    }


def _is_open(verb: Token, claim: Claim) -> bool:
    if not 1 < verb.index - claim.subject.index <= FARTHEST_VERB or not verb.text.isalpha():
        return False
    return claim.chance < CERTAIN or verb.tag == "NNS"


def _judge_verb(verb: Token, claim: Claim, draft: Mapping[Token, str], judge: Judge) -> Claim:
    subject = claim.subject
    lead = reversed(_same_sentence(subject.preceding(), BEFORE_SUBJECT))
    between = takewhile(lambda token: token is not verb, subject.following())
    # A later singular verb would only repeat the question.
    rest = takewhile(lambda t: t.tag != "VBZ" and t.lower != "was", _ahead(verb, AFTER_VERB))
    before, after = _spell([*lead, subject, *between], draft), _spell(rest, draft)
    forms = {verb.lower: claim.form.lower()} | COMMON_VERBS
    odds = judge(Blank(before, after, tuple(forms.values()), tuple(forms))) - PULL_OF_PLURAL
    return replace(claim, chance=_chance(odds + RULES_ON_VERB * _log_odds(claim.chance)))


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
    )


def _likelier(first: Value, second: Value, odds: float) -> Estimate[Value]:
    return Estimate(first if odds > 0 else second, _chance(abs(odds)))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - LIKELY), LIKELY)
    return log(chance / (1 - chance))


def _chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))
