"""Words that the rules pass over, but that may be a subject's verb if the parser erred.

Few of them are, so they are only for a judge to look at.
"""

from collections.abc import Collection, Iterator
from itertools import islice

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.bare_verbs import SINGULAR_AUXILIARIES, joiner_before
from augment.rewrite.clauses import FINITE_TAGS, ends_sentence

FARTHEST_VERB = 70
LONGEST_PHRASE = 10
TIMES = frozenset("time day night week month year season decade summer winter".split())


def stray_verbs(subject: Token, subjects: Collection[Token]) -> Iterator[Token]:
    """The candidates from this subject to the end of its sentence, or to another of `subjects`."""
    has_verb = False
    for token in islice(subject.following(), FARTHEST_VERB):
        if token in subjects or ends_sentence(token):
            return
        if _looks_singular(token) and (_may_be_later if has_verb else _may_be_own)(token):
            yield token
        is_next_word = token.previous is subject and lexicon.is_word(token)
        has_verb |= token.tag in FINITE_TAGS or is_next_word


def _looks_singular(token: Token) -> bool:
    if not token.text.islower() or lexicon.is_hyphenated(token):
        return False
    return token.lower in SINGULAR_AUXILIARIES or lexicon.is_form(token.lower, "VBZ")


def _may_be_own(token: Token) -> bool:
    return token.previous is not None and token.previous.tag not in ("DT", "PRP$", "JJ", "IN")


def _may_be_later(token: Token) -> bool:
    return joiner_before(token) is not None or _follows_adverbial(token)


def _follows_adverbial(verb: Token) -> bool:
    """Whether this may be "and a year later was", where the tree makes the year a subject."""
    phrase: list[Token] = []
    for token in islice(verb.preceding(), LONGEST_PHRASE):
        if token.lower in ("and", "but"):
            break
        if token.tag in FINITE_TAGS | {"WP", "WDT", "PRP", "EX"}:
            return False
        phrase.append(token)
    else:
        return False
    if not phrase or verb.tag not in FINITE_TAGS:
        return False
    last = next((token for token in phrase if not lexicon.is_adverb(token)), phrase[-1])
    return phrase[-1].tag == "IN" or last.lower.removesuffix("s") in TIMES
