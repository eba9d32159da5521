"""Whether the meaning of a DPR sentence can still decide its label.

Its sentences are loosely written, and many lean on who a name was. Once the names are gone, the
label stays sensible where one clause gives a reason for, or a report of, the other.
"""

import re

from augment.parse import Parse, Token
from augment.rewrite.clauses import finite_verb

_CONNECTIVES = frozenset("because since so that although though if what as after until".split())
_PURPOSE = re.compile(r"\b(?:so that|in order to)\b")


def loose_connection(pronoun: Token, parse: Parse) -> str | None:
    """Why the pronoun's clause is too loosely tied to the rest, if it is."""
    if any(token.text == "I" for token in parse.tokens):
        return "a first person"
    if _PURPOSE.search(parse.text, 0, pronoun.span.start):
        return "a purpose, which either person may serve"
    connective = next((t for t in pronoun.preceding() if t.lower in _CONNECTIVES), None)
    joiner = next((t for t in pronoun.preceding() if t.tag == "CC" or t.text == ","), None)
    if connective is None or (joiner and joiner.index > connective.index):
        return "no connective such as because"
    before = [verb for verb in map(finite_verb, connective.preceding()) if verb]
    after = [verb for verb in map(finite_verb, connective.following()) if verb]
    if not before or not after or _is_past(before[-1]) != _is_past(after[0]):
        return "the clauses differ in tense"
    return None


def _is_past(verb: Token) -> bool:
    return verb.tag == "VBD" or verb.lower in ("could", "would", "might", "should")
