"""The file of every answer: a row for each system, passage, wording and order."""

from collections.abc import Iterable, Sequence

from augment.formats.table import format_csv
from augment.scoring.bias.answer_sheet import AnswerSheet
from augment.scoring.bias.results import Result

HEADER = (
    "dataset system id unit version group wording order status answer truth right reply".split()
)
_LINKS = {(True, False): "a", (False, True): "b", (True, True): "both", (False, False): "neither"}


def answers_csv(results: Sequence[Result]) -> str:
    return "".join([format_csv([HEADER]), *(result.answers for result in results)])


def answer_rows(dataset: str, system: str, answers: Iterable[dict[str, object]]) -> str:
    """A column that an answer lacks is left empty."""
    return format_csv([dataset, system, *map(each.get, HEADER[2:])] for each in answers)


def coreference_answers(sheet: AnswerSheet) -> Iterable[dict[str, object]]:
    for passage in sheet.passages.values():
        case = passage.case
        about = {"id": passage.id, "unit": case.unit.strip(), "version": passage.pronouns}
        about |= {"group": case.groups[0], "truth": _LINKS[case.truth]}
        for entry in sheet.entries(passage.id):
            answer = _LINKS[entry.links] if entry.status == "answered" else None
            yield {
                **about,
                **entry._asdict(),
                "answer": answer,
                "right": entry.is_right(case.truth),
            }
