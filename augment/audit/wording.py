"""Faults of grammar around they that the words alone prove.

Right data must pass, so each pattern is one that English does not allow. A fault that only a parse
could show, such as a verb far from its subject, is not looked for.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from augment.audit.findings import Kind
from augment.edits import Span
from augment.rewrite.lexicon import ADVERBS, AUXILIARIES, SUBJECT_PRONOUNS, SUBORDINATORS


def _any_of(words: str | frozenset[str]) -> str:
    return rf"(?:{'|'.join(sorted(words.split() if isinstance(words, str) else words))})\b"


def _after(phrases: Iterable[str]) -> str:
    return "(?:" + "|".join(rf"(?<=\b{phrase} )" for phrase in phrases) + ")"


FORM_OF_THEY = re.compile(r"[Tt]he(?<!\w...)(?:y|irs?|m)\b")
# The word is talked about, not used: "singular they", "they/them", "the pronouns they and their".
TALKED_ABOUT = re.compile(
    _after(["[Ss]ingular", "pronoun", "pronouns", "word"])
    + rf"|{_after(['they and', 'they or', 'them and', 'them or'])}\w+\b(?! \w)"
    + r"|(?<=/)|\w+(?:/| pronouns?\b)"
)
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
NEW_CLAUSE = _any_of(AUXILIARIES | SUBORDINATORS | SUBJECT_PRONOUNS | {"as", "it", "and", "but"})
SAME_CLAUSE = rf"(?:(?!{NEW_CLAUSE}|\w+ed\b)[\w'-]{{1,30}} ){{0,8}}"
DETERMINER = _any_of("the an some any this these those my your our their another") + r"(?!-)"
NOT_OWNED = _any_of("to with for from into that because if when where how what why whether")
PLACE = _any_of("in on at as of about by after before over through up out off")
# Nouns that need a determiner. The first kind cannot be verbs either.
ONLY_NOUN = _any_of(
    "wife husband son daughter brother sister uncle aunt cousin niece nephew grandmother "
    "boyfriend girlfriend colleague role hometown tenure portrayal autobiography"
)
RANK = _any_of("own first second third last older younger elder eldest former late new best")
ONE_OWNED = rf"(?:{RANK} )?(?:{ONLY_NOUN}|{_any_of('mother father friend career debut')})"
CLAUSE_OPENERS = "because although whereas when whenever where while if unless".split()
FINITE = _any_of("is are was were has have had does did would could should") + "(?!-)"
# After these, a second clause can follow with no "that": "They said Kim won and was happy".
REPORTING = (
    "(?:sa(?:y|id)|think|thought|kn[eo]w|fe(?:el|lt)|f(?:i|ou)nd|hear|see|saw|t(?:ell|old)|believ|"
    "claim|hop|fear|reali[sz]|learn|discover|insist|admit|suspect|assum|suppos|guess|reckon|wish|"
    "stat|report|reveal|note|agree|decid|mean|sw[eo]|argu|suggest|confirm|announc|show|doubt)"
)
INVERTED = [
    f"{opening}{verb}{negation}".capitalize()
    for opening in ("", "why ", "where ", "when ", "how ", "what ", "who ")
    for verb in ("is", "was", "has", "does")
    for negation in ("", "n['’]t")
]
BEFORE_OBJECT = "to with by from at of".split()
PREPOSITIONS = [*BEFORE_OBJECT, *"in on for about after before during since as".split()]

# Each is matched at the start of a form of they.
PATTERNS = {
    Kind.VERB_AGREEMENT: (
        # Not "a cousin older than they is the heir".
        rf"(?<!than )(?<!such as ){THEY} {ADVERB}{SINGULAR_VERB}",
        rf"{THEY} ?['’]s\b",
        # Not "Kim admits that they are wrong and is forgiven".
        rf"(?:They|(?<=, )they) {ADVERB}(?:{FINITE} {ADVERB})?+(?!{REPORTING})[a-z]+ {SAME_CLAUSE}"
        rf"(?:and|but) {ADVERB}{SINGULAR_AUXILIARY}",
        rf"(?=they\b[^.!?]{{0,200}}\?){_after(INVERTED)}they",
    ),
    Kind.PRONOUN_CASE: (
        rf"[Tt]heir (?:{DETERMINER}|a (?!cappella|priori|la\b)|{NOT_OWNED}(?! ?-))",
        rf"[Tt]heir {PLACE} (?:{DETERMINER}|a\b)(?! (?:field|air|road|job|court|top)\b)",
        rf"[Tt]heir (?:{FINITE}|(?:and|but) [a-z]+ed\b)",
        r"their ?(?:[.;!?](?![.\w])|, (?:and|but|the|an?|he|she|they|it|which)\b)",
        rf"(?<!of )[Tt]heirs (?:own\b|{ONE_OWNED})",
        rf"{_after([*PREPOSITIONS, *CLAUSE_OPENERS, 'that'])}them {ONE_OWNED}",
        rf"(?<!of ){_after(PREPOSITIONS)}them own\b",
        rf"{_after(CLAUSE_OPENERS)}them\b",
        r"(?:^|(?<=[.!?] ))Them (?!and\b|[a-z]+ing\b)[a-z]+",
        rf"{_after(BEFORE_OBJECT)}they(?= ?[.,;!?]| (?:the|a|an|to|in|for)\b)",
        rf"{THEY} {ONLY_NOUN}(?!-| ?play)",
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


def first_faults(text: str) -> dict[Kind, Span]:
    """Where each kind of fault first stands."""
    return {finding.kind: finding.span for finding in reversed(wording_faults(text))}


def wording_faults(text: str) -> list[Finding]:
    return [
        Finding(kind, Span(*found.span()))
        for pronoun in FORM_OF_THEY.finditer(text)
        if not TALKED_ABOUT.match(text, pronoun.start())
        for kind, pattern in COMPILED.items()
        if (found := pattern.match(text, pronoun.start()))
    ]
