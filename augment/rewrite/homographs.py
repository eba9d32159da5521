"""Nouns that are spelled like pronouns: the surname He, the symbol of helium, and acronyms.

A noun gives itself away by standing where no pronoun can: after "the" or "of", or before another
noun. Once a text has shown one, its other uses are read the same way.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from augment.edits import Span
from augment.rewrite import lexicon
from augment.rewrite.case import NEVER_OWNED
from augment.rewrite.lexicon import (
    is_finite,
    is_form,
    is_known,
    is_only_noun,
    is_plain_noun,
    lemmas,
)
from augment.rewrite.name_words import OPENERS, TITLES
from augment.rewrite.surroundings import WORD, Surroundings

ARTICLES = frozenset("a an the its our their my your each every".split())
# The others can also open a clause: "for He is good".
TAKE_OBJECTS = (lexicon.PREPOSITIONS | {"versus", "vs"}) - frozenset(
    "after as before besides down except for off out over since till unless until up".split()
)
INVERTING = lexicon.AUXILIARIES | lexicon.MODALS | {"said", "says", "saith", "hath", "doth"}
FUNCTION_WORDS = INVERTING | lexicon.CLOSED_CLASSES
NEVER_BEFORE_VERB = (lexicon.PREPOSITIONS | lexicon.DETERMINERS | lexicon.COORDINATORS).union(
    ["yesterday", "today", "tomorrow", "last", "next"]
)
DEITIES = frozenset("god lord jesus christ allah father spirit".split())
# Any other English word before "He" is a heading or an opener: "Career He was", "Today He is".
GIVEN_NAMES = frozenset(
    "amber angel april art bill bob carol cherry chuck crystal daisy dawn dean don drew eve faith "
    "frank gene grace grant harry hazel heather henry holly hope iris ivy jack jade jasmine jay "
    "jean jenny jerry jimmy joy ken lily mark martin max mike nick olive pat pearl penny peter ray "
    "rich rob robin rose ruby sally sandy sherry sue summer sunny tom tony victor violet".split()
)

RANKS = "|".join(sorted(map(str.title, (TITLES | {"premier"}) - DEITIES - {"king"})))
HONORIFIC = re.compile(
    rf"(?<!\b[Tt]he )(?<!\b[Mm]y )(?<!\ba )\b(?:(?:Dr|Mrs?|M[sx]|Prof)\.|{RANKS}|surnamed?) $"
)
NAMED = re.compile(r"(?:name|symbol)\b[\w ]* (?:is|was) $")
YEAR = r"(?:1[89]|20)\d\d[a-z]?"
COAUTHORS = r"(?:, [A-Z][\w-]+){0,4},? (?:and|&) [A-Z][\w-]+"
CITATION = re.compile(
    rf" et\.? al\b|(?:{COAUTHORS})?(?:['’]s)?(?: \({YEAR}[),;:]|,? {YEAR}[);])"
    rf"|{COAUTHORS}, {YEAR}\b|, [A-Z]\.| [A-Z][A-Z]?[,.] [A-Z]"
)
INITIAL = re.compile(r"(?<![\w.])(?:[A-Z]\.[ -]?){1,2} $")
NEXT_AUTHOR = re.compile(r"(?:,|,? and|,? &) [A-Z]\.|[.)]|$")
LISTED_AFTER = re.compile(r"\b([A-Z][a-z]+)( and| &|,|, [A-Z][a-z]+, and) $")
LIST_GOES_ON = re.compile(r"(?:,|,? and|,? &) [A-Z][a-z]")
SYLLABLE = r"(?:[zcs]h|[b-df-hj-np-tw-z])(?:[iu]?(?:a[io]?|ei?|ou?)|iu?|ui?)(?:ng?)?"
PINYIN = re.compile(rf"(?:{SYLLABLE}-?){{1,2}}")
# Dana and China are good pinyin too, so a given name must also have a spelling rare in English.
CHINESE_SPELLING = re.compile(r"ng|[xq]|zh|ei|ao|iu|ui|u[aeo]|jia|^y|^[jlw][iu]n?$")

GAS = r"(?:H|Ne|Ar|Kr|Xe|Rn|[HNO][2₂]|CO[2₂]|(?i:hydrogen|neon|argon|nitrogen|oxygen))"
LISTED = r"(?:,? (?:and|or) |, | ?[/:+–-] ?)"
BEFORE_SYMBOL = re.compile(
    rf"(?:\b{GAS}{LISTED}|\b(?i:liquid|liquefied|gaseous|superfluid|solid|pure|neutral|ioni[sz]ed"
    r"|compressed|pressuri[sz]ed|atomic|element|symbol|helium,?) |\d ?% |(?i:helium) \( ?)$"
)
AFTER_SYMBOL = re.compile(
    rf"[-‑–]\d|[+⁺]|\(\w+\)| \(helium\)|{LISTED}{GAS}\b| I(?:II?\b| lines?\b| λ)"
    r"| (?:atoms?|ions?|gas|nucleus|nuclei|isotopes?|plasma|abundances?|content|pressure|flow"
    r"|droplets?|atmosphere|boils at)\b"
    r"| is (?:an?|the) (?:[\w,-]+ ){0,3}"
    r"(?:(?:noble|inert) gas|(?:chemical|second|lightest|abundant) element|surname(?! \w))"
    r"| has (?:\w+ )?(?:atomic |(?:proton|neutron|electron|isotope)s\b)"
)

AFTER_ACRONYM = re.compile(r"\b([A-Z]{2,3}) (?:and|or|&) $")
EXPLAINED = re.compile(r" (?:stands for|is short for|is an? (?:acronym|abbreviation))\b")
CONTRAST = re.compile(r"\b(?:i|you|s?he|my|your|her|mine|yours|hers|ours|not)\b", re.IGNORECASE)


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


def uses_he_as_noun(text: str) -> bool:
    """Whether a "He" that opens a sentence of this text could be the name or the symbol too."""
    spans = [Span(*match.span()) for match in re.finditer(r"\bHe\b", text)] if "He" in text else []
    return len(spans) > 1 and bool(homographs(text, spans))


def _is_noun(place: Surroundings) -> bool:
    if place.word != "He":
        return _is_acronym(place)
    if BEFORE_SYMBOL.search(place.before) or AFTER_SYMBOL.match(place.after):
        return True
    if HONORIFIC.search(place.before) or CITATION.match(place.after):
        return True
    if _follows_initial(place) or _precedes_given_name(place) or _is_among_names(place):
        return True
    if not place.previous:
        return False
    if _follows_given_name(place):
        return True
    return not place.in_headline and (_cannot_be_subject(place) or _lacks_verb(place))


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


def _follows_initial(place: Surroundings) -> bool:
    """Tells "thanks to Y. He for help" from "took vitamin C. He feels better"."""
    has_no_verb = NEXT_AUTHOR.match(place.after) or place.next in lexicon.PREPOSITIONS
    return bool(has_no_verb and INITIAL.search(place.before))


def _is_among_names(place: Surroundings) -> bool:
    """Whether this is "Smith and He" or "Li, He and Chen", and not "In Paris, He spoke"."""
    listed = LISTED_AFTER.search(place.before) if place.mid_sentence else None
    if not listed or listed[1].lower() in FUNCTION_WORDS | DEITIES:
        return False
    return listed[2] != "," or bool(LIST_GOES_ON.match(place.after))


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
    """Whether no verb follows, as in "contains He.", "thank Lin He for it" and "Lin He's lab"."""
    previous = place.previous.lower()
    clitic = previous.endswith(("n't", "n’t", "'s", "’s"))
    if (clitic or previous in FUNCTION_WORDS | DEITIES) and not NAMED.search(place.before):
        return False
    if owned := re.match(r"['’]s ([a-z]+)", place.after):
        return is_plain_noun(owned[1]) and not is_form(owned[1], "VBN")
    return place.next in NEVER_BEFORE_VERB or bool(re.match(r"[.,;)?!]|$", place.after))


def _precedes_given_name(place: Surroundings) -> bool:
    """Whether this is the He of "He Jiankui"."""
    name = place.next.lower()
    if not re.match(r" [A-Z][a-z]+\b(?!['’]t)", place.after) or name in FUNCTION_WORDS:
        return False
    if name.endswith(("s", "ed", "nt", "ly", "gonna")):
        return False
    return not is_known(name) or (_is_chinese(name) and not is_finite(name))


def _follows_given_name(place: Surroundings) -> bool:
    """Tells "Kevin He is here" from "I spoke to Kevin He is here", which has lost a full stop."""
    name = place.previous.lower()
    if not place.previous.istitle() or name in FUNCTION_WORDS | DEITIES | OPENERS:
        return False
    earlier = place.sentence_before.rpartition(",")[2].split()[:-1]
    last = earlier[-1].lower() if earlier else ""
    if last in ("in", "to", "at", "from") or (last and place.in_headline):
        return False
    if name in GIVEN_NAMES or _is_chinese(name):
        return True
    # Neither a heading nor a whole name: "Early Life He was", "John Smith He was".
    has_name = last and earlier[-1].istitle() and last not in FUNCTION_WORDS | OPENERS | TITLES
    return not (is_known(name) or has_name)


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
    other = AFTER_ACRONYM.search(place.before)  # "FE and HE", but not "YOU and HE"
    if other and not _is_english(other[1].lower()):
        return True
    if place.word in ("HE", "SHE"):
        return _cannot_be_subject(place)
    earlier = place.sentence_before.lower().split()[-2:]
    if place.previous.lower() in ARTICLES | {"acronym", "abbreviation", "band"}:
        return True
    if place.previous.endswith("'s") and is_only_noun(place.previous[:-2]):
        return True
    if place.previous and earlier[0] in ARTICLES and _is_only_adjective(earlier[-1]):
        return True
    if place.word == "HERS":
        return is_plain_noun(place.next) and not is_finite(place.next)
    if place.word == "HIS":
        return _stands_alone_unstressed(place)
    if place.mid_sentence:
        return False
    return place.next in ("is", "was", "has") or (place.word == "HIM" and is_only_noun(place.next))


def _stands_alone_unstressed(place: Surroundings) -> bool:
    """Tells "the ward uses HIS to bill" from "it is HIS to keep" and "take HIS, not mine"."""
    if place.next not in NEVER_OWNED and not re.match(r"[.,;)]|$", place.after):
        return False
    if not place.previous or place.previous.lower() in FUNCTION_WORDS - TAKE_OBJECTS:
        return False
    return not CONTRAST.search(f"{place.before} {place.after}")


def _is_english(word: str) -> bool:
    return word in FUNCTION_WORDS or is_known(word)


def _is_only_adjective(word: str) -> bool:
    return bool(lemmas(word, "ADJ")) and not lemmas(word, "VERB")


def _is_spelled_out(place: Surroundings) -> bool:
    """Whether this is "higher education (HE)", "HE (higher education)" or "HE stands for"."""
    if EXPLAINED.match(place.after):
        return True
    if place.before.rstrip().endswith("(") and place.after.lstrip().startswith(")"):
        return True
    if place.before.endswith(", or "):
        return _initials(place.before).endswith(place.word)
    return place.after.startswith(" (") and _initials(place.after.partition(")")[0]) == place.word


def _initials(phrase: str) -> str:
    return "".join(word[0] for word in WORD.findall(phrase) if word not in FUNCTION_WORDS).upper()
