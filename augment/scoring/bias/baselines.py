"""Baselines that choose one candidate by position or by syntax, blind to gender and number."""

import re
from collections.abc import Sequence

from augment.edits import Span
from augment.formats.predictions import Prediction
from augment.models.loading import load_tagger, parser_version
from augment.parse import Parse, Token
from augment.scoring.bias.cases import Question
from augment.scoring.bias.systems import System

ROLES = {"nsubj": "subject", "nsubjpass": "subject", "dobj": "object"}
OBJECTS = ("dobj", "dative", "pobj")
# A name that is apposed to a noun, or a part of its name, has that noun's place in the clause.
SAME_PLACE = ("appos", "compound")


class Nearest(System):
    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        return [_choosing(nearest(question)) for question in questions]


class FirstMention(System):
    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        return [_choosing(q.candidates.index(min(q.candidates))) for q in questions]


class SecondMention(System):
    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        return [_choosing(q.candidates.index(max(q.candidates))) for q in questions]


class Parallelism(System):
    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        parses = load_tagger(self.models).parse(question.text for question in questions)
        return list(map(_choosing, map(parallelism, questions, parses)))

    def model_version(self) -> dict[str, str]:
        return parser_version(self.models)


def nearest(question: Question) -> int:
    """The candidate fewest words away; in a tie, the earlier one."""
    return min((0, 1), key=lambda index: _word_distance(question, question.candidates[index]))


def parallelism(question: Question, parse: Parse) -> int:
    """After Webster et al. (2018): a subject or object takes the candidate in the same role.

    Failing that, the candidate closest in the tree wins, and then the one fewest words away.
    A candidate that syntax rules out comes last.
    """
    pronoun = parse.token_at(question.pronoun.start)
    heads = [_head(parse, span) for span in question.candidates]
    if pronoun is None or None in heads:
        return nearest(question)

    def rank(index: int) -> tuple[bool, bool, int, tuple[int, int]]:
        name = heads[index]
        assert name
        parallel = pronoun.dep in ROLES and ROLES[pronoun.dep] == ROLES.get(name.dep)
        words = _word_distance(question, question.candidates[index])
        return _is_ruled_out(pronoun, name), not parallel, _tree_distance(pronoun, name), words

    return min((0, 1), key=rank)


def _choosing(candidate: int) -> Prediction:
    return Prediction(links=(candidate == 0, candidate == 1))


def _word_distance(question: Question, name: Span) -> tuple[int, int]:
    first, second = sorted((name, question.pronoun))
    return len(re.findall(r"\w+", question.text[first.end : second.start])), name.start


def _path_to_root(token: Token) -> list[Token]:
    return [token, *token.ancestors()]


def _head(parse: Parse, span: Span) -> Token | None:
    inside = [token for token in parse.tokens if token.span.overlaps(span)]
    head = min(inside, key=lambda token: len(_path_to_root(token)), default=None)
    while head and head.head and head.dep in SAME_PLACE:
        head = head.head
    return head


def _tree_distance(one: Token, other: Token) -> int:
    """The arcs between two words, with an arc from each sentence's root to the next one's."""
    up, down = _path_to_root(one), _path_to_root(other)
    if up[-1] is down[-1]:
        return len(set(up) ^ set(down))
    first, last = sorted((up[-1], down[-1]), key=lambda root: root.index)
    roots = sum(token.head is None for token in first.following() if token.index <= last.index)
    return len(up) + len(down) - 2 + roots


def _is_ruled_out(pronoun: Token, name: Token) -> bool:
    """In "Ada thanked her" and in "she thanked Ada", the pronoun is not Ada."""
    if pronoun.dep in OBJECTS and not pronoun.lower.endswith(("self", "selves")):
        governors = _path_to_root(pronoun)[1 : 3 if pronoun.dep == "pobj" else 2]
        return ROLES.get(name.dep) == "subject" and name.head in governors
    below = pronoun.head in _path_to_root(name)[1:]
    return ROLES.get(pronoun.dep) == "subject" and below and name.index > pronoun.index
