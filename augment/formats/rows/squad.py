"""A paragraph of SQuAD's own JSON: a context, and its questions with their answers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from augment.errors import InputError
from augment.formats.rows.cells import CellError, find_marks
from augment.formats.rows.columns import ANSWERS, quotes_match
from augment.formats.rows.record import Example, Mark, Text


def read_paragraph(path: Path, paragraph: Mapping[str, Any], where: str) -> Example:
    context, asked = paragraph.get("context"), paragraph.get("qas")
    if not isinstance(context, str) or not isinstance(asked, list):
        raise InputError(path, "a paragraph needs a context and a list of qas", where)
    marks: list[Mark] = []
    questions = []
    for n, qa in enumerate(asked):
        if not isinstance(qa, dict) or not isinstance(qa.get("question"), str):
            raise InputError(path, f"item {n + 1} of qas has no question", where)
        questions.append(Text(qa["question"], ("qas", n, "question")))
        for key in ANSWERS:
            try:
                marks += find_marks(qa.get(key), ("qas", n, key), context)
            except CellError as error:
                cause = f"{key} of question {qa.get('id', n + 1)} {error}"
                raise InputError(path, cause, where) from error
    passage = Text(context, ("context",), marks)
    return Example(
        where,
        [passage, *questions],
        key=(context,),
        ids={("qas", n, "id"): qa["id"] for n, qa in enumerate(asked) if qa.get("id") is not None},
        has_questions=True,
        is_aligned=quotes_match(passage),
    )
