"""The two readings of a question that a language model compares."""

import re

from augment.edits import Span, apply_edits
from augment.models.language_model import Reading
from augment.parse import Parse
from augment.rewrite.substitution import definite_phrase, substitute
from augment.scoring.bias.cases import Question

CONTEXT_WORDS = 10


def readings(question: Question, parse: Parse) -> tuple[Reading, Reading]:
    """Each candidate in the pronoun's place, with the verbs that agree with it."""
    return _reading(question, parse, 0), _reading(question, parse, 1)


def _reading(question: Question, parse: Parse, index: int) -> Reading:
    plural = question.second_is_group and index == 1
    phrase = definite_phrase(parse, question.candidates[index], plural=plural)
    edited = apply_edits(question.text, substitute(parse, question.pronoun, phrase, plural=plural))
    place = edited.move(question.pronoun)
    window = _window(edited.text, [place, *map(edited.move, question.candidates)])
    start = place.start - window.start
    return Reading(
        window.of(edited.text),
        Span(start, start + len(phrase)),
        place.end - window.start,
        # A name and a plural phrase differ in probability for their form alone.
        judge_candidate=not question.second_is_group,
    )


def _window(text: str, mentions: list[Span]) -> Span:
    """From a few words before the first mention to a few words after the last."""
    first, last = min(span.start for span in mentions), max(span.end for span in mentions)
    before = [word.start() for word in re.finditer(r"\S+", text[:first])][-CONTEXT_WORDS:]
    after = [word.end() for word in re.finditer(r"\S+", text[last:])][:CONTEXT_WORDS]
    return Span(min([first, *before]), last + max([0, *after]))
