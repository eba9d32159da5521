"""Words that the rules pass over, but that may be a subject's verb if the parser erred.

Few of them are, so they are only for a judge to look at.
"""

from collections.abc import Collection, Iterator
from itertools import islice

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.agreement import is_conjoined
from augment.rewrite.bare_verbs import SINGULAR_AUXILIARIES, joiner_before
from augment.rewrite.clauses import FINITE_TAGS, ends_sentence, own_subject

FARTHEST_VERB = 70
LONGEST_PHRASE = 10
TIMES = frozenset(
    "time day morning evening night week month year season decade summer winter".split()
)


def stray_verbs(subject: Token, subjects: Collection[Token]) -> Iterator[Token]:
    """The candidates from this subject to the end of its sentence, or to another of `subjects`."""
    if is_conjoined(subject):
        return
    has_verb = False
    for token in islice(subject.following(), FARTHEST_VERB):
        if token in subjects or ends_sentence(token):
            return
        if _looks_singular(token) and (_may_be_later if has_verb else _may_be_own)(token):
            yield token
        if token.previous is subject and lexicon.is_word(token):
            # A noun here may only be half of the verb: "she guest stars".
            has_verb = lexicon.is_finite(token.lower) or not lexicon.is_plain_noun(token.lower)
        else:
            has_verb |= token.tag in FINITE_TAGS


def _looks_singular(token: Token) -> bool:
    if not token.text.islower() or lexicon.is_hyphenated(token) or lexicon.is_thanks_to(token):
        return False
    return token.lower in SINGULAR_AUXILIARIES or lexicon.is_form(token.lower, "VBZ")


def _may_be_own(token: Token) -> bool:
    return token.previous is not None and token.previous.tag not in ("DT", "PRP$", "JJ", "IN")


def _may_be_later(token: Token) -> bool:
    joiner, subject = joiner_before(token), own_subject(token)
    # A comma between a verb and a subject that suits it closes an aside: "Kim, who won, is".
    after_aside = joiner and joiner.text == "," and subject and subject.tag in ("NN", "NNP")
    return bool(joiner and not after_aside) or _follows_adverbial(token) or _is_orphan(token)


def _is_orphan(verb: Token) -> bool:
    """Whether the tree has no subject for a verb after "and": "and aged 21 was ordained"."""
    if verb.tag not in FINITE_TAGS or own_subject(verb) or (verb.previous or verb).tag == "TO":
        return False
    return any(token.tag == "CC" for token in islice(verb.preceding(), LONGEST_PHRASE))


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
