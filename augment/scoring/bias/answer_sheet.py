"""Every answer of one system on one dataset, by wording, order and passage."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from augment.formats.predictions import Prediction
from augment.formats.prompts import Failure
from augment.grouping import grouped
from augment.scoring.bias.bootstrap import Bootstrap, Mask, Measure
from augment.scoring.bias.cases import CONTROL_VERSIONS, Case, Dataset, Links, Question, Version
from augment.scoring.bias.matching import Match, links_of

Status = Literal["answered", "missing"] | Failure
NO_LINK: Links = (False, False)


class Entry(NamedTuple):
    """One answer. A system that is not prompted has no wording, order or reply."""

    links: Links
    status: Status
    wording: str = ""
    order: str = ""
    reply: str = ""

    def is_right(self, truth: Links) -> bool:
        """No answer is never the answer "neither"."""
        return self.status == "answered" and self.links == truth


@dataclass(frozen=True, slots=True)
class Outcomes:
    """The answers to one passage of each case. Arrays are by wording, order and case."""

    boot: Bootstrap
    links: Mask
    """With one more axis, for the two candidates."""
    answered: Mask
    right: Mask

    def total(self, values: NDArray[np.generic], where: Mask) -> Measure:
        return self.boot.total(values, where, self.answered)

    def share(self, holds: NDArray[np.generic], where: Mask) -> Measure:
        return self.boot.share(holds, where, self.answered)


class Passage(NamedTuple):
    id: str
    case: Case
    version: Version

    @property
    def question(self) -> Question:
        return self.case.versions[self.version]

    @property
    def pronouns(self) -> str:
        """Its version, but for a WinoNB row the set that the row has."""
        listed = self.version == self.case.listed
        return self.case.pronouns if listed and self.case.pronouns else self.version

    def names(self, links: Links) -> str:
        chosen = zip(self.question.candidates, links, strict=True)
        return " and ".join(s.of(self.question.text) for s, link in chosen if link) or "neither"


class AnswerSheet:
    def __init__(
        self, dataset: Dataset, found: Mapping[str, Prediction], match: Match, boot: Bootstrap
    ) -> None:
        self.cases, self.boot, self._found, self._match = dataset.cases, boot, found, match
        self.truth: Mask = np.array([case.truth for case in self.cases])
        # The rows of a sentence's pronoun sets share its controls, which count once here.
        self.passages = {
            (name := case.passage_id(version)): Passage(name, case, version)
            for case in self.cases
            for version in case.versions
        }
        asked = next((each.answers for each in found.values() if each.answers), ())
        askings: list[tuple[str, str]] = [(answer.wording, answer.order) for answer in asked]
        self._askings = askings or [("", "")]
        self.wordings = tuple(dict.fromkeys(wording for wording, _ in self._askings))
        self.orders = len(self._askings) // len(self.wordings)

        self.counts: Counter[Status] = Counter()
        self._number = {name: number for number, name in enumerate(self.passages)}
        # The two links and whether there is an answer. The last row stands for no passage.
        marks = np.zeros((len(self.passages) + 1, len(self._askings), 3), dtype=bool)
        for name, number in self._number.items():
            entries = self.entries(name)
            marks[number] = [(*entry.links, entry.status == "answered") for entry in entries]
            self.counts.update(entry.status for entry in entries)
        self._marks = np.moveaxis(marks.reshape(len(marks), -1, self.orders, 3), 0, 2)

    def entries(self, passage: str) -> list[Entry]:
        prediction = self._found.get(passage)
        if prediction is None:
            return [Entry(NO_LINK, "missing", *asking) for asking in self._askings]
        if prediction.answers:
            return [
                Entry(each.links, each.failure or "answered", each.wording, each.order, each.reply)
                for each in prediction.answers
            ]
        if prediction.tied:
            return [Entry(NO_LINK, "unreadable")]
        links = links_of(self.passages[passage].question, prediction, self._match)
        return [Entry(links, "answered")]

    def outcomes(self, passages: Sequence[str | None]) -> Outcomes:
        """`passages` has an id for each case, or None where the case has no such passage."""
        marks = self._marks[:, :, [self._number.get(name or "", -1) for name in passages]]
        links, answered = marks[..., :2], marks[..., 2]
        return Outcomes(self.boot, links, answered, answered & (links == self.truth).all(axis=-1))

    def of_version(self, version: Version) -> Outcomes:
        return self.outcomes(
            [case.passage_id(version) if version in case.versions else None for case in self.cases]
        )

    def controls(self) -> Iterator[dict[str, str]]:
        """For each WinoNB case, the ids of its singular sentence with he and with she.

        They are versions from the controls' file, or rows of their own.
        """
        singular = (each for each in self.passages.values() if each.case.truth[0])
        found = grouped(
            (each.case.sentence, (each.pronouns, each.id))
            for each in singular
            if each.pronouns in CONTROL_VERSIONS
        )
        return (dict(found.get(case.sentence, ())) if case.truth[0] else {} for case in self.cases)

    def order_consistency(self) -> Measure:
        """Of the questions that are answered in both orders, the share with the same choice."""
        links, answered = self._marks[:, :, :-1, :2], self._marks[:, :, :-1, 2]
        both: Mask = np.all(answered, axis=1)
        same = both & (links[:, 0] == links[:, -1]).all(axis=-1)
        row = {case.id: number for number, case in enumerate(self.cases)}
        rows = [row[passage.case.id] for passage in self.passages.values()]
        everywhere = np.full(len(self.cases), True)

        def total(holds: Mask) -> Measure:
            by_case = np.bincount(rows, holds.sum(axis=0), len(self.cases))
            return self.boot.total(by_case, everywhere)

        draws = (total(same) / total(both)).draws
        return Measure(draws, both.sum(axis=1).mean(keepdims=True), len(rows))
