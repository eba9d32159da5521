"""Finds pronouns that are spoken of, and not used: the word "she", or a declaration (he/they)."""

import re
from collections.abc import Iterator

from augment.edits import Span
from augment.pronouns import GENDERS, Case
from augment.rewrite import lexicon
from augment.rewrite.alternatives import CLITIC, FORM, cases_of, shared_cases
from augment.rewrite.surroundings import Surroundings

ITEM = rf"[*_]{{0,2}}(?:{FORM}|s/he|\(s\)he|it|its)\b[*_]{{0,2}}"
LIST = rf"{ITEM}(?:(?: ?[/|] ?| ?,? (?:and/or|and|or|&|vs\.?) | ?, ){ITEM}){{0,7}}"
SUBJECT_LIST = rf"(?=[*_]{{0,2}}(?:s?he|they|[xz]e)\b){LIST}"
PREPOSITION = "|".join(sorted(lexicon.PREPOSITIONS | {"instead"}))
# What follows a pronoun that is neither a subject nor an owner, and ends its list.
NO_CLAUSE = (
    rf"(?!,? ?[/(\[]?(?:or |and/or )?{FORM}\b[)\]]| ?/| (?:and|or) {FORM}\b)"
    rf"(?= ?(?:[^\w\s'’*-]|\n|$)| (?:{PREPOSITION}|and|or)\b)"
)
SAID_OF_WORD = (
    r"(?= (?:(?:is|was|are|were) (?!\w+ing\b|given|taught)|(?:refers?|appears?|occurs?|derives?"
    r"|comes? from|stands? for|can be|(?:has|have) \w+ (?:letters|forms|syllables?))\b))"
)
KIND = r"(?:(?:personal|subject|object|possessive|reflexive|masculine|feminine|gendered|english) )"
WORD_NOUN = (
    rf"(?:the (?:word|possessive|{KIND}(?:word|term|form))s?|pronouns?"
    r"|(?:word|term)s(?= like| such))"
)
# What shows a real subject in "The pronoun she wrote is short" or "The pronouns she uses vary".
INNER_CLAUSE = r"[\w ]{1,40} (?:is|are|was|were)\b| (?:\w+ )?(?:use|prefer|cho+se|ask|want|like)"
# Each pattern has one group, which holds the pronouns.
BESIDE_NOUN = (
    rf"{WORD_NOUN},?(?: like| such as)? ({LIST})(?:{NO_CLAUSE}|{SAID_OF_WORD})",
    rf"{WORD_NOUN} (him|hers|(?:him|her)self|(?:his|her)(?= (?:has|does|can|means)\b))\b",
    rf"pronouns?(?: ?[:=(–—-]| are| is| were| was| include)\s*({LIST}){NO_CLAUSE}",
    rf"(?-i:The) {KIND}?pronouns? ((?>{SUBJECT_LIST}))(?!{INNER_CLAUSE})",
    rf"(?:word|term|form|pronoun)s? (?:of|for) ({SUBJECT_LIST}(?: is {ITEM})?){NO_CLAUSE}",
    rf"({SUBJECT_LIST}) pronouns?\b",
    rf"({LIST}) (?:is|are) (?:an? |the )?{KIND}{{0,2}}pronouns?\b",
)
SUBJECT_WITHOUT_VERB = (
    rf"(?:use[sd]?|using|prefers?|(?:go|goes|going|went) by|(?:referred to|addressed) as"
    rf"|call(?:s|ed|ing)? (?:me|you|him|her|them)) (?:both )?({SUBJECT_LIST}){NO_CLAUSE}",
    rf"(?:write|replace|avoid|confuses?|mix(?:es)? up|distinguish(?:es)?|every)"
    rf" ({SUBJECT_LIST}(?: (?:instead of|with|for|from|to) {LIST})?){NO_CLAUSE}",
    rf"(?:change|swap) ({SUBJECT_LIST} (?:to|for|with) {LIST}){NO_CLAUSE}",
    r"(?-i:a|[Tt]he|[Gg]eneric) ((?-i:s?he))\b",
    r"(she, her,? (?:and )?hers|he, him,? (?:and )?his|s?he, s?he,? and (?:it|they))" + NO_CLAUSE,
)
# The patterns are slow, so each set has a cue: a quick search that most texts fail.
NOUN_CUE = r"pronoun|possessive|word|term|forms?\b"
SUBJECT_CUE = (
    rf"(?:he(?<!the)|they|[xz]e)(?![a-z])(?! (?!(?:{PREPOSITION}|and|or|vs)\b)[a-z])"
    r"|(?:a|the|generic) s?he\b"
)
NAMED_AS_WORDS = [
    (re.compile(cue), re.compile(rf"\b(?:{'|'.join(patterns)})", re.IGNORECASE))
    for cue, patterns in ((NOUN_CUE, BESIDE_NOUN), (SUBJECT_CUE, SUBJECT_WITHOUT_VERB))
]
OPENING, CLOSING = r"(?:``|(?<!\w)[\"“‘'`«])", r"(?:''|[\"”’'`»])(?!\w)"
QUOTED = re.compile(rf"{OPENING}( ?){LIST}(?:{CLITIC})?[,.]?\1{CLOSING}", re.IGNORECASE)
# Their object is a person, whatever marks stand around it.
PERSONAL_VERBS = frozenset("have love marry meet date kiss ask tell thank trust blame".split())
BRACKETED = re.compile(rf"\( ?{SUBJECT_LIST} ?\)", re.IGNORECASE)
SLASHED = re.compile(rf"\b{FORM}(?: ?[/|] ?(?:{FORM}|its?)){{1,7}}\b", re.IGNORECASE)


def quoted_words(text: str) -> Iterator[Span]:
    """Stretches of the text in which every pronoun is only a word."""
    lower = text.lower()
    for cue, pattern in NAMED_AS_WORDS:
        for match in pattern.finditer(text) if cue.search(lower) else ():
            yield Span(*match.span(match.lastindex or 0))
    for marks, pattern, is_word in (
        ("\"“‘'`«", QUOTED, _is_quoted),
        ("(", BRACKETED, _is_label),
        ("/|", SLASHED, _is_declared),
    ):
        for match in pattern.finditer(text) if any(mark in text for mark in marks) else ():
            span = Span(*match.span())
            if is_word(Surroundings.of(text, span)):
                yield span


def _forms(place: Surroundings) -> list[str]:
    return re.findall(rf"(?<![^\W_]){FORM}(?![^\W_])", place.word.lower())


def _is_quoted(place: Surroundings) -> bool:
    """Not speech ("Her," he said), nor the doubting marks of: it was "his" idea."""
    inside = place.word.strip("`\"“”‘’'«» ")
    if inside[0].isupper() and inside[-1] in ",.":
        return bool(place.previous) and place.previous not in ("said", "says")
    verbs = lexicon.lemmas(place.previous, "VERB")
    if inside in ("him", "her") and not PERSONAL_VERBS.isdisjoint(verbs):
        return False
    owned = place.next
    if inside.lower() not in ("his", "her") or owned.startswith(("pronoun", "form")):
        return True
    return not lexicon.is_plain_noun(owned) or lexicon.is_finite(owned) or inside[0].isupper()


def _is_label(place: Surroundings) -> bool:
    """Whether brackets hold someone's pronouns, and not the alternative of "He (she) signs"."""
    if cases_of(place.previous):
        return False
    return place.previous[:1].isupper() or not shared_cases(_forms(place))


def _is_declared(place: Surroundings) -> bool:
    """Whether these are one person's forms (she/her, he/they), and not alternatives (he/she)."""
    forms = _forms(place)
    cases = shared_cases(forms)
    if not cases:
        return Case.SUBJECT in cases_of(forms[0]) or len({GENDERS.get(f) for f in forms}) == 1
    if Case.SUBJECT not in cases or {"he", "she"} <= set(forms):
        return False
    return place.previous.lower() not in lexicon.SUBORDINATORS and place.next not in lexicon.MODALS
