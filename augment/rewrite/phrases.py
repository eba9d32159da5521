"""Phrases that a change of single words would ruin: "he or she", "(s)he", "her ladyship".

They are found in running text and in tokens joined by spaces alike, with no parse.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from augment.edits import Span
from augment.pronouns import GENDERS, THEY, Case, PronounSet, Target
from augment.rewrite.alternatives import CLITIC, FORM, JOINER, shared_cases, would_repeat
from augment.rewrite.case import NEVER_OWNED
from augment.rewrite.object_verbs import POSSESSED
from augment.rewrite.surroundings import Surroundings
from augment.rewrite.titles import styles

OPEN, CLOSE = r"(?:[(\[]|-L[RS]B-)", r"(?:[)\]]|-R[RS]B-)"
ONE_WORD = re.compile(
    rf"(?<![^\W_])(?<!['’])(?:s ?\\?/ ?he|{OPEN} ?s ?{CLOSE} ?he|s ?{OPEN} ?he ?{CLOSE})(?![^\W_])",
    re.IGNORECASE,
)
MEMBER = re.compile(rf"(?<![^\W_])(?:{FORM}|its?|itself)(?![^\W_])", re.IGNORECASE)
EITHER = re.compile(rf"{JOINER}|-? ?\\/ ?| - or - ", re.IGNORECASE)
BOTH = re.compile(r"[ -]{1,3}(?:and|&|nor|vs\.?|versus)[ -]{1,3}", re.IGNORECASE)
LONGEST_JOINER = 30


def fixed_phrases(text: str, to: Target = THEY) -> list[Span]:
    """The phrases to leave whole when he and she become `to`, in order and without overlap.

    "He and she" is one of them, lest it become "they and they", but it can be swapped.
    """
    words = (Span(*match.span()) for match in ONE_WORD.finditer(text))
    phrases: list[Span] = []
    for span in sorted([*words, *_pairs(text, to), *styles(text)]):
        if phrases and phrases[-1].overlaps(span):
            last = phrases.pop()
            span = Span(last.start, max(last.end, span.end))
        phrases.append(span)
    return phrases


def _pairs(text: str, to: Target) -> Iterator[Span]:
    """Each two neighbours in a list such as "he, she or they"."""
    members = list(MEMBER.finditer(text))
    for index, (first, second) in enumerate(pairwise(members)):
        joiner = _joiner(first, second)
        either = bool(EITHER.fullmatch(joiner))
        if not either and not (isinstance(to, PronounSet) and BOTH.fullmatch(joiner)):
            continue
        forms = [first[0].lower(), second[0].lower()]
        cases = shared_cases(forms)
        repeats = would_repeat(forms, to if isinstance(to, PronounSet) else THEY)
        if not (cases and repeats and GENDERS.keys() & forms):
            continue
        span = Span(first.start(), second.end())
        if joiner.strip() == ",":
            # "Said he, she was gone" is no list, but "he, she or it" is.
            third = members[index + 2 : index + 3]
            if third and EITHER.fullmatch(_joiner(second, third[0])):
                yield span
        elif not _is_new_phrase(forms, cases, Surroundings.of(text, span), either=either):
            yield span


def _joiner(first: re.Match[str], second: re.Match[str]) -> str:
    """What stands between two forms, as running text would have it."""
    if second.start() - first.end() > LONGEST_JOINER:
        return ""
    joiner = re.sub(r"[\s*_]+", " ", first.string[first.end() : second.start()])
    return re.sub(rf"^ ?{CLITIC}", "", re.sub(OPEN, "(", joiner).replace("--", "—"))


def _is_new_phrase(
    forms: list[str], cases: frozenset[Case], place: Surroundings, *, either: bool
) -> bool:
    """Whether the second form only begins something else, as in "him and her mother"."""
    owned = place.next.lower()
    if Case.DETERMINER in cases:  # "kissed her and his heart leapt"
        return not either and forms[0] == "her"
    if forms[1] != "her" or not owned:
        return False
    if not either:
        return owned not in NEVER_OWNED
    return "or" in place.word and owned in POSSESSED - {"first"}  # "ask him or her first"
