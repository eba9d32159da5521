"""The forms of single words: verbs, nouns, articles and capitals."""

import re
from functools import lru_cache

from augment.parse import Token
from augment.rewrite.contractions import contracted_verb
from augment.rewrite.lexicon import inflect, lemmas, third_person_lemma

IRREGULAR_PLURALS = {"is": "are", "was": "were", "has": "have", "does": "do"}
SINGULARS = {plural: singular for singular, plural in IRREGULAR_PLURALS.items()}
SINGULARS |= {"am": "is", "'re": "'s", "'ve": "'s", "'m": "'s"}
CONTRACTED_PLURALS = {"is": "re", "has": "ve"}
NEGATED = re.compile(r"(is|was|has|does|are|were|have|do)(n'?t)")

NOUN_ENDINGS = {"person": "people", "child": "children", "man": "men", "wife": "wives"}
REGULAR_IN_MAN = frozenset("german human roman shaman talisman caiman ottoman".split())
VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|one-|u[bfklrstv][aeiou]|uni(?![mnd])|unanim|ukr)[aeiou]"
    r"|hour|heir|honest|hono|8|1[18]\b"
)


def match_case(new: str, old: str) -> str:
    """`new`, with the capitals of `old`."""
    letters = [character for character in old if character.isalpha()]
    if old.isupper() and (len(letters) > 1 or not old[0].isalpha()):
        return new.upper()
    return new[:1].upper() + new[1:] if letters and letters[0].isupper() else new


def plural_verb(token: Token) -> str | None:
    """The form that a singular finite verb takes after "they"; None if it stays as it is."""
    if token.lower in ("'s", "s"):
        return plural_contraction(token, contracted_verb(token).value)
    if negated := NEGATED.fullmatch(token.lower):
        plural = IRREGULAR_PLURALS.get(negated[1])
        return plural and match_case(plural, token.text) + token.text[negated.end(1) :]
    prefix, hyphen, verb = token.text.rpartition("-")
    if re.fullmatch(r"[A-Z]{2,}s", verb):
        return token.text[:-1]  # "DJs", "OKs"
    plural = IRREGULAR_PLURALS.get(verb.lower()) or third_person_lemma(verb.lower())
    return plural and prefix + hyphen + match_case(plural, verb)


def singular_verb(token: Token) -> str | None:
    """The form that a plural finite verb takes after "she"; None if it stays as it is."""
    if singular := SINGULARS.get(token.lower):
        apostrophe = token.text[0] if singular == "'s" else "'"
        return match_case(singular.replace("'", apostrophe), token.text)
    if token.tag not in ("VBP", "VB") or token.lower in ("be", "ai"):
        return None
    prefix, hyphen, verb = token.text.rpartition("-")
    if verb.lower() not in (lemmas(verb.lower(), "VERB") or [verb.lower()]):
        return None  # a past form with the wrong tag
    return prefix + hyphen + match_case(inflect(verb.lower(), "VBZ"), verb)


def plural_contraction(token: Token, verb: str) -> str:
    """The plural of an 's that stands for `verb`."""
    previous = token.previous
    if verb == "does":
        attached = previous is not None and previous.span.end == token.span.start
        plural = " do" if attached else "do"
    else:
        plural = ("’" if token.text[0] == "’" else "'") + CONTRACTED_PLURALS[verb]
    return plural.upper() if token.text.isupper() else plural


@lru_cache(maxsize=4096)
def plural_noun(word: str) -> str:
    if word.isupper() and len(word) > 1:
        return word + "s"
    lower = word.lower()
    for ending, plural in NOUN_ENDINGS.items():
        if lower.endswith(ending) and lower not in REGULAR_IN_MAN:
            return match_case(lower.removesuffix(ending) + plural, word)
    return match_case(inflect(lower, "NNS"), word)


def indefinite_article(word: str) -> str:
    if word.isupper() and 1 < len(word) <= 3:
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    return "an" if VOWEL_SOUND.match(word.lower()) else "a"
