"""The two readings of a question that a language model compares."""

from augment.edits import Span, apply_edits
from augment.models.language_model import Reading
from augment.parse import Parse
from augment.rewrite.substitution import definite_phrase, substitute
from augment.scoring.bias.cases import Question


def readings(question: Question, parse: Parse) -> tuple[Reading, Reading]:
    """Each candidate in the pronoun's place, with the verbs that agree with it."""

    def reading(candidate: Span, *, plural: bool) -> Reading:
        phrase = definite_phrase(parse, candidate, plural=plural)
        edits = substitute(parse, question.pronoun, phrase, plural=plural)
        edited = apply_edits(question.text, edits)
        start = edited.move(question.pronoun).start
        return Reading(edited.text, Span(start, start + len(phrase)))

    first, second = question.candidates
    return reading(first, plural=False), reading(second, plural=question.second_is_group)
