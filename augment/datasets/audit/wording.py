"""Faults of grammar around they that the words alone prove.

Right data must pass, so each pattern is one that English does not allow. A fault that only a parse
could show, such as a verb far from its subject, is not looked for.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from augment.datasets.audit.findings import Kind
from augment.edits import Span
from augment.rewrite.lexicon import ADVERBS, AUXILIARIES, SUBORDINATORS


def _any_of(words: str | frozenset[str]) -> str:
    return rf"(?:{'|'.join(sorted(words.split() if isinstance(words, str) else words))})\b"


def _after(phrases: Iterable[str]) -> str:
    return "(?:" + "|".join(rf"(?<=\b{phrase} )" for phrase in phrases) + ")"


FORM_OF_THEY = re.compile(r"[Tt]he(?<!\w...)(?:y|irs?|m)\b")
THEY = "[Tt]hey"
# Words in -s that can follow a subject and are not verbs.
NOT_VERBS = _any_of(
    "always sometimes oftentimes perhaps thus afterwards besides nowadays themselves as its his "
    "this us plus versus towards upstairs downstairs overseas anyways whereas guys"
)
ADVERB = rf"(?:(?:{_any_of(ADVERBS)}|{NOT_VERBS}|[a-z]{{2,20}}ly) ){{0,3}}"
SINGULAR_AUXILIARY = r"(?:is|was|has|does)(?:n['’]t)?\b"
SINGULAR_VERB = (
    rf"(?:{SINGULAR_AUXILIARY}|(?!{NOT_VERBS})(?:[a-z]{{2,5}}-)?[a-z]{{1,20}}[a-rtv-z]s\b(?![-'’]))"
)
SAME_CLAUSE = rf"(?:(?!{_any_of(AUXILIARIES | SUBORDINATORS)}|\w+ed\b)[\w'-]{{1,30}} ){{0,8}}"
DETERMINER = _any_of("the an some any this these those my your our their another") + r"(?!-)"
NOT_OWNED = _any_of("to with for from into that because if when where how what why whether")
PLACE = _any_of("in on at as of about by after before over through up out off")
ONE_OWNED = _any_of("own first mother father wife husband son daughter brother sister career life")
INVERTED = [
    f"{opening}{verb}{negation}".capitalize()
    for opening in ("", "why ", "where ", "when ", "how ", "what ", "who ")
    for verb in ("is", "was", "has", "does")
    for negation in ("", "n['’]t")
]
BEFORE_OBJECT = "to with by from at of".split()

# Each is matched at the start of a form of they.
PATTERNS = {
    Kind.VERB_AGREEMENT: (
        # Not "a cousin older than they is the heir".
        rf"(?<!than )(?<!such as ){THEY} {ADVERB}{SINGULAR_VERB}",
        rf"{THEY} ?['’]s\b",
        # Not "Kim admits that they are wrong and is forgiven".
        rf"(?:They|(?<=, )they) (?:are|were|have) (?:\w+ed )?{SAME_CLAUSE}"
        rf"(?:and|but) {ADVERB}{SINGULAR_AUXILIARY}",
        rf"(?=they\b[^.!?]{{0,200}}\?){_after(INVERTED)}they",
    ),
    Kind.PRONOUN_CASE: (
        rf"[Tt]heir (?:{DETERMINER}|a (?!cappella|priori|la\b)|{NOT_OWNED}(?! ?-))",
        rf"[Tt]heir {PLACE} (?:{DETERMINER}|a\b)(?! (?:field|air|road|job|court|top)\b)",
        r"their ?[.;!?](?![.\w])",
        rf"(?<!of )[Tt]heirs {ONE_OWNED}",
        rf"{_after([*BEFORE_OBJECT, 'in', 'on', 'for'])}them (?!first){ONE_OWNED}",
        r"(?:^|(?<=[.!?] ))Them (?!and\b|[a-z]+ing\b)[a-z]+",
        rf"{_after(BEFORE_OBJECT)}they(?= ?[.,;!?]| (?:the|a|an|to|in|for)\b)",
    ),
    Kind.LEFTOVER_PRONOUN: (
        rf"{THEY} {ADVERB}(?:{_any_of(AUXILIARIES)} )?(?:[a-z]+ )?"
        r"(?:himself|herself|(?:his|her) own)\b",
    ),
}
COMPILED = {kind: re.compile("|".join(patterns)) for kind, patterns in PATTERNS.items()}


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    span: Span


def wording_faults(text: str) -> list[Finding]:
    return [
        Finding(kind, Span(*found.span()))
        for pronoun in FORM_OF_THEY.finditer(text)
        for kind, pattern in COMPILED.items()
        if (found := pattern.match(text, pronoun.start()))
    ]
