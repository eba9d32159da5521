"""Dependencies, in spaCy's labels, from the phrase-structure trees of CoNLL-2012's parse column.

The head rules go only as far as agreement and case need: subjects, auxiliaries, coordination,
objects and owners. Other relations are `dep`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

PARSE_BIT = re.compile(r"((?:\([A-Z]+)*)\*(\)*)")
CLAUSES = ("S", "SINV", "SQ", "SBARQ")
VERBS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "TO")
NOUNS = ("NN", "NNS", "NNP", "NNPS", "PRP", "NML", "WP")
NOUN_PHRASES = ("NP", "NML", "WHNP")
COPULAS = frozenset("be am is are was were been being 's 're 'm".split())
MODIFIERS = {
    **dict.fromkeys(("RB", "ADVP", "WHADVP"), "advmod"),
    **dict.fromkeys((",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH"), "punct"),
    **{"CC": "cc", "CONJP": "cc", "DT": "det", "PRP$": "poss", "POS": "case", "PP": "prep"},
    **{"JJ": "amod", "PRT": "prt", "PRN": "parataxis"},
}


class _Node(NamedTuple):
    label: str
    head: int
    """The position of its head word."""
    owns: bool = False
    """Whether it ends in the possessive 's."""


def dependencies(
    words: Sequence[str], tags: Sequence[str], bits: Sequence[str]
) -> list[tuple[int, str]] | None:
    """Each word's head and label, or None if bits such as `(S(NP*)` do not make one tree."""
    tree = [(position, "ROOT") for position in range(len(words))]
    stack: list[tuple[str, list[_Node]]] = [("", [])]
    for position, (tag, bit) in enumerate(zip(tags, bits, strict=True)):
        match = PARSE_BIT.fullmatch(bit)
        if match is None:
            return None
        stack += ((label, []) for label in match[1].split("(")[1:])
        if len(stack) <= max(len(match[2]), 1):
            return None
        stack[-1][1].append(_Node(tag, position, owns=tag == "POS"))
        for _ in match[2]:
            label, children = stack.pop()
            head = _head(label, children)
            is_copula = words[head.head].lower() in COPULAS
            for child in children:
                if child is not head:
                    tree[child.head] = head.head, _relation(label, child, head, children, is_copula)
            stack[-1][1].append(_Node(label, head.head, children[-1].label == "POS"))
    return tree if len(stack) == 1 and len(stack[0][1]) == 1 else None


def _head(label: str, children: list[_Node]) -> _Node:
    if label in NOUN_PHRASES:
        ends = (n for n, child in enumerate(children) if n and child.label in ("CC", "PP", "SBAR"))
        nouns = [child for child in children[: next(ends, None)] if child.label in NOUNS]
        if nouns:
            return nouns[-1]
        preferences: tuple[tuple[str, ...], ...] = (NOUN_PHRASES,)
    elif label == "PP":
        preferences = (("IN", "TO"),)
    else:
        preferences = ("VP",), VERBS if label in ("VP", *CLAUSES) else (), CLAUSES
    candidates = (c for labels in preferences for c in children if c.label in labels and not c.owns)
    content = [child for child in children if MODIFIERS.get(child.label) != "punct"] or children
    return next(candidates, content[-1])


def _relation(label: str, child: _Node, head: _Node, siblings: list[_Node], is_copula: bool) -> str:
    if child.label in MODIFIERS:
        return MODIFIERS[child.label]
    if label in NOUN_PHRASES:
        return _in_noun_phrase(child, head, siblings)
    if label == "PP":
        return "pobj"
    if label not in ("VP", *CLAUSES):
        return "dep"
    if child.label in VERBS:
        return "aux" if child.head < head.head else "conj"
    if child.label == head.label or (child.label in CLAUSES and head.label in CLAUSES):
        return "conj"
    if child.label == "NP":
        if child is _subject(label, head, siblings):
            return "nsubj"
        return "npadvmod" if child.head < head.head else "attr" if is_copula else "dobj"
    if child.label in ("SBAR", *CLAUSES):
        return "ccomp" if label == "VP" else "advcl"
    return "dep"


def _subject(label: str, head: _Node, siblings: list[_Node]) -> _Node | None:
    """The last noun phrase before the verb ("Today she left"), or the first in an inversion."""
    phrases = [child for child in siblings if child.label == "NP"] if label != "VP" else []
    before = [phrase for phrase in phrases if phrase.head < head.head]
    return before[-1] if before else next(iter(phrases), None)


def _in_noun_phrase(child: _Node, head: _Node, siblings: list[_Node]) -> str:
    if child.owns:
        return "poss"
    if child.head < head.head:
        return "compound" if child.label in NOUNS else "amod"
    if child.label in (*NOUNS, *NOUN_PHRASES):
        return "conj" if any(sibling.label == "CC" for sibling in siblings) else "appos"
    return "relcl" if child.label == "SBAR" else "acl"
