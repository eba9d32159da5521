"""Hides a clause's subject where a candidate would otherwise be its own object.

"Jo met the cooks and thanked them" gives "Somebody thanked Jo", since "Jo thanked Jo" is not
English, and would give its label away.
"""

from collections.abc import Collection
from itertools import takewhile

from augment.datasets.nli.clause import Clause
from augment.edits import Edit, Span
from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.agreement import agreeing_verbs
from augment.rewrite.clauses import AUXILIARIES, SUBJECTS, finite_verb
from augment.rewrite.inflection import singular_verb

SOMEBODY = "somebody"
LINKING_ADVERBS = frozenset(
    "then also later afterwards subsequently so thus therefore instead still yet".split()
)


def hide_subject(
    clause: Clause, pronoun: Token, candidates: Collection[Span], *, only_conjunct: bool = False
) -> list[Edit]:
    """Edits that make a subject who is a candidate "somebody", less what else it is said to do.

    With `only_conjunct`, there are none unless the pronoun's verb is joined to an earlier one.
    """
    subject = clause.head.dependents(*SUBJECTS)[0]
    phrase = subject.subtree()
    between = list(takewhile(lambda token: token is not clause.head, pronoun.ancestors()))
    if (
        not any(candidate.contains(subject.span) for candidate in candidates)
        or pronoun.index <= phrase[-1].index
        or subject.dependents("conj")
        or any(verb.dependents(*SUBJECTS) and finite_verb(verb) for verb in between)
    ):
        return []
    start = _start_of_conjunct(clause.head, between)
    if only_conjunct and not start:
        return []
    start = start or next(filter(lexicon.is_word, phrase[-1].following()))
    edits = [Edit(phrase[0].span.start, start.span.start, f"{SOMEBODY} ", "subject")]
    for verb in (verb.value for verb in agreeing_verbs(subject)):
        if verb.index >= start.index and (form := singular_verb(verb)):
            edits.append(Edit(verb.span.start, verb.span.end, form, "verb"))
    return edits


def _start_of_conjunct(head: Token, below: list[Token]) -> Token | None:
    """The first word of the "and ..." that holds the pronoun, if it has a tense of its own."""
    verb = next((t for t in below if t.dep == "conj" and _has_own_tense(t, head)), None)
    if verb is None:
        return None
    start = verb
    for token in verb.preceding():
        if token.lower in ("and", "but"):
            return start
        if token.dep not in AUXILIARIES and not lexicon.is_adverb(token):
            return None
        if token.lower not in LINKING_ADVERBS:
            start = token
    return None


def _has_own_tense(verb: Token, head: Token) -> bool:
    """Unlike "paid" in "was hired and paid", or "pay" in "will come and pay"."""
    if verb.dependents(*AUXILIARIES):
        return finite_verb(verb) is not None
    if any(auxiliary.dep.endswith("pass") for auxiliary in head.children):
        return verb.tag in ("VBD", "VBZ") and bool(verb.dependents("dobj", "obj", "dative"))
    if verb.tag in ("VB", "VBP"):
        return verb.head is head and head.tag == "VBP"
    is_past = verb.tag == "VBN" and lexicon.is_form(verb.lower, "VBD")
    return is_past or finite_verb(verb) is not None
