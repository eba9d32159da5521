"""Finds the smallest clause around a pronoun that its sentence asserts and that can stand alone."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice, takewhile

from augment.datasets.nli.severed import lacks_its_subject, start_of_stranded_subject
from augment.datasets.set_aside import UnfitError
from augment.edits import Span
from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import AUXILIARIES, SUBJECTS, finite_verb

LONGEST_CLAUSE = 40
RELATIVE = ("relcl", "acl:relcl", "acl")
COMPLEMENTS = ("ccomp", "xcomp", "csubj", "csubjpass", "pcomp")
FRONTED = ("prep", "obl")
ARGUMENTS = ("ccomp", "dobj", "obj", "attr", "acomp", "dep", "xcomp")
CONDITIONS = frozenset("if unless whether lest provided providing".split())
# After these a clause may be untrue ("before he could speak") or incomplete ("as she had hoped").
INCOMPLETE = frozenset("as than before like except whenever wherever".split())
# As in DNC's own recast, what someone is said to report or to know is taken as so.
REPORTING = frozenset(
    "add admit announce confess confirm declare disclose discover explain find inform know learn "
    "mention note notice notify realise realize recall remember remind report reveal say see show "
    "state tell warn write".split()
)
CAUSING = frozenset(["help", "let", "make"])
ASKING = frozenset("unclear unknown uncertain known know sure asked asks wondered".split())
OPEN_ENDS = frozenset("CC DT IN MD TO PRP$ WDT WP WP$ WRB POS HYPH".split())
BRACKETS = (("(", ")"), ("[", "]"), ("``", "''"), ("“", "”"))
OPEN_SINGLE_QUOTE = re.compile(r"(?:^|\s)['`‘](?![`'])(?:[^'’]|['’]\w)*$")
# A parser may end a sentence at one of these.
ABBREVIATION = re.compile(
    r"(?:[A-HJ-UW-Z]|Capt|Col|Gen|Gov|Hon|Lt|Maj|No|Rev|Rt|St|Vol|vs|Feb|Aug|Sept?|Oct|Nov|Dec)\.?"
)
SEVERED = "the clause parts a subject from its verb"
OUT_OF_ORDER = "the clause's words are out of their usual order"


@dataclass(frozen=True, slots=True)
class Clause:
    head: Token
    tokens: list[Token]

    @property
    def span(self) -> Span:
        return Span(self.tokens[0].span.start, self.tokens[-1].span.end)


def find_clause(text: str, pronoun: Token, people: Collection[Span], *, is_passage: bool) -> Clause:
    """The clause, without the word that introduces it or its last punctuation.

    `people` are known to name people, and so to be told things. A passage's clause is cut as short
    as it can be, since its sentences run on and name the candidates again.
    """
    head = _clause_head(pronoun, people)
    subject = head.dependents(*SUBJECTS)[0]
    first = _first_token(head, subject, pronoun)
    last = _last_token(head, pronoun, short=is_passage)
    tokens = [first, *islice(first.following(), last.index - first.index)]
    _check_edges(tokens, head, subject)
    # GAP has * for each accented letter, which the tagger takes for punctuation.
    while (mark := tokens[-1].next) and mark.text == "*" and mark.span.start == tokens[-1].span.end:
        tokens.append(mark)
    clause = Clause(head, tokens)
    _check_punctuation(clause.span.of(text), text[: pronoun.span.start])
    return clause


def _clause_head(pronoun: Token, people: Collection[Span]) -> Token:
    above = list(pronoun.ancestors())
    doubted = [
        position
        for position, link in enumerate(above)
        if not (_is_asserted(link) or _is_told(link, people))
    ]
    for head in above[doubted[-1] + 1 if doubted else 0 :]:
        is_finite = head.dependents(*SUBJECTS) and finite_verb(head)
        if is_finite and (_stands_alone(head) or _is_told(head, people)):
            return head
    raise UnfitError("no finite clause holds the pronoun")


def _is_told(head: Token, people: Collection[Span]) -> bool:
    """Parsers take "told the customer that she could pay" for a relative clause."""
    opener = head.subtree()[0]
    hearer = opener.previous
    if opener.lower != "that" or opener.dep in SUBJECTS or not hearer or not hearer.head:
        return False
    verb = hearer.head.head if hearer.head.lower == "to" else hearer.head
    return verb is not None and _reports(verb) and any(p.contains(hearer.span) for p in people)


def _is_reporting(verb: Token, verbs: frozenset[str] = REPORTING) -> bool:
    return not verbs.isdisjoint(lexicon.lemmas(verb.lower, "VERB"))


def _reports(verb: Token, verbs: frozenset[str] = REPORTING) -> bool:
    return _is_reporting(verb, verbs) and not _has_modal(verb) and not _is_negated(verb)


def _openers(head: Token) -> list[Token]:
    """The conjunctions and question words that come before a clause's verb."""
    verb = finite_verb(head) or head
    subjects = head.dependents(*SUBJECTS)
    start = subjects[0].subtree()[0].index if subjects else verb.index
    return [
        token
        for child in head.children
        if child.dep not in ("advcl", "ccomp", "parataxis")
        for token in child.subtree()
        if token.index <= start
        and (token.tag.startswith("W") or (token is child and token.dep in ("mark", "advmod")))
    ]


def _is_asserted(link: Token) -> bool:
    """Whether what hangs from this word holds whenever what it hangs from does."""
    parent = link.head
    if parent is None or not link.dependents(*SUBJECTS):
        return True
    openers = {token.lower for token in _openers(link)}
    verb = finite_verb(link) or link
    if openers & (CONDITIONS | {"before"}) or ("until" in openers and verb.tag != "VBD"):
        return False
    if link.dep == "conj":
        is_alternative = any(c.lower in ("or", "nor") for c in link.subtree()[:1] + parent.children)
        return not is_alternative and not _has_condition(parent)
    if link.dep == "advcl":
        return not (openers & {"so", "that"} and _has_modal(link))
    if link.dep in COMPLEMENTS and link.index > parent.index:
        return _reports(parent, REPORTING | CAUSING)
    return link.dep not in ("csubj", "csubjpass", "acl")


def _has_modal(head: Token) -> bool:
    return any(auxiliary.tag == "MD" for auxiliary in head.dependents(*AUXILIARIES))


def _is_negated(head: Token) -> bool:
    return any(child.lower in ("not", "n't", "never") for child in head.children)


def _is_condition(clause: Token) -> bool:
    return any(mark.lower in CONDITIONS for mark in clause.dependents("mark"))


def _has_condition(head: Token) -> bool:
    return any(map(_is_condition, head.dependents("advcl")))


def _stands_alone(head: Token) -> bool:
    if head.dep in RELATIVE:
        return False
    before = head.subtree()[0].previous
    is_asked = before is not None and before.lower in ASKING
    circumstance = ("when", "where") if head.dep == "advcl" and not is_asked else ()
    return _gives_reason(head) or not any(
        token.lower in INCOMPLETE or (token.tag.startswith("W") and token.lower not in circumstance)
        for token in _openers(head)
    )


def _gives_reason(head: Token) -> bool:
    """Whether "as" means "because" or "while": its clause is whole, and compares nothing."""
    opener = head.subtree()[0]
    sentence = takewhile(lambda token: token.tag != ".", opener.preceding())
    return (
        [token.lower for token in _openers(head)] == ["as"]
        and head.dep == "advcl"
        and bool(head.dependents("dobj", "obj", "attr", "acomp"))
        and not any(token.lower in ("as", "so", "same", "such", "just") for token in sentence)
    )


def _first_token(head: Token, subject: Token, pronoun: Token) -> Token:
    """The subject's first word, or that of a phrase before it that the clause needs or dates."""
    first = subject.subtree()[0]
    if first.previous and first.previous.lower == "only":
        first = first.previous
    adjacent = True
    for child in reversed(head.children):
        if child.index >= first.index or not lexicon.is_word(child):
            continue
        if child.dep in ARGUMENTS and child.lower != "that" and not _is_run_on(child, head):
            raise UnfitError(OUT_OF_ORDER)
        phrase = child.subtree()
        dates = child.dep in FRONTED and not any(t.tag.startswith(("PRP", "W")) for t in phrase)
        adjacent = adjacent and dates
        if (adjacent and _opens_sentence(phrase[0])) or pronoun in phrase or _is_condition(child):
            first = phrase[0]
    while first.next and not lexicon.is_word(first) and first.text not in '``"“(':
        first = first.next
    if first.index > pronoun.index:
        raise UnfitError(OUT_OF_ORDER)
    return first


def _is_run_on(earlier: Token, head: Token) -> bool:
    """Whether a clause that the parser made an argument is a sentence of its own."""
    if any(t.text == ";" for t in islice(earlier.following(), head.index - earlier.index)):
        return True
    later = [child for child in head.dependents("conj", *ARGUMENTS) if child.index > head.index]
    return earlier.dep == "ccomp" and bool(later) and not _is_reporting(head)


def _opens_sentence(token: Token) -> bool:
    """Whether nothing comes before it but a word such as "However,"."""
    before = token.previous
    if before and before.text == "," and before.previous and before.previous.tag == "RB":
        before = before.previous.previous
    return before is None or before.tag == "."


def _last_token(head: Token, pronoun: Token, *, short: bool) -> Token:
    """The clause's last word, less the further clauses that follow a comma or a conjunction."""
    tokens = head.subtree()
    core = max(head.index, pronoun.index)
    stop = next((t.index for t in tokens if t.index > core and t.text == ";"), tokens[-1].index + 1)
    while True:
        tokens = [token for token in tokens if token.index < stop]
        while tokens[-1].index > core and tokens[-1].tag in (".", ",", ":", "CC"):
            tokens.pop()
        starts = (_start_of_extra(token, tokens[-1], head, short=short) for token in tokens)
        ends = (*starts, start_of_stranded_subject(tokens))
        extras = [start.index for start in ends if start and start.index > core]
        if not extras:
            return tokens[-1]
        stop = min(extras)


def _start_of_extra(token: Token, last: Token, head: Token, *, short: bool) -> Token | None:
    """Where a clause that can be dropped from the end begins, if this is the verb of one."""
    if token.dep not in ("conj", "advcl", "parataxis", "relcl", "acl:relcl"):
        return None
    if not (token.tag.startswith("VB") or finite_verb(token)) or _is_condition(token):
        return None
    phrase = token.subtree()
    start = phrase[0]
    if start.previous and start.previous.tag == "CC":
        start = start.previous
    if phrase[-1].index < last.index or start.lower in ("or", "nor"):
        return None
    after_comma = "," in (start.text, start.previous and start.previous.text)
    if token.dep == "conj":
        is_new = token.head is head and (short or bool(token.dependents(*SUBJECTS)))
        return (
            start if start.tag == "CC" and finite_verb(token) and (after_comma or is_new) else None
        )
    return start if after_comma else None


def _check_edges(tokens: list[Token], head: Token, subject: Token) -> None:
    last = tokens[-1]
    verb = finite_verb(head) or head
    if verb.index < subject.index or len(head.dependents(*SUBJECTS)) > 1:
        raise UnfitError(OUT_OF_ORDER)
    if lacks_its_subject(subject, verb) or start_of_stranded_subject(tokens):
        raise UnfitError(SEVERED)
    if sum(map(lexicon.is_word, tokens)) > LONGEST_CLAUSE:
        raise UnfitError(f"the clause has over {LONGEST_CLAUSE} words")
    after = last.next
    ends_sentence = after is None or after.tag == "."
    below = set(head.subtree())
    is_one_piece = all(token in below for token in tokens[1:] if lexicon.is_word(token))
    if not is_one_piece or _breaks_off(tokens):
        raise UnfitError("the clause has no clear edge")
    if after and after.text == "?":
        raise UnfitError("the clause is a question")
    is_bare = last in (verb, head) and (not ends_sentence or lexicon.lemmas(last.lower, "AUX"))
    if is_bare or (last.lower == "to" and last.dep == "xcomp"):
        raise UnfitError("the clause is elliptical")


def _breaks_off(tokens: list[Token]) -> bool:
    last, after = tokens[-1], tokens[-1].next
    if ABBREVIATION.fullmatch(last.text) or any(token.text == ":" for token in tokens):
        return True
    words = " ".join(token.lower for token in tokens)
    if " not only " in words and " but " not in words:
        return True
    if after is None or after.tag == ".":
        return False
    if after.text == "*" and after.span.start > last.span.end:  # a word with an accented capital
        return True
    if any(token.head and token.head.index > last.index for token in tokens if token.dep == "mark"):
        return True
    if last.tag in OPEN_ENDS or after.text == ":" or (lexicon.is_word(after) and after.tag != "CC"):
        return True
    # As in "..., yet deep down", where a further clause has only begun.
    tail = list(takewhile(lambda token: token.text != ",", reversed(tokens)))
    opens = bool(tail) and len(tail) < len(tokens) and tail[-1].tag in ("CC", "IN")
    return opens and not any(token.tag.startswith("VB") for token in tail)


def _check_punctuation(words: str, before: str) -> None:
    unpaired = words.count('"') % 2 or any(words.count(a) != words.count(b) for a, b in BRACKETS)
    if unpaired or OPEN_SINGLE_QUOTE.search(words):
        raise UnfitError("the clause cuts through brackets or a quotation")
    if before.count('"') % 2 or any(before.rfind(a) > before.rfind(b) for a, b in BRACKETS[2:]):
        raise UnfitError("the pronoun is inside a quotation")
