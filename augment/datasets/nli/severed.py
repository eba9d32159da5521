"""Notices where a clause's edge parts a subject from its verb.

An aside between the two misleads parsers: "while Jo, attempting to flee, meets a stranger".
"""

from itertools import takewhile

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import FINITE_TAGS

OPENERS = frozenset(
    "and but while whereas when where because although though after before since until".split()
)


def start_of_stranded_subject(tokens: list[Token]) -> Token | None:
    """The conjunction of a closing "and Jo", if Jo's verb comes after the clause and an aside."""
    tail = takewhile(lambda token: token.tag not in FINITE_TAGS, reversed(tokens))
    opener = next((token for token in tail if token.lower in OPENERS), None)
    if opener is None:
        return None
    commas = 0
    for token in takewhile(lambda token: token.tag not in (".", ":"), opener.following()):
        if commas >= 2 and _follows_comma(token) and _may_be_finite(token):
            return opener
        if not commas and (token.tag in FINITE_TAGS or token.lower in OPENERS):
            break
        commas += token.text == ","
    return None


def lacks_its_subject(subject: Token, verb: Token) -> bool:
    """Whether a comma parts the two, and closes no aside that follows the subject.

    Then the subject is the aside itself ("attempting to flee, meets"), or the verb opens one ("Jo,
    annoyed at the delay").
    """
    if not _follows_comma(verb):
        return False
    between = takewhile(lambda token: token is not verb, subject.following())
    return subject.tag.startswith("VB") or sum(token.text == "," for token in between) == 1


def _follows_comma(token: Token) -> bool:
    before = next((each for each in token.preceding() if each.tag != "RB"), None)
    return before is not None and before.text == ","


def _may_be_finite(token: Token) -> bool:
    """Far from its subject, a verb such as "plots" is often tagged as a noun."""
    return token.tag in FINITE_TAGS or (token.tag == "NNS" and lexicon.is_form(token.text, "VBZ"))
