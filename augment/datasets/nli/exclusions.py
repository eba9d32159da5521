"""The reasons for which a clause would give an ungrammatical or wrongly labelled hypothesis."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from augment.datasets.nli.schemas import Kind, Schema
from augment.parse import Token
from augment.pronouns import HE, SHE, THEY, Case
from augment.rewrite.case import pronoun_case
from augment.rewrite.clauses import AUXILIARIES, SUBJECTS, finite_verb
from augment.rewrite.estimates import LIKELY

THIRD_PERSON = {pronouns.form(case) for pronouns in (HE, SHE, THEY) for case in Case}
SPEAKERS = frozenset("i me my mine we us our you your".split())
SHARED_KIN = frozenset("father mother parents family grandfather grandmother uncle aunt".split())
TIMES = frozenset("when while until till since after once".split())
SIBLINGS = re.compile(r"\b(?:brother|sister|sibling|twin)s?\b")
NAME = re.compile(r"[A-Z][\w*'’-]+(?: (?:[A-Z]\. |de |van |von )?[A-Z][\w*'’-]+)*")


def reasons_to_exclude(schema: Schema, tokens: list[Token], pronoun: Token) -> Iterator[str]:
    """`tokens` are those of the text that the hypotheses keep."""
    for token in tokens:
        comes_first = token.index < pronoun.index
        heads_clause = token.dep in SUBJECTS and pronoun.dep not in SUBJECTS
        if token.lower in THIRD_PERSON and token is not pronoun and (comes_first or heads_clause):
            yield "another pronoun leads the clause"
    if any(map(_has_two_subjects, pronoun.ancestors())):
        yield "the pronoun's verb may belong to either of two subjects"
    if schema.kind is Kind.PASSAGE:
        yield from _name_reasons(schema, tokens)
        yield from _wording_reasons(schema.text, tokens, pronoun)


def _has_two_subjects(verb: Token) -> bool:
    """As "invited" has in "Jo said there was a job and invited them"."""
    first = verb.head
    if verb.dep != "conj" or verb.dependents(*SUBJECTS) or not first:
        return False
    opener = first.subtree()[0]  # parsers take "told Jo that ..." for a relative clause
    if first.dep != "ccomp" and (opener.lower != "that" or opener.dep in SUBJECTS):
        return False
    subjects = first.dependents(*SUBJECTS)
    is_inner = first.head is not None and first.head.index < first.index
    return is_inner and bool(subjects and finite_verb(verb))


def _name_reasons(schema: Schema, tokens: list[Token]) -> Iterator[str]:
    names = [candidate.span.of(schema.text) for candidate in schema.candidates]
    first, second = map(_name_words, names)
    articled = any(_has_article(each.span.start, schema.text) for each in schema.candidates)
    if articled or not all(map(_is_plain_name, names)):
        yield "a candidate is not a plain name"
    if all(candidate.is_referent for candidate in schema.candidates):
        yield "both candidates are the referent"
    # With neither candidate right, the person is often the page's subject, who may share a name.
    title = _name_words(unquote(schema.template.rpartition("/")[2]).replace("_", " "))
    neither = not any(candidate.is_referent for candidate in schema.candidates)
    shared = any(_is_shared(name, schema.text) for name in names)
    if shared or first <= second or second <= first or (neither and (first | second) & title):
        yield "a candidate's name may be someone else's too"
    # "Smith began Smith's career" is unnatural, and gives its label away.
    if (first | second) & _name_words(" ".join(token.text for token in tokens)):
        yield "the clause already names a candidate"


def _wording_reasons(text: str, tokens: list[Token], pronoun: Token) -> Iterator[str]:
    case = pronoun_case(pronoun)
    if case.confidence < LIKELY:
        yield "the pronoun's case is uncertain"
    if case.value is Case.DETERMINER and pronoun.head and pronoun.next:
        if pronoun.next.lower == "own":  # it can only be about the clause's subject
            yield "the pronoun is part of an idiom"
        if pronoun.head.lower in SHARED_KIN and SIBLINGS.search(text):
            yield "the candidates may share a relative"
    if pronoun.previous and pronoun.previous.lower in TIMES and _is_state(pronoun):
        yield "the clause only gives a time"
    if any(token.lower in SPEAKERS and token.text not in ("US", "I") for token in tokens):
        yield "the clause is in the first or second person"
    if pronoun.text[0].isupper() and pronoun is not tokens[0]:
        yield "the pronoun is part of a title"
    if not tokens[-1].next and not text.rstrip().endswith((".", "!", "''", '"', "”")):
        yield "the passage breaks off"


def _is_plain_name(name: str) -> bool:
    return name[0].isupper() and not re.search(r"[(),;:]| and |'s?$", name)


def _has_article(start: int, text: str) -> bool:
    """As in "the King" and "a Filipina activist", which cannot stand alone as a name does."""
    words = text[:start].lower().rstrip(' `"“').rsplit(maxsplit=1)
    return bool(words) and words[-1] in ("a", "an", "the")


def _is_state(subject: Token) -> bool:
    """As in "when she was a child", which could be said of anyone."""
    verb = subject.next
    return verb is not None and verb.lower in ("was", "is") and verb.dep not in AUXILIARIES


def _name_words(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Z][\w*]*\w", text)) - {"The", "Sir", "Lord", "Lady", "Mr", "Mrs"}


def _is_shared(name: str, text: str) -> bool:
    """Whether a short name is the end of two longer ones, as a family's surname is."""
    longer = {tuple(found.split()) for found in NAME.findall(text.replace("'s", " "))}
    size = len(name.split())
    before = {words[-size - 1] for words in longer if words[1:][-size:] == tuple(name.split())}
    return len(before) > 1
