"""Tells from capitals whether a word is part of a name, or of the title of a work."""

import re

from augment.edits import Span
from augment.rewrite.lexicon import ADVERBS, OBJECT_PRONOUNS, SUBORDINATORS, is_known

REACH = 150
MINOR_WORDS = frozenset(
    "a an and as at but by for from in into n nor of off on or out over s t the to up "
    "vs with".split()
)
FUNCTION_WORDS = MINOR_WORDS | ADVERBS | SUBORDINATORS | OBJECT_PRONOUNS | {"himself", "gonna"}
STYLES = frozenset(
    "Majesty Royal Imperial Serene Highness Excellency Holiness Eminence Grace Honour Honor "
    "Lordship Ladyship Worship".split()
)
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
SENTENCE_END = re.compile(r"[.!?…:;\n|]|--|—|\s[-–*]\s|https?://")
OPENING_QUOTE = re.compile(r"(?:``|(?<!\w)[\"“‘'`])(?=\w)|``\s")
CLOSING_QUOTE = re.compile(r"''|[\"”]|['’](?!\w)")
FOLLOWING_WORD = re.compile(r"(?:['’]\w+)? (?:(?:a|an|the|of|in|to|and|for|on) )*([^\W\d_]+)")
PRECEDING_WORD = re.compile(
    r"([^\W\d_][\w'’]*),? (?:(?:a|an|the|of|in|to|and|for|on|at|with|&) )*$"
)


def in_title(text: str, span: Span) -> bool:
    word = span.of(text)
    if not word.istitle():
        return False
    before = SENTENCE_END.split(text[max(0, span.start - REACH) : span.start])[-1]
    after = SENTENCE_END.split(text[span.end : span.end + REACH])[0]
    following = FOLLOWING_WORD.match(after)
    if word in ("His", "Her") and following and following[1] in STYLES:
        return True
    if word == "He" and _is_given_name(after):
        return True
    if quotes := list(OPENING_QUOTE.finditer(before + word)):
        inside = before[quotes[-1].end() :]
        if not CLOSING_QUOTE.search(inside):
            before, after = inside, CLOSING_QUOTE.split(after)[0]
            if is_title_case(before + word + after, least_words=2):
                return True
    if not re.search(r"[^\W_][,&]? (?:& )?$", before) or re.search(r"[@#]\w+ $", before):
        return False
    if is_title_case(before + word + after, least_words=3):
        return False  # a headline
    return _joins_capitals(word, before, following[1] if following else None)


def is_italic_title(text: str, italics: Span) -> bool:
    """Whether italics mark a title, as in "saw *Her*", and not emphasis, as in "*She* did it"."""
    phrase = italics.of(text).strip()
    if phrase.isupper() or not phrase[:1].isupper() or not is_title_case(phrase, least_words=1):
        return False
    before = SENTENCE_END.split(text[max(0, italics.start - REACH) : italics.start])[-1]
    return len(WORD.findall(phrase)) > 1 or bool(re.search(r"\w[,)]? \(?$", before))


def _is_given_name(after: str) -> bool:
    """Whether "He" is the family name of "He Jiankui": a capital follows that is no known word."""
    name = re.match(r" ([A-Z][a-z]+)\b(?!['’]t)", after)
    if name is None or name[1].endswith(("s", "ed", "nt", "ly")):
        return False
    return not is_known(name[1].lower()) and name[1].lower() not in FUNCTION_WORDS


def is_title_case(phrase: str, *, least_words: int) -> bool:
    words = WORD.findall(re.sub(r"[@#]\w+", "", phrase))
    return len(words) >= least_words and all(w[0].isupper() or w in MINOR_WORDS for w in words)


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
