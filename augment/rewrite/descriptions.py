"""Finds the nouns that describe the person of a mention, and not those of anyone else.

It reads spaCy's labels and those of Universal Dependencies.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from augment.edits import Span
from augment.parse import Parse, Token
from augment.pronouns import Case
from augment.rewrite.case import pronoun_case
from augment.rewrite.clauses import FINITE_TAGS, SUBJECTS, own_subject
from augment.rewrite.lexicon import lemmas

OWNERS = ("poss", "nmod:poss")
OBJECTS = ("dobj", "obj")
BEFORE_NAME = ("compound", "nmod", "nmod:desc", "amod")
COMPLEMENTS = ("attr", "oprd", "acomp", "xcomp", "npadvmod", *OBJECTS)
LINKING = frozenset("be become remain stay seem turn".split())
# "Was elected chairwoman", or "elected her chairwoman".
APPOINTING = frozenset(
    "elect reelect appoint reappoint name make vote choose crown proclaim declare consider call "
    "bear raise".split()
)
# "Works as a waitress", or "hired her as a waitress", but not "appears as a waitress".
SERVING = frozenset(
    "work serve train qualify act begin start continue remain stay retire resign step take join "
    "return volunteer enlist succeed replace rise emerge establish live grow identify".split()
)
REGARDING = APPOINTING | frozenset(
    "know hire employ recruit train describe regard remember recognise recognize list credit "
    "nominate install confirm swear select succeed replace introduce honour honor".split()
)
OCCUPATIONS = frozenset(
    "career work job time term tenure year day life experience post position duty stint "
    "appointment election reputation success skill capacity service".split()
)
# What follows "to" after these verbs is done by their object: "asked Kim to be chairman".
TAKES_OTHER_SUBJECT = (*OBJECTS, "iobj", "dative")
LONGEST_LIST = 12


def describing_nouns(parse: Parse, mention: Span) -> list[Token]:
    """The mention's head, then the nouns set beside it or said of it: "he is a policeman"."""
    head = _head(parse, mention)
    if head is None:
        return []
    beside = list(_beside(head))
    said = [noun for name in (head, *beside) for noun in _said_of(name)]
    nouns = [other for noun in (*beside, *said) for other in _with_conjuncts(noun, head)]
    return [head, *(noun for noun in nouns if noun.tag not in ("NNS", "NNPS"))]


def _head(parse: Parse, mention: Span) -> Token | None:
    first = parse.token_at(mention.start)
    if first is None:
        return None
    tokens = [first, *takewhile(lambda token: mention.contains(token.span), first.following())]
    roots = [t for t in tokens if t.head is None or not mention.contains(t.head.span)]
    roots = [t for t in roots if t.tag.startswith(("NN", "PRP"))]
    if not roots:
        return None
    # Where the tree cuts across the mention, an owner ("her" in "her son") is not its head.
    return next((t for t in roots if not t.dep.endswith(("poss", "compound"))), roots[-1])


def _beside(head: Token) -> Iterator[Token]:
    """The nouns of "the actress Ada Obi", "Ada Obi, an actress" and "his wife, Ada Obi"."""
    yield from (noun for noun in head.dependents("appos") if not _opens_list(noun))
    if head.tag != "NNP":
        return
    above = head.head
    if above and head.dep == "appos" and not (_opens_list(head) or _opens_clause(head)):
        yield above
    # In "the sister company Obi", only "company" says what Obi is.
    nouns = [
        noun
        for noun in head.dependents(*BEFORE_NAME)
        if noun.next and not (noun.next.tag == "NN" and noun.next.text.islower())
    ]
    yield from nouns
    if above and head.dep == "conj" and nouns and nouns[0].tag == "NN" and not _has_owner(above):
        yield above  # "the actress and singer Ada Obi"


def _opens_clause(name: Token) -> bool:
    """Whether the name is a subject that the parser missed: "told her mother Ada was late"."""
    verb = name.next
    return verb is not None and verb.tag in FINITE_TAGS and own_subject(verb) is None


def _opens_list(noun: Token) -> bool:
    """Whether someone else is joined on, so that commas part a list: "Ada, her son and Kim"."""
    someone = noun.tag == "NNP" or _has_owner(noun)
    return someone and any(n.tag == "NNP" or _has_owner(n) for n in noun.dependents("conj"))


def _has_owner(noun: Token) -> bool:
    return bool(noun.dependents(*OWNERS))


def _said_of(name: Token) -> Iterator[Token]:
    above = name.head
    for clause in name.dependents("relcl", "acl:relcl", "acl"):
        subject = own_subject(clause)
        if subject is None or subject.lower in ("who", "that"):
            yield from _predicates(clause)
    if above is None:
        return
    if name.dep in SUBJECTS and not name.dependents("conj"):
        yield from _predicates(above)
        yield from _fronted(name, above)
    elif name.dep in OWNERS and _is_one_of(above, OCCUPATIONS, "NOUN"):
        yield from _after_as(above)  # "her career as an actress"
    elif name.dep in OWNERS and name.previous and _is_one_of(name.previous, APPOINTING):
        if pronoun_case(name).value is Case.OBJECT:
            yield above  # "elected her chairwoman"
    elif name.dep == "compound" and above.head and _is_one_of(above.head, APPOINTING):
        if above.previous is name and not above.dependents("det", *OWNERS):
            yield above  # "made Ada Obi chairwoman"
    elif name.dep in OBJECTS and _is_one_of(above, REGARDING - {"succeed", "replace"}):
        yield from above.dependents("oprd", "xcomp")
        yield from _after_as(above)
    elif name.dep == "attr" and name.tag == "NNP" and not _is_denied(above):
        yield from above.dependents("nsubj")  # "the chairwoman is Ada Obi"


def _predicates(clause: Token) -> Iterator[Token]:
    """What this clause, and those that share its subject, say that the subject is."""
    clauses = [clause]
    for verb in islice(clauses, LONGEST_LIST):
        clauses += (other for other in _clauses_under(verb) if not own_subject(other))
        if _is_denied(verb):
            continue
        if verb.dependents("cop"):
            yield from () if verb.dependents("case") else [verb]
            continue
        passive = bool(verb.dependents("auxpass", "aux:pass")) or (
            verb.tag == "VBN" and not verb.dependents("aux")
        )
        if _is_one_of(verb, APPOINTING if passive else LINKING) or verb.dependents("attr"):
            complements = verb.dependents(*COMPLEMENTS)
            yield from (noun for noun in complements if not noun.dependents("cop"))
        if _is_one_of(verb, REGARDING if passive else SERVING):
            yield from _after_as(verb)
            for noun in verb.dependents(*OBJECTS):
                if _is_one_of(noun, OCCUPATIONS, "NOUN"):
                    yield from _after_as(noun)  # "took a job as a waitress"


def _clauses_under(verb: Token) -> Iterator[Token]:
    has_object = bool(verb.dependents(*TAKES_OTHER_SUBJECT))
    for child in verb.children:
        if child.dep == "prep":
            if child.lower in ("after", "before", "since", "by", "while", "despite", "on", "upon"):
                yield from child.dependents("pcomp")  # "after working as a waitress"
        elif child.tag.startswith("VB") or child.dependents("cop"):
            shares = child.index < verb.index or not has_object
            if child.dep == "conj" or (shares and child.dep in ("xcomp", "advcl")):
                yield child


def _fronted(subject: Token, clause: Token) -> Iterator[Token]:
    """The nouns of "As a mother, she ..." and "A mother of two, she ..."."""
    for noun in _after_as(clause):
        if noun.index < subject.index:
            yield noun
    for noun in clause.dependents("npadvmod", "advcl", "dep", "nsubj", "nsubjpass", "ccomp"):
        described = any(word.lower in ("a", "an", "the") for word in noun.children)
        if described and noun.index < subject.index and _follows_comma(subject):
            yield noun


def _follows_comma(name: Token) -> bool:
    before = next((word for word in islice(name.preceding(), 4) if word.head is not name), None)
    return before is not None and before.text == ","


def _after_as(token: Token) -> Iterator[Token]:
    for child in token.children:
        if child.lower == "as":
            yield from child.dependents("pobj")
        elif any(word.lower == "as" for word in child.dependents("case")):
            yield child


def _with_conjuncts(noun: Token, head: Token) -> list[Token]:
    """The noun and those listed with it: "an actress, singer and businesswoman"."""
    nouns = [noun]
    for one in islice(nouns, LONGEST_LIST):
        nouns += (
            other
            for other in one.dependents("conj", "appos")
            if other is not head and not own_subject(other) and not _is_denied(other)
        )
    return nouns


def _is_denied(token: Token) -> bool:
    denials = (word for word in token.children if word.lower in ("not", "n't", "never", "no"))
    return any(not (w.next and w.next.lower in ("only", "just", "longer")) for w in denials)


def _is_one_of(token: Token, words: Iterable[str], word_class: str = "VERB") -> bool:
    return not {token.lower, *lemmas(token.lower, word_class)}.isdisjoint(words)
