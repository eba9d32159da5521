"""What passes between us and a user's own system: passages out, and its predictions back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from augment.edits import Span
from augment.errors import InputError
from augment.formats.predictions import Prediction, read_predictions
from augment.scoring.bias.cases import Question


def passage_records(questions: Mapping[str, Question]) -> list[dict[str, Any]]:
    return [
        {
            "id": passage,
            "text": question.text,
            "document": question.text,  # the name that AllenNLP's predictor reads
            "pronoun": [question.pronoun.start, question.pronoun.end],
            "candidates": [[span.start, span.end] for span in question.candidates],
        }
        for passage, question in questions.items()
    ]


def read_given(path: Path, questions: Mapping[str, Question]) -> tuple[dict[str, Prediction], int]:
    """Refuses clusters whose offsets follow another convention, which would score as no links."""
    found, unknown = read_predictions(path, {name: each.text for name, each in questions.items()})

    def pronouns_found(start: int, end: int) -> int:
        return sum(
            Span(questions[name].pronoun.start + start, questions[name].pronoun.end + end) in chain
            for name, prediction in found.items()
            for chain in prediction.clusters
        )

    for start, end, habit in ((0, -1, "include their end"), (1, 0, "count from 1")):
        if pronouns_found(start, end) > pronouns_found(0, 0):
            raise InputError(path, f"its spans {habit}; they must count from 0 and exclude the end")
    return found, unknown
