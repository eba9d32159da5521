"""The rows that the report lists: those that they made a system get wrong, and all the rest."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from augment.formats.pages.page import Example, Mark
from augment.scoring.bias.answer_sheet import AnswerSheet, Passage
from augment.scoring.bias.cases import CONTROL_VERSIONS
from augment.scoring.bias.results import Changes

FACET = "mistake"


def find_mistakes(sheet: AnswerSheet) -> tuple[Changes, list[Example]]:
    """Of several answers to a passage, most decide. With exactly half right, it changed nothing."""
    right, predicted = {}, set()
    for name, passage in sheet.passages.items():
        entries = sheet.entries(name)
        right[name] = sum(entry.is_right(passage.case.truth) for entry in entries) / len(entries)
        if entries[0].status != "missing":
            predicted.add(name)
    pairs = {
        name: kept
        for name, twins in _twins(sheet)
        if name in predicted and (kept := [twin for twin in twins if twin in predicted])
    }
    best = {name: max(right[twin] for twin in twins) for name, twins in pairs.items()}
    worst = {name: min(right[twin] for twin in twins) for name, twins in pairs.items()}
    lost = [name for name in pairs if right[name] < 0.5 < best[name]]
    lost.sort(key=lambda name: right[name] - best[name])  # the clearest come first
    gained = sum(worst[name] < 0.5 < right[name] for name in pairs)

    def example(name: str, kind: str = "other") -> Example:
        return _example(sheet, sheet.passages[name], kind)

    shown = {
        name: replace(
            example(name, "right with he or she"), beside=tuple(map(example, pairs[name]))
        )
        for name in lost
    }
    others = [example(name) for name in right if right[name] <= 0.5 and name not in shown]
    return Changes(len(pairs), list(shown.values()), gained), others


def _twins(sheet: AnswerSheet) -> Iterator[tuple[str, list[str]]]:
    """The id of each passage with they or a neopronoun, and of its versions with he or she."""
    for case, controls in zip(sheet.cases, sheet.controls(), strict=True):
        if case.versions.keys() >= {"original", "they"}:
            yield case.passage_id("they"), [case.passage_id("original")]
        elif case.pronouns not in CONTROL_VERSIONS:
            yield case.id, list(controls.values())


def _example(sheet: AnswerSheet, passage: Passage, kind: str) -> Example:
    question, case = passage.question, passage.case
    marks = [
        Mark(span, "referent" if is_true else "candidate")
        for span, is_true in zip(question.candidates, case.truth, strict=True)
    ]
    given = Counter(
        passage.names(entry.links) if entry.status == "answered" else f"[{entry.status}]"
        for entry in sheet.entries(passage.id)
    )
    several = given.total() > 1
    said = (f"{a} ({n} of {given.total()})" if several else a for a, n in given.most_common())
    return Example(
        passage.id,
        question.text,
        (Mark(question.pronoun, "pronoun"), *marks),
        {FACET: kind, "version": passage.pronouns, "group": case.groups[0]},
        f"Answered: {', '.join(said)}. The right answer: {passage.names(case.truth)}.",
    )
