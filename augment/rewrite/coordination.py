"""Decides which later verbs of a sentence share an earlier verb's subject."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.bare_verbs import chance_of_verb, joiner_before, lacks_subject
from augment.rewrite.clauses import (
    DEEPEST,
    FINITE_TAGS,
    clause_head,
    ends_sentence,
    finite_verb,
    first_conjunct,
    is_past,
    is_singular,
    own_subject,
)
from augment.rewrite.estimates import CERTAIN, DOUBTFUL, LIKELY, PROBABLE, Estimate

# The search ends this many words after the subject's last verb, or after this many other clauses.
LONGEST_GAP = 200
MOST_CLAUSES = 8
REMEMBERED_VERBS = 12
PLURAL_SUBJECTS = frozenset("i you we they".split())
DASHES = ("--", "—")
MAIN_CLAUSES = ("conj", "ROOT", "root")
INNER_CLAUSES = ("relcl", "acl:relcl", "advcl", "acl")
FRONTING = frozenset("when after before as once while if although though".split())
CLOSERS = {"(": ")", "[": "]", "``": "''", "“": "”"}


@dataclass(frozen=True, slots=True)
class Candidate(Estimate[Token]):
    """A verb, with the chance that it agrees with a subject."""

    rival: Token | None = None
    """The verb of a clause around the subject's, or inside it, where that alone competes."""


def later_verbs(subject: Token, first: Token, alike: Collection[Token]) -> Iterator[Candidate]:
    """The verbs after `first` that lack a subject, each with the chance that it has this one.

    Subjects that are `alike` need the same verbs, so they are not rivals.
    """
    ours = [first]  # and the latest of the others
    rivals: list[Token] = []  # the verbs of other subjects since our last one
    opened: list[Token] = []
    clauses = 0
    for token in first.following():
        if token.index - ours[-1].index > LONGEST_GAP or clauses > MOST_CLAUSES:
            return
        if token.text in CLOSERS:
            opened.append(token)
        elif opened and token.text == CLOSERS[opened[-1].text]:
            start = opened.pop().index
            rivals = [rival for rival in rivals if rival.index < start]
        elif ends_sentence(token):
            return
        is_verb = chance_of_verb(token, ours[-1])
        if not is_verb or (token.text.istitle() and first.text.islower()):
            continue
        if not lacks_subject(token, [subject, *ours]):
            rivals += [token] if is_verb >= PROBABLE else []
            clauses += is_verb >= PROBABLE
            continue
        sharing = _sharing(token, subject, ours, rivals, alike)
        chance = is_verb * sharing.confidence
        if opened and _belongs_inside(token, opened[-1], ours, rivals):
            chance *= 1 - LIKELY
        if chance > 0.5:
            ours = [first, *ours[1:][-REMEMBERED_VERBS:], token]
            rivals.clear()
        elif is_verb > 0.5:
            rivals.append(token)
        yield Candidate(token, chance, sharing.rival)


def _belongs_inside(verb: Token, opener: Token, ours: list[Token], rivals: list[Token]) -> bool:
    """Whether a verb in brackets or quotation marks has its subject in there too."""
    if rivals and rivals[-1].index > opener.index:
        return True
    joiner = joiner_before(verb)
    quoted = opener.text not in "([" and ours[-1].index < opener.index
    return quoted and joiner is not None and joiner.index > opener.index + 1


def _sharing(
    verb: Token, subject: Token, ours: list[Token], rivals: list[Token], alike: Collection[Token]
) -> Candidate:
    joiner = joiner_before(verb)
    attached = _attached_to(verb)
    outer = _outer_verb(subject, ours[0], attached)
    if joiner and joiner.previous is ours[-1] and _is_listed(verb, subject):
        return Candidate(verb, PROBABLE)
    bare = joiner is not None and joiner.lower not in lexicon.COORDINATORS | {"then", "so"}
    if bare and (_ends_inner_clause(verb, subject, ours) or _completes_relative(verb, ours[-1])):
        return Candidate(verb, 1 - PROBABLE)
    if bare and attached not in ours:
        # After a bare comma, the verb may be that of a subject before ours: "Kim, he says, is".
        in_list = attached is None and not outer and _continues_list(verb, ours[-1])
        return Candidate(verb, DOUBTFUL if in_list else 1 - PROBABLE)
    if attached and own_subject(attached) in alike:
        attached = ours[-1]
    if outer and (above := own_subject(first_conjunct(outer))) and above in alike:
        outer = _outer_verb(above, first_conjunct(outer), None)
    possible = [r for r in rivals if _may_share(r, verb) and own_subject(r) not in alike]
    chance = _chance_against_inner(verb, ours, possible, attached) if possible else CERTAIN
    if outer and _may_share(outer, verb):
        chance = min(chance, _chance_against_outer(verb, subject, ours, outer, attached))
        return Candidate(verb, chance, None if possible or bare or chance >= LIKELY else outer)
    inner = possible[-1] if possible and not bare and all(map(_is_subordinate, possible)) else None
    return Candidate(verb, min(chance, CERTAIN if attached in ours else LIKELY), inner)


def _chance_against_inner(
    verb: Token, ours: list[Token], rivals: list[Token], attached: Token | None
) -> float:
    """Another clause comes between: "She says that Kim sings and leaves"."""
    fits_ours = is_past(ours[-1]) == is_past(verb)
    fitting = [rival for rival in rivals if is_past(rival) == is_past(verb)]
    if fitting and _starts_main_clause(fitting[-1]):
        return 1 - PROBABLE if _after_comma(verb) else 0
    if attached in ours:
        if fitting and not fits_ours and clause_head(fitting[-1]).dep in INNER_CLAUSES:
            return 1 - DOUBTFUL
        return PROBABLE if fitting or not fits_ours else LIKELY
    if fits_ours and not fitting:
        return DOUBTFUL
    coordinated = any(clause_head(rival).dep in MAIN_CLAUSES for rival in rivals)
    if fits_ours and _after_comma(verb) and not coordinated and not any(map(_has_person, fitting)):
        return DOUBTFUL
    return 1 - PROBABLE


def _chance_against_outer(
    verb: Token, subject: Token, ours: list[Token], outer: Token, attached: Token | None
) -> float:
    """Ours is inside another clause: "Kim says that she sings, and leaves"."""
    fits_ours, fits_outer = (is_past(other) == is_past(verb) for other in (ours[-1], outer))
    if fits_ours != fits_outer:
        if fits_ours:
            return LIKELY if attached in ours else DOUBTFUL
        return 1 - PROBABLE
    if _follows_fronted_clause(subject, outer):
        return PROBABLE
    if not _has_person(outer):
        return PROBABLE if attached in ours else DOUBTFUL
    if attached not in ours and attached is not None:
        return 1 - PROBABLE
    return 1 - DOUBTFUL if _after_comma(verb) and len(ours) == 1 else DOUBTFUL


def _outer_verb(subject: Token, first: Token, attached: Token | None) -> Token | None:
    """The earlier verb of a clause that holds ours."""
    if subject.previous and subject.previous.lower in lexicon.COORDINATORS:
        return None
    if attached and attached.index < first.index:
        return attached
    head = clause_head(first)
    outer = _finite_above(head) if head.dep != "conj" else None
    return outer if outer and outer.index < first.index else None


def _is_subordinate(verb: Token) -> bool:
    """Whether the verb's clause is part of another, and has a subject that is no "who"."""
    first = first_conjunct(verb)
    subject = own_subject(first)
    if subject is None or subject.tag in ("WP", "WDT"):
        return False
    return clause_head(first).dep not in MAIN_CLAUSES


def _starts_main_clause(verb: Token) -> bool:
    """Whether a person takes over the sentence, as in "she wins, Kim recovers and attacks"."""
    name = list(takewhile(_may_be_name, islice(verb.preceding(), 3)))
    # In "knew Tom and Kim had left" the name is only the end of a subject.
    opener = name[-1].previous if name and own_subject(verb) in (None, *name) else None
    is_inner = clause_head(verb).dep in INNER_CLAUSES or clause_head(verb).dependents("mark")
    return opener is not None and opener.lower in (",", ";", "and", "but") and not is_inner


def _may_be_name(word: Token) -> bool:
    return word.text.istitle() and word.lower not in lexicon.CLOSED_CLASSES


def _follows_fronted_clause(subject: Token, outer: Token) -> bool:
    """Whether ours is the main clause, whatever the tree says: "When Kim finds out she leaves"."""
    other = own_subject(outer)
    opener = other.subtree()[0].previous if other else None
    if opener is None or opener.lower not in FRONTING:
        return False
    fronted = opener.previous is None or opener.previous.tag in (".", ",", ":", "CC")
    return fronted and not (subject.previous and subject.previous.lower in lexicon.SUBORDINATORS)


def _completes_relative(verb: Token, last: Token) -> bool:
    """Whether a relative pronoun still waits for its verb: "a man who, seeing this, runs"."""
    for token in islice(verb.preceding(), verb.index - last.index):
        if token.tag in FINITE_TAGS:
            break
        if token.lower in ("who", "which") and token.next and token.next.text == ",":
            return True
    return False


def _ends_inner_clause(verb: Token, subject: Token, ours: list[Token]) -> bool:
    """Whether the mark before the verb closes our clause: "Kim, as she was called, was tall"."""
    before = list(islice(verb.preceding(), verb.index - ours[-1].index))
    if before[0].text in DASHES and any(token.text in DASHES for token in before[1:]):
        return True
    opener = subject.previous
    inner = clause_head(ours[0]).dep in INNER_CLAUSES or (
        opener is not None and opener.lower in lexicon.SUBORDINATORS | {"as"}
    )
    conjuncts = clause_head(verb).dependents("conj")
    return inner and not any(not own_subject(other) and finite_verb(other) for other in conjuncts)


def _is_listed(verb: Token, subject: Token) -> bool:
    """Whether this is the middle of "where she lives, eats and sleeps"."""
    if subject.previous and subject.previous.lower in (",", "as", "if", "when", "while"):
        return False  # our clause may be an aside: "Kim, she says, eats and sleeps"
    joiner = verb.next
    if verb.previous is None or verb.previous.text != "," or joiner is None or joiner.next is None:
        return False
    return joiner.lower in ("and", "or") and bool(lexicon.third_person_lemma(joiner.next.lower))


def _continues_list(verb: Token, last: Token) -> bool:
    """Whether this is the middle verb of "skis, swims and runs"."""
    if is_past(verb) != is_past(last):
        return False
    return verb.tag == "NNS" or bool(clause_head(verb).dependents("conj")) or not own_subject(verb)


def _attached_to(verb: Token) -> Token | None:
    """The nearest finite verb that the tree conjoins this one with."""
    head = clause_head(verb)
    return _finite_above(head) if head.dep in ("conj", "dep", "parataxis") else None


def _finite_above(token: Token) -> Token | None:
    return next(filter(None, map(finite_verb, islice(token.ancestors(), DEEPEST))), None)


def _after_comma(verb: Token) -> bool:
    joiner = joiner_before(verb)
    return bool(joiner and joiner.previous and joiner.previous.text == ",")


def _has_person(verb: Token) -> bool:
    """Whether the verb's subject is surely a person. One that it shares may well be."""
    subject = own_subject(verb)
    return subject is None or subject.tag == "NNP" or subject.lower in ("he", "she", "who")


def _may_share(rival: Token, verb: Token) -> bool:
    """Whether the rival's subject has the number that the verb needs."""
    if not is_singular(verb):
        return verb.tag != "VBP" or rival.tag != "VBZ"
    if rival.tag == "VBP" or rival.lower == "were":
        return False
    subject = own_subject(rival)
    if subject is None or is_singular(rival):
        return True
    if subject.lower == "i":
        return verb.lower == "was"
    return subject.tag != "NNS" and subject.lower not in PLURAL_SUBJECTS
