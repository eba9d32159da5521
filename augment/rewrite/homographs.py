"""Nouns that are spelled like pronouns: the surname He, the symbol of helium, and acronyms.

A noun gives itself away by standing where no pronoun can: after "the" or "of", or before another
noun. Once a text has shown one, its other uses are read the same way.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from augment.edits import Span
from augment.rewrite import lexicon
from augment.rewrite.lexicon import is_finite, is_known, is_only_noun, is_plain_noun, lemmas
from augment.rewrite.surroundings import WORD, Surroundings

ARTICLES = frozenset("a an the its our their my your each every".split())
# The others can also open a clause: "for He is good".
TAKE_OBJECTS = lexicon.PREPOSITIONS - frozenset(
    "after as before besides down except for off out over since till unless until up".split()
)
INVERTING = lexicon.AUXILIARIES | lexicon.MODALS | {"said", "says", "saith", "hath", "doth"}
FUNCTION_WORDS = INVERTING | lexicon.CLOSED_CLASSES
DEITIES = frozenset("god lord jesus christ allah father spirit".split())

HONORIFIC = re.compile(
    r"(?<!\b[Tt]he )(?<!\b[Mm]y )(?<!\ba )\b(?:(?:Dr|Mrs?|M[sx]|Prof)\.?|Professor|Doctor|Miss"
    r"|Madame?|President|Minister|Premier|General|Judge|Director|Ambassador|Senator|Mayor|Governor"
    r"|Secretary|Chairman|Captain|Colonel|Officer|Coach|Aunt|Uncle|surname|surnamed) $"
)
YEAR = r"(?:1[89]|20)\d\d[a-z]?"
COAUTHORS = r"(?:, [A-Z][\w-]+){0,4},? (?:and|&) [A-Z][\w-]+"
CITATION = re.compile(
    rf" et\.? al\b|(?:{COAUTHORS})?(?:['’]s)?(?: \({YEAR}[),;:]|,? {YEAR}[);])"
    rf"|{COAUTHORS}, {YEAR}\b|, [A-Z]\.| [A-Z][A-Z]?[,.] [A-Z]"
)
INITIAL = re.compile(r"(?<![\w.])(?:[A-Z]\.[ -]?){1,2} $")
NEXT_AUTHOR = re.compile(r"(?:,|,? and|,? &) [A-Z]\.|[.)]|$")
SYLLABLE = r"(?:[zcs]h|[b-df-hj-np-tw-z])(?:[iu]?(?:a[io]?|ei?|ou?)|iu?|ui?)(?:ng?)?"
PINYIN = re.compile(rf"(?:{SYLLABLE}-?){{1,2}}")
# Dana and China are good pinyin too, so a given name must also have a spelling rare in English.
CHINESE_SPELLING = re.compile(r"ng|[xq]|zh|ei|ao|iu|ui|u[aeo]|jia|^y|^[jlw][iu]n?$")

GAS = r"(?:H|Ne|Ar|Kr|Xe|Rn|[HNO][2₂]|CO[2₂])"
LISTED = r"(?:,? (?:and|or) |, | ?[/:+–-] ?)"
BEFORE_SYMBOL = re.compile(
    rf"(?:\b{GAS}{LISTED}|\b(?i:liquid|liquefied|gaseous|superfluid|solid|pure|neutral|ioni[sz]ed"
    r"|compressed|pressuri[sz]ed|atomic|element|symbol|helium,?) |\d ?% |(?i:helium) \( ?)$"
)
AFTER_SYMBOL = re.compile(
    rf"[-‑–]\d|[+⁺]|\(\w+\)| \(helium\)|{LISTED}{GAS}\b| I(?:II?\b| lines?\b| λ)"
    r"| (?:atoms?|ions?|gas|nucleus|nuclei|isotopes?|plasma|abundances?|content|pressure|flow"
    r"|droplets?|atmosphere|boils at)\b"
    r"| is (?:an?|the) (?:[\w,-]+ ){0,3}(?:(?:noble|inert) gas|chemical element)"
    r"| has (?:an |the )?atomic "
)


def homographs(text: str, spans: Iterable[Span]) -> set[Span]:
    """Those of the spans that are nouns."""
    places = {
        span: Surroundings.of(text, span)
        for span in spans
        if span.of(text) == "He" or span.of(text).isupper()
    }
    nouns = {span for span, place in places.items() if _is_noun(place)}
    shown = {span.of(text) for span in nouns}
    return nouns | {
        span for span, place in places.items() if place.word in shown and _may_be_noun(place)
    }


def _is_noun(place: Surroundings) -> bool:
    if place.word != "He":
        return _is_acronym(place)
    if BEFORE_SYMBOL.search(place.before) or AFTER_SYMBOL.match(place.after):
        return True
    if HONORIFIC.search(place.before) or CITATION.match(place.after):
        return True
    if INITIAL.search(place.before) and NEXT_AUTHOR.match(place.after):
        return True
    coauthor = re.search(r"\b([A-Z][a-z]+) (?:and|&) $", place.before)
    if _precedes_given_name(place) or (coauthor and _is_chinese(coauthor[1].lower())):
        return True
    if not place.previous or place.in_headline:
        return False
    return _cannot_be_subject(place) or _lacks_verb(place) or _follows_given_name(place)


def _may_be_noun(place: Surroundings) -> bool:
    """Whether to read a word as the noun that the text has used elsewhere."""
    if place.word != "He":
        return not (place.previous.isupper() and place.next.isupper())
    if place.mid_sentence:
        return not place.in_headline
    if not place.after.startswith(("'s ", "’s ")):
        return place.after.startswith((" and colleagues", " and co-"))
    words = WORD.findall(place.sentence_after)[1:4]
    # "He's paper was cited", but not "He's head of the lab".
    return any(
        is_plain_noun(noun) and is_finite(verb) and words[0] not in FUNCTION_WORDS
        for noun, verb in pairwise(words)
    )


def _cannot_be_subject(place: Surroundings) -> bool:
    previous = place.previous.lower()
    if previous in ARTICLES or (previous in TAKE_OBJECTS and place.next != "who"):
        return True
    if previous in INVERTING or previous.endswith(("n't", "n’t")):
        return False
    if previous in ("that", "if", "lest", "though"):
        return is_only_noun(place.next)  # "that He bless us" has a verb
    return is_plain_noun(place.next) and not is_finite(place.next)


def _lacks_verb(place: Surroundings) -> bool:
    """Whether the word ends a phrase, as in "contains He." and "thank Lin He for it"."""
    previous = place.previous.lower()
    if previous in FUNCTION_WORDS | DEITIES or previous.endswith(("n't", "n’t", "'s", "’s")):
        return False
    return place.next in lexicon.PREPOSITIONS or bool(re.match(r"[.,;)]|$", place.after))


def _precedes_given_name(place: Surroundings) -> bool:
    """Whether this is the He of "He Jiankui"."""
    name = place.next.lower()
    if not re.match(r" [A-Z][a-z]+\b(?!['’]t)", place.after) or name in FUNCTION_WORDS:
        return False
    if name.endswith(("s", "ed", "nt", "ly", "gonna")):
        return False
    return not is_known(name) or (_is_chinese(name) and not is_finite(name))


def _follows_given_name(place: Surroundings) -> bool:
    """Tells "Kevin He is here" from "I met Kevin He is here", which has lost a full stop."""
    name = place.previous.lower()
    if not place.previous.istitle() or name in FUNCTION_WORDS | DEITIES:
        return False
    earlier = WORD.findall(place.sentence_before)[:-1]
    last = earlier[-1].lower() if earlier else ""
    if _is_chinese(name) and last not in ("in", "to", "at", "from"):
        return True
    if is_known(name) or (last and earlier[-1].istitle() and last not in FUNCTION_WORDS):
        return False  # a heading, or a whole name: "Early Life He was", "John Smith He was"
    if last in lexicon.SUBORDINATORS:
        return True
    clause = WORD.findall(place.sentence_before.rpartition(",")[2].lower())
    has_verb = any(is_finite(word) and after != "by" for word, after in pairwise(clause))
    return not has_verb and clause[0] not in lexicon.PREPOSITIONS | lexicon.SUBJECT_PRONOUNS


def _is_chinese(name: str) -> bool:
    return bool(PINYIN.fullmatch(name) and CHINESE_SPELLING.search(name))


def _is_acronym(place: Surroundings) -> bool:
    """Tells "the HIS system" from the stress of "it was HIS idea"."""
    if not any(map(str.islower, place.sentence_before + place.sentence_after)):
        return False
    if re.match(r"-(?!OR-|S?HE\b|H[EI][RMS])\w| 2\b", place.after) or _is_spelled_out(place):
        return True
    if place.previous.isupper() and place.next.isupper():
        return False
    if place.word in ("HE", "SHE"):
        return _cannot_be_subject(place)
    earlier = place.sentence_before.lower().split()[-2:]
    if place.previous.lower() in ARTICLES | {"acronym", "abbreviation", "band"}:
        return True
    if place.previous and earlier[0] in ARTICLES and _is_only_adjective(earlier[-1]):
        return True
    if place.word == "HERS":
        return is_plain_noun(place.next) and not is_finite(place.next)
    if place.word == "HIS" or place.mid_sentence:
        return False
    return place.next in ("is", "was", "has") or (place.word == "HIM" and is_only_noun(place.next))


def _is_only_adjective(word: str) -> bool:
    return bool(lemmas(word, "ADJ")) and not lemmas(word, "VERB")


def _is_spelled_out(place: Surroundings) -> bool:
    """Whether this is "higher education (HE)" or "HE (higher education)"."""
    if place.before.rstrip().endswith("(") and place.after.lstrip().startswith(")"):
        return True
    words = WORD.findall(place.after.partition(")")[0]) if place.after.startswith(" (") else []
    return "".join(w[0] for w in words if w not in FUNCTION_WORDS).upper() == place.word
