"""The case of a pronoun. Only "her" and "his" take any deciding."""

from itertools import islice

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.judged import CERTAIN, DOUBTFUL, LIKELY, PROBABLE, Judged
from augment.rewrite.lexicon import NOUN_TAGS, is_adverb, is_hyphenated, is_word, lemmas
from augment.rewrite.object_verbs import object_before_phrase
from augment.rewrite.pronouns import Case

PLAIN_CASES = {
    "him": Case.OBJECT,
    "hers": Case.POSSESSIVE,
    "himself": Case.REFLEXIVE,
    "herself": Case.REFLEXIVE,
}
OPENERS = frozenset(["``", "`", '"', "“", "‘", "'", "(", "[", "*", "_", "$", "£", "€", "#"])
NEVER_OWNED = (
    lexicon.DETERMINERS
    | lexicon.OBJECT_PRONOUNS - {"everything"}
    | lexicon.SUBJECT_PRONOUNS
    | lexicon.PREPOSITIONS
    | lexicon.COORDINATORS
    | lexicon.SUBORDINATORS
    | lexicon.AUXILIARIES
    | lexicon.NEGATIONS
    | frozenset(
        "again anymore anyway apart aside away alone here there too today tomorrow tonight "
        "yesterday together instead either lol lmao tho bc cuz".split()
    )
)
# These need no noun after them: "did her best", "on her own".
STANDS_FOR_NOUN = frozenset(
    "own best worst utmost first second third fourth fifth last latest eldest oldest youngest "
    "beloved betrothed intended".split()
)
TIMES = frozenset("day night week weekend month year time morning evening summer".split())


def pronoun_case(token: Token) -> Judged[Case]:
    return case_of(token.lower, token)


def case_of(pronoun: str, token: Token) -> Judged[Case]:
    """The case of a lower-case pronoun that ends this token, or lies inside it."""
    if pronoun not in ("her", "his"):
        return Judged(PLAIN_CASES.get(pronoun, Case.SUBJECT))
    owns = _her_owns(token) if pronoun == "her" else _his_owns(token)
    alone = Case.OBJECT if pronoun == "her" else Case.POSSESSIVE
    return Judged(Case.DETERMINER if owns.value else alone, owns.confidence)


def _his_owns(token: Token) -> Judged[bool]:
    if _shares_noun(token):
        return Judged(True, LIKELY)
    if token.next and token.next.text.startswith(("…", "..")):
        # The text breaks off, and a noun would have come next unless "his" is the predicate.
        return Judged(
            not (token.previous and token.previous.lower in lexicon.AUXILIARIES), DOUBTFUL
        )
    word = _first_word(token)
    if word is None:
        return Judged(False, LIKELY)
    if _cannot_be_owned(word):
        # No object is in question, so "his off Broadway debut" may still own what follows.
        return Judged(token.dep in ("poss", "nmod:poss") and _modifies_noun(word), PROBABLE)
    if is_adverb(word) and not _noun_phrase(word) and word.lower not in STANDS_FOR_NOUN:
        return Judged(bool(lemmas(word.lower, "NOUN")) and word.lower != "now", PROBABLE)
    return Judged(True)


def _her_owns(token: Token) -> Judged[bool]:
    if _shares_noun(token):
        return Judged(True, PROBABLE)
    word = _first_word(token)
    if word is None or (token.previous and token.previous.text == "/"):
        return Judged(False)
    if _cannot_be_owned(word):
        owns = token.dep in ("poss", "nmod:poss") and _modifies_noun(word)
        return Judged(owns, DOUBTFUL if owns else CERTAIN)
    if word.lower == "own":
        return Judged(True)
    phrase = _noun_phrase(word)
    if verdict := object_before_phrase(token, word, phrase):
        return Judged(not verdict.value, verdict.confidence)
    if word.lower in ("every", "last", "next") and word.next and word.next.lower in TIMES:
        if word.lower == "every" or (token.previous and token.previous.tag.startswith("VB")):
            return Judged(word.next.dep in ("dobj", "obj"), DOUBTFUL)
    tagged_as_owner = token.tag == "PRP$"
    if phrase:
        return _before_noun(token, word, tagged_as_owner)
    if word.lower in STANDS_FOR_NOUN or _only_noun(word) or not _may_be_object(token):
        return Judged(True, LIKELY if tagged_as_owner else PROBABLE)
    could_be_noun = bool(lemmas(word.lower, "NOUN")) or not lexicon.is_known(word.lower)
    return Judged(tagged_as_owner and could_be_noun, PROBABLE if tagged_as_owner else LIKELY)


def _before_noun(token: Token, word: Token, tagged_as_owner: bool) -> Judged[bool]:
    if tagged_as_owner or not _may_be_object(token):
        return Judged(True)
    if word.tag in ("VBG", "VB", "IN") or is_adverb(word) or word is not token.next:
        return Judged(is_hyphenated(word), PROBABLE)
    return Judged(True, PROBABLE)


def _may_be_object(token: Token) -> bool:
    previous = token.previous
    if previous is None or previous.tag in (".", "WRB"):
        return False
    return previous.lower not in ("while", "although", "because", "that", "if")


def _first_word(token: Token) -> Token | None:
    """The word after the pronoun, past opening quotation marks and brackets."""
    for word in islice(token.following(), 3):
        if is_word(word):
            return word
        attached = word.previous is not None and word.previous.span.end == word.span.start
        if word.text not in OPENERS or (attached and word.previous is token and word.text != "``"):
            return None
        if word.text in "([" and not _noun_after_brackets(word):
            return None
    return None


def _noun_after_brackets(bracket: Token) -> bool:
    closing = next((t for t in islice(bracket.following(), 12) if t.text in (")", "]")), None)
    if closing is None or closing.next is None:
        return False
    return bracket.text == "[" or closing.next.tag in NOUN_TAGS | {"JJ", "CD"}


def _cannot_be_owned(word: Token) -> bool:
    if word.lower not in NEVER_OWNED or is_hyphenated(word):
        return False
    # "her The Voice audition", "her May wedding", "her US tour"; but not in a headline.
    pronoun = word.previous
    capital = word.text[0].isupper() and word.text != "I"
    return not (capital and pronoun and not pronoun.text.isupper() and _starts_name(word))


def _starts_name(word: Token) -> bool:
    if word.previous and word.previous.text.istitle() and word.previous.previous:
        return word.previous.previous.tag == "."
    return word.tag in NOUN_TAGS or bool(word.next and word.next.text[0].isupper())


def _modifies_noun(word: Token) -> bool:
    if word.lower == "all":
        return word.next is None or word.next.lower in ("time", "star", ".", ",", "!")
    modifiers = ("amod", "compound", "nmod", "advmod")
    return word.lower in ("about", "near", "off", "on", "over", "under", "up", "down", "so") and (
        word.dep in modifiers and bool(word.next and _noun_phrase(word.next))
    )


def _only_noun(word: Token) -> bool:
    others = ("VERB", "ADJ", "ADV")
    return bool(lemmas(word.lower, "NOUN")) and not any(lemmas(word.lower, c) for c in others)


def _noun_phrase(word: Token) -> list[Token]:
    """The words from here to the last noun of a phrase with no determiner; none if none comes."""
    tokens = [word, *islice(word.following(), 11)]
    length = 0
    for count, token in enumerate(tokens, 1):
        joined = is_hyphenated(token) or (count > 2 and tokens[count - 2].text == "-")
        if token.tag in NOUN_TAGS or token.tag == "CD":
            length = count
        elif length and not joined and token.text != "-" and tokens[length - 1].tag != "CD":
            break
        elif not joined and not _continues_phrase(token):
            break
    return tokens[:length]


def _continues_phrase(token: Token) -> bool:
    if token.lower in ("and", "but", "or", ","):
        return bool(token.previous and token.previous.dep == "amod")
    if token.lower in NEVER_OWNED:
        return token.text.istitle() and token.text != "I"
    modifier = token.tag.startswith(("JJ", "RB")) or token.tag in ("VBN", "VBG", "VBD", "FW")
    return modifier or token.lower == "every" or token.text in OPENERS or token.text in ("-", "''")


def _shares_noun(token: Token) -> bool:
    """Whether this is the first owner in "his and Maria's house" or "her or their own"."""
    joiner = token.next
    if joiner is None or joiner.lower not in ("and", "or", "/", "&") or joiner.next is None:
        return False
    second = joiner.next
    if second.tag == "PRP$" and second.lower != token.lower and token.lower == "his":
        return joiner.lower != "and" or token.tag == "PRP$"
    for word in islice(joiner.following(), 4):
        if word.tag == "POS":
            return token.lower == "his" or token.tag == "PRP$"
        if word.tag not in NOUN_TAGS | {"PRP$", "JJ", "DT"}:
            break
    return False
