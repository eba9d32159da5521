"""Tells whether a word is part of a style, such as Her Majesty, or of the title of a work."""

import re
from collections.abc import Iterator

from augment.edits import Span
from augment.rewrite.case import NEVER_OWNED
from augment.rewrite.lexicon import AUXILIARIES, PREPOSITIONS, is_finite, is_form, is_only_noun
from augment.rewrite.surroundings import WORD, Surroundings, is_title_case

STYLES = frozenset(
    "Majesty Royal Imperial Serene Highness Excellency Holiness Eminence Grace Honour Honor "
    "Lordship Ladyship Worship".split()
)
# In older prose the pronoun has no capital, and often the style has none either.
ALWAYS_STYLE = "majesty|highness|excellency|lordship|ladyship"
EPITHET = r"(?:(?-i:[A-Z][a-z]+)|royal|imperial|serene|late|present|most|gracious|sacred)"
STYLE = re.compile(
    rf"\b(?:his|her)\s+(?:(?:{EPITHET}\s+){{0,3}}(?:{ALWAYS_STYLE})\b"
    r"|(?:holiness|eminence|grace|honou?r|worship|reverence|beatitude)\b(?=\s+the\s)"
    r"|(?-i:Holiness|Eminence|Honou?r|Worship|Reverence|Beatitude|Grace(?!\s+[A-Z][a-z])"
    r"|HOLINESS|EMINENCE)\b)",
    re.IGNORECASE,
)
OPENING_QUOTE = re.compile(r"(?:``|(?<!\w)[\"“‘'`])(?=\w)|``\s")
CLOSING_QUOTE = re.compile(r"''|[\"”]|['’](?!\w)")
FOLLOWING_WORD = re.compile(r"(?:['’]\w+)? (?:(?:a|an|the|of|in|to|and|for|on) )*([^\W\d_]+)")
PRECEDING_WORD = re.compile(
    r"([^\W\d_][\w'’]*),? (?:(?:a|an|the|of|in|to|and|for|on|at|with|&) )*$"
)
WORK = (
    r"(?:film|movie|novel|novella|book|memoir|story|poem|essay|play|musical|opera|song|single|track"
    r"|album|series|sitcom|episode|documentary|painting|trilogy|magazine|podcast|TV show)"
)
INTRODUCTION = rf"\b(?:{WORK}(?: called| named)?|(?:en)?titled) "
INTRODUCED = re.compile(rf"{INTRODUCTION}$")
QUOTED_TITLE = re.compile(
    rf"{INTRODUCTION}(?:``|[\"“‘])([A-Z][^\"”\n]{{1,80}}?)(?:''|[\"”]|’(?!\w))"
)
OWNER = re.compile(r"\b(?!(?:It|That|He|She|There|Here|Who|What|Where|Let|How)['’])[A-Z]\w+['’]s $")
REST_OF_TITLE = r"(?: (?:(?:a|an|the|of|in|to|and|for|on) )*[A-Z][\w'’]*)"
TITLE_AND_VERB = re.compile(rf"(['’]s)?{REST_OF_TITLE}+ ([a-z]+)")
# "She is a novel by ...", but not "She is a film director".
DESCRIBED_AS_WORK = re.compile(
    rf"{REST_OF_TITLE}* (?:is|was) an? (?:(?!(?:in|of|for|on|with|who|and) )[\w-]+ ){{0,4}}{WORK}"
    r"(?: (?:by|about|of|that|from|written|directed)\b|$)"
)
DATED = re.compile(r" \((?:1[89]|20)\d\d(?: film)?\)")


def in_title(text: str, span: Span) -> bool:
    """Whether a capital marks this word as part of a title."""
    word = span.of(text)
    if not word.istitle():
        return False
    place = Surroundings.of(text, span)
    before, after = place.sentence_before, place.sentence_after
    following = FOLLOWING_WORD.match(after)
    if word in ("His", "Her") and following and following[1] in STYLES:
        return True
    if quotes := list(OPENING_QUOTE.finditer(before + word)):
        inside = before[quotes[-1].end() :]
        if not CLOSING_QUOTE.search(inside):
            before, after = inside, CLOSING_QUOTE.split(after)[0]
            if is_title_case(before + word + after, least_words=2):
                return True
    if is_title_case(before + word + after, least_words=3):
        return False  # a headline
    if not re.search(r"[^\W_][,&]? (?:& )?$", before) or re.search(r"[@#]\w+ $", before):
        return _opens_title(place)
    if _is_introduced(place):
        return True
    return _joins_capitals(word, before, following[1] if following else None)


def styles(text: str) -> Iterator[Span]:
    """Styles of address, whatever their capitals: "Her Majesty", "his lordship"."""
    return (Span(*match.span()) for match in STYLE.finditer(text))


def quoted_titles(text: str) -> Iterator[Span]:
    """Titles that need no capitals to be known: the song "When he left"."""
    if any(mark in text for mark in '`"“‘'):
        yield from (Span(*match.span(1)) for match in QUOTED_TITLE.finditer(text))


def is_italic_title(text: str, italics: Span) -> bool:
    """Whether italics mark a title, as in "saw *Her*", and not emphasis, as in "*She* did it"."""
    place = Surroundings.of(text, italics)
    phrase = place.word.strip()
    if phrase.isupper() or not phrase[:1].isupper():
        return False
    if is_title_case(phrase, least_words=1):
        return len(WORD.findall(phrase)) > 1 or place.mid_sentence
    is_thought = phrase[-1] in ".!?" or place.previous in ("thought", "said")
    return bool(place.previous) and not is_thought


def _opens_title(place: Surroundings) -> bool:
    """Whether the first word of a sentence is a title, or starts one."""
    if DESCRIBED_AS_WORK.match(place.sentence_after) or DATED.match(place.after):
        return True
    if place.word in ("Her", "Him"):
        return place.next in ("is", "was", "has", "won", "received", "premiered")
    # "She Loves You was a hit": the words in capitals are the subject of a later verb.
    rest = TITLE_AND_VERB.match(place.after)
    if rest is None or place.word not in ("He", "She"):
        return False
    clitic, verb = rest.groups()
    if clitic:  # not "She's the BBC sports editor", nor "He's the Texan elected in May"
        return verb in AUXILIARIES or (is_form(verb, "VBD") and not is_form(verb, "VBN"))
    return is_finite(place.next.lower()) and is_finite(verb)


def _is_introduced(place: Surroundings) -> bool:
    """Whether this is "the film Her" or "Haggard's She", and not "the book He gave us"."""
    if place.word == "Her" and (place.next in NEVER_OWNED or _is_object(place)):
        return True
    if place.word == "He" and is_finite(place.next) and place.next not in ("is", "was"):
        return False
    return bool(INTRODUCED.search(place.before) or OWNER.search(place.before))


def _is_object(place: Surroundings) -> bool:
    """Tells "we watched Her last night" from "he died Her son wept", which has lost a full stop."""
    governed = place.previous in PREPOSITIONS or is_form(place.previous, "VBD")
    return governed and place.previous.islower() and not is_only_noun(place.next)


def _joins_capitals(word: str, before: str, following: str | None) -> bool:
    """Whether a capital in mid-sentence belongs to a title.

    Otherwise it is reverence ("praise Him"), or a sentence whose full stop was lost.
    """
    if following and following[0].isupper() and following not in ("I", "He", "Him", "His"):
        return True
    if word in ("He", "She", "His", "Her") and following:
        return False
    preceding = PRECEDING_WORD.search(before)
    if preceding and preceding[1][0].isupper() and WORD.search(before[: preceding.start()]):
        return True
    return word in ("She", "Her")
