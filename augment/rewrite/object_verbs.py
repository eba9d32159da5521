"""The commonest verbs after which "her" is an object although a noun, or a word like one, follows.

"Gave her flowers", "let her work" and "took her home" all mislead a tagger. These are guesses for
when there is no judge, which needs no list.
"""

from itertools import islice

from augment.parse import Token
from augment.rewrite.estimates import CERTAIN, DOUBTFUL, LIKELY, PROBABLE, Estimate
from augment.rewrite.lexicon import (
    DETERMINERS,
    NOUN_TAGS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    is_form,
    is_hyphenated,
    is_word,
    lemmas,
)

GIVING = frozenset("give grant award hand offer lend owe wish cost deny promise teach".split())
NAMING = frozenset("name nickname dub rename appoint elect crown proclaim declare".split())
CAUSING = frozenset("let make help see hear watch".split())
RESULTING = frozenset("make keep leave find drive render consider get".split())
MOVING = frozenset("take bring drive walk send welcome follow get call want win pay hold".split())
MAY_TAKE_TWO = frozenset("ask bring buy call cause do earn leave pay send show tell win".split())
POSSESSED = frozenset(
    "mother father sister brother husband wife son daughter child children family parents friend "
    "friends boyfriend girlfriend life name career first debut own".split()
)


def object_before_phrase(her: Token, word: Token, phrase: list[Token]) -> Estimate[bool] | None:
    """Whether "her" is an object, where the verb before it has a say; otherwise None.

    `word` follows "her", and `phrase` is the noun phrase that it starts, if any.
    """
    senses = _senses(her.previous)
    if not senses or is_hyphenated(word) or any(t.lower in POSSESSED for t in [word, *phrase]):
        return None
    if senses & CAUSING and _is_bare_verb(word, senses):
        return Estimate(True, LIKELY if word.tag == "VB" else PROBABLE)
    if word.lower in ("home", "back") and senses & MOVING and len(phrase) < 2:
        return Estimate(True, PROBABLE)
    if word.lower == "one" and word.next and word.next.lower == "of":
        return Estimate(True, LIKELY)
    if not phrase:
        describes = word.tag != "JJS" and (lemmas(word.lower, "ADJ") or is_form(word.lower, "VBN"))
        return Estimate(True, PROBABLE) if describes and senses & RESULTING else None
    if _is_first_object(phrase) or (
        her.previous and her.previous.dependents("auxpass", "aux:pass")
    ):
        return None  # someone else receives: "gave her son a book", "was appointed her heir"
    if senses & NAMING:
        return Estimate(True, PROBABLE if word.text[0].isupper() else DOUBTFUL)
    return _before_gift(her, phrase) if senses & GIVING else None


def doubt_after(verb: Token | None, phrase: list[Token]) -> float:
    """How far to trust the tagger about "her" after this word, where no rule here applied."""
    if any(word.lower in POSSESSED for word in phrase):
        return CERTAIN
    return PROBABLE if _senses(verb) & (GIVING | NAMING | CAUSING | MAY_TAKE_TWO) else CERTAIN


def _senses(verb: Token | None) -> set[str]:
    if not verb or (verb.tag in NOUN_TAGS and verb.previous and verb.previous.tag in ("DT", "JJ")):
        return set()
    return set(lemmas(verb.lower, "VERB"))


def _is_bare_verb(word: Token, senses: set[str]) -> bool:
    if not word.text.islower() or word.lower not in lemmas(word.lower, "VERB"):
        return False
    if word.tag == "VB" or not (lemmas(word.lower, "NOUN") or lemmas(word.lower, "ADJ")):
        return True
    if "let" in senses:  # but "let her guard down", "let her voice be heard"
        return not (word.next and (word.next.tag == "VB" or word.next.lower == "down"))
    return "make" not in senses and _is_first_object([word])  # "saw her feed the cat"


def _is_first_object(phrase: list[Token]) -> bool:
    after = phrase[-1].next
    return bool(after and (after.tag == "POS" or after.lower in DETERMINERS | OBJECT_PRONOUNS))


def _before_gift(her: Token, phrase: list[Token]) -> Estimate[bool]:
    after, receiver = (*islice(phrase[-1].following(), 2), None, None)[:2]
    if after and after.lower in ("away", "up", "back", "over"):
        return Estimate(False, PROBABLE)
    to_someone = after and after.lower == "to" and receiver and is_word(receiver)
    if to_someone and receiver and receiver.tag != "VB" and receiver.lower not in PREPOSITIONS:
        return Estimate(False, PROBABLE)
    subjects = her.previous.dependents("nsubj") if her.previous else []
    own_gift = any(subject.lower == "she" for subject in subjects)
    return Estimate(not own_gift, DOUBTFUL if own_gift or her.tag == "PRP$" else LIKELY)
