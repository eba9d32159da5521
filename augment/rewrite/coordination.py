"""Finds the later verbs of a sentence that share an earlier verb's subject."""

from collections.abc import Iterator
from itertools import islice

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import (
    FINITE_TAGS,
    clause_head,
    ends_sentence,
    finite_verb,
    own_subject,
)
from augment.rewrite.judged import CERTAIN, DOUBTFUL, LIKELY, PROBABLE, Judged
from augment.rewrite.lexicon import NOUN_TAGS, is_adverb, is_hyphenated, lemmas

LONGEST_SENTENCE = 200
JOINERS = lexicon.COORDINATORS | {",", ";", "then", "so", "--", "—", "/", "+"}
SINGULAR_AUXILIARIES = frozenset(["is", "was", "has", "does"])
PLURAL_SUBJECTS = frozenset("i you we they".split())
STARTS_OBJECT = lexicon.DETERMINERS | lexicon.OBJECT_PRONOUNS


def later_verbs(subject: Token, first: Token) -> Iterator[Judged[Token]]:
    """The verbs after `first` that lack a subject, each with the chance that it has this one."""
    ours = [first]
    rivals: list[Token] = []
    for token in islice(first.following(), LONGEST_SENTENCE):
        if ends_sentence(token):
            return
        is_verb = _chance_of_verb(token, ours[-1])
        if not is_verb:
            continue
        if not _lacks_subject(token, subject):
            if token.tag in FINITE_TAGS:
                rivals.append(token)
            continue
        chance = is_verb * _chance_of_sharing(token, ours, rivals)
        (ours if chance > 0.5 else rivals).append(token)
        if chance > 0.5:
            rivals.clear()
        yield Judged(token, chance)


def _start_of_word(token: Token) -> Token:
    while token.previous and token.previous.previous and is_hyphenated(token.previous.previous):
        token = token.previous.previous
    return token


def _joiner(verb: Token) -> Token | None:
    """The "and", or the comma, that comes before the verb, past any adverbs."""
    for token in islice(_start_of_word(verb).preceding(), 5):
        if token.lower in JOINERS and not (token.lower in ("then", "so") and _joiner(token)):
            return token
        if not is_adverb(token):
            break
    return None


def _chance_of_verb(token: Token, last: Token) -> float:
    """The chance that this is a finite verb, given the subject's last verb."""
    if token.lower in SINGULAR_AUXILIARIES:
        return CERTAIN
    if is_hyphenated(token):
        return 0
    if token.tag in ("VBZ", "NNS") and lexicon.third_person_lemma(token.lower) and _joiner(token):
        return _chance_of_third_person(token, last)
    if token.tag == "VB" and last.tag == "VBP" and token.dep == "conj":
        return PROBABLE if token.head is last and not token.dependents("aux") else 0
    return CERTAIN if token.tag in FINITE_TAGS else 0


def _chance_of_third_person(token: Token, last: Token) -> float:
    """Tells "writes songs and plays guitar" from "writes songs and plays"."""
    tagged_verb = token.tag == "VBZ"
    if not lemmas(token.lower, "VERB"):
        return PROBABLE if tagged_verb and not lemmas(token.lower, "NOUN") else 0
    if not lemmas(token.lower, "NOUN"):
        return CERTAIN if tagged_verb or token.text.islower() else 0
    joiner, after = _joiner(token), token.next
    before = joiner.previous if joiner else None
    if before and before.text == ",":
        before = before.previous
    present = last.tag != "VBD" and last.lower != "was"
    has_object = after is not None and after.lower in STARTS_OBJECT
    if present and (before is last or has_object or (token.previous and is_adverb(token.previous))):
        return LIKELY
    in_list = before is not None and before.tag == "NNS"
    if tagged_verb:
        bare = after is None or after.lower == "of" or not lexicon.is_word(after)
        if in_list and (bare or not (present or has_object)):
            return DOUBTFUL if present and token.dep == "conj" else 1 - DOUBTFUL
        return LIKELY
    if not present or not token.text.islower():
        return 0
    if token.dep == "conj" and token.head and token.head.tag == "VBZ":
        return DOUBTFUL
    if not in_list and after and after.lower != "of" and _starts_complement(after):
        return DOUBTFUL
    return 1 - LIKELY if in_list else 1 - PROBABLE


def _starts_complement(token: Token) -> bool:
    return token.tag in NOUN_TAGS | {"JJ", "RP", "TO"} or token.lower in ("in", "as", "at", "with")


def _lacks_subject(verb: Token, subject: Token) -> bool:
    own = own_subject(verb)
    joiner = _joiner(verb)
    if joiner is None:
        return own is subject or (own is None and clause_head(verb).dep == "conj")
    after = lexicon.word_after(verb)
    if after and after.lower in lexicon.SUBJECT_PRONOUNS and verb.lower in SINGULAR_AUXILIARIES:
        return False  # "and so is she", "doesn't he?"
    if own and own.index > verb.index:
        return False
    # Straight after "and" there is no room for a subject, whatever the tree says.
    return joiner.lower in lexicon.COORDINATORS or own is None or own is subject


def _chance_of_sharing(verb: Token, ours: list[Token], rivals: list[Token]) -> float:
    joiner = _joiner(verb)
    attached = _attached_to(verb)
    if joiner is None or joiner.lower not in lexicon.COORDINATORS | {"then"}:
        # After a bare comma, the verb may be that of a subject before ours: "Kim, he says, is".
        if attached is None:
            return DOUBTFUL if not rivals and _continues_list(verb, ours[0]) else 1 - LIKELY
        if attached not in ours and attached not in rivals:
            return 1 - LIKELY
    if attached and attached.index < ours[0].index and _may_share(attached, verb):
        return _chance_against_outer(verb, ours[-1], attached)
    possible = [rival for rival in rivals if _may_share(rival, verb)]
    if not possible:
        return CERTAIN if attached in ours else LIKELY
    same_tense = [rival for rival in possible if _is_past(rival) == _is_past(verb)]
    if attached in ours:
        return PROBABLE if same_tense else LIKELY
    if not same_tense and _is_past(ours[-1]) == _is_past(verb):
        return DOUBTFUL
    return 1 - PROBABLE


def _chance_against_outer(verb: Token, last: Token, outer: Token) -> float:
    """The tree joins the verb to a clause around ours: "Kim says that she sings, and leaves"."""
    if _is_past(outer) != _is_past(verb) == _is_past(last):
        return DOUBTFUL
    return 1 - PROBABLE


def _continues_list(verb: Token, first: Token) -> bool:
    return verb.tag == "NNS" or (
        clause_head(first).head is clause_head(verb) and not own_subject(verb)
    )


def _attached_to(verb: Token) -> Token | None:
    """The nearest finite verb that the tree conjoins this one with."""
    head = clause_head(verb)
    if head.dep not in ("conj", "dep", "parataxis"):
        return None
    above = head.head
    while above and not finite_verb(above):
        above = above.head
    return finite_verb(above) if above else None


def _is_past(verb: Token) -> bool:
    return verb.tag in ("VBD", "VBN") or verb.lower in ("would", "could")


def _may_share(rival: Token, verb: Token) -> bool:
    """Whether the rival's subject has the number that the verb needs."""
    singular = verb.tag in ("VBZ", "NNS") or verb.lower == "was"
    if not singular:
        return verb.tag != "VBP" or rival.tag != "VBZ"
    if rival.tag == "VBP" or rival.lower == "were":
        return False
    subject = own_subject(rival)
    if subject is None or rival.tag == "VBZ" or rival.lower == "was":
        return True
    if subject.lower == "i":
        return verb.lower == "was"
    return subject.tag != "NNS" and subject.lower not in PLURAL_SUBJECTS
