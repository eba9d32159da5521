"""Reads clauses off a tree, in spaCy's labels or in those of Universal Dependencies."""

from itertools import islice, takewhile

from augment.parse import Token

SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass", "nsubj:outer", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass", "aux:pass", "cop")
FINITE_TAGS = frozenset(["VBZ", "VBP", "VBD", "MD"])
# No sense is made of a tree deeper than this, and climbing it for each word would be quadratic.
DEEPEST = 50


def clause_head(verb: Token) -> Token:
    return verb.head if verb.dep in AUXILIARIES and verb.head else verb


def finite_verb(head: Token) -> Token | None:
    """The word of this clause that carries its tense."""
    words = sorted([head, *head.dependents(*AUXILIARIES)], key=lambda token: token.index)
    return next((word for word in words if word.tag in FINITE_TAGS), None)


def own_subject(verb: Token) -> Token | None:
    subjects = verb.dependents(*SUBJECTS) or clause_head(verb).dependents(*SUBJECTS)
    return subjects[-1] if subjects else None


def first_conjunct(verb: Token) -> Token:
    """The verb that holds the subject of this one: "sings" for the last in "Kim sings and acts"."""
    for _ in range(DEEPEST):
        head = clause_head(verb)
        if own_subject(verb) or head.dep != "conj" or head.head is None:
            break
        verb = finite_verb(head.head) or head.head
    return verb


def ends_sentence(token: Token) -> bool:
    if token.tag != ".":
        return False
    # A title or a quotation can end in a mark of its own: "hosts Jeopardy! and lives in ...".
    marks = list(takewhile(lambda other: not other.text[0].isalnum(), islice(token.following(), 8)))
    word = (marks[-1] if marks else token).next
    if word is None:
        return True
    if token.text != "." and token.previous and token.previous.text[0].isupper():
        in_brackets = word.text.isdigit() and any(mark.text == "(" for mark in marks)
        return not (word.text.islower() or in_brackets or any(mark.text == "," for mark in marks))
    return word.text not in ("and", "but")


def is_past(verb: Token) -> bool:
    return verb.tag in ("VBD", "VBN") or verb.lower in ("would", "could")


def is_singular(verb: Token) -> bool:
    """Whether the verb needs a singular subject. A mistagged one has the tag of a plural noun."""
    return verb.tag in ("VBZ", "NNS") or verb.lower == "was"
