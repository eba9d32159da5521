"""One system's figures on one dataset, in a form that every kind of output can show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from augment.formats.pages.page import Example
from augment.scoring.bias.answer_sheet import Status
from augment.scoring.bias.bootstrap import Figure, Mask, Measure

CHANCE = "chance"
ROUNDING_ERROR = 1e-9


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    rows: int
    figures: Mapping[str, Figure | None]
    where: Mask = field(compare=False, repr=False)
    measures: Mapping[str, Measure] = field(compare=False, repr=False)
    """Kept, with `where`, so that two systems can be compared on the same rows."""

    @classmethod
    def of(cls, label: str, where: Mask, measures: Mapping[str, Measure]) -> "Line":
        figures = {name: each.figure() for name, each in measures.items()}
        return cls(label, int(where.sum()), figures, where, measures)

    @property
    def coverage(self) -> float:
        """That of its least covered figure."""
        return min(each.coverage for each in self.measures.values())


@dataclass(frozen=True, slots=True)
class Figures:
    """A table. Its figures are fractions, shown in percent unless they are ratios.

    In JSON, tables with the same key are one.
    """

    key: str
    title: str
    lines: Sequence[Line]
    ratios: bool = False
    notes: Sequence[str] = ()


def chance_table(scored: str, where: Mask, score: Measure, guessing: Measure) -> Figures:
    """What `Result.at_chance` reads."""
    measures = {"score": score, "guessing": guessing, "margin": score - guessing}
    return Figures(CHANCE, f"Against guessing: {scored}", [Line.of("all", where, measures)])


def find_line(tables: Sequence[Figures], key: str, label: str | None) -> Line | None:
    """With no label, the table's last line."""
    lines = [line for table in tables if table.key == key for line in table.lines]
    return next((line for line in reversed(lines) if label in (None, line.label)), None)


def find_figure(tables: Sequence[Figures], key: str, name: str) -> Figure | None:
    """Of a table that has one line."""
    line = find_line(tables, key, None)
    return line.figures[name] if line else None


@dataclass(frozen=True, slots=True)
class Changes:
    """Passages whose answer is right with he or she and wrong with they, and the reverse."""

    pairs: int
    lost: Sequence[Example]
    gained: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    dataset: str
    system: str
    signature: str
    rows: int
    missing: int
    """Passages without a prediction, which count as no link."""
    counts: Mapping[Status, int]
    """Of the answers asked for: one for each passage, wording and order."""
    wordings: Sequence[str] = ()
    """Their names, if there are several."""
    tables: Sequence[Figures]
    """The headline comes first."""
    notes: Sequence[str]
    changes: Changes = Changes(0, (), 0)
    mistakes: Sequence[Example]
    """Apart from those that `changes` holds."""
    answers: str = field(repr=False)
    """Its rows of the file of every answer."""
    files: Mapping[str, str] = field(repr=False)
    """What is saved in the dataset's folder: each file's name and text."""

    @property
    def coverage(self) -> float:
        return self.counts.get("answered", 0) / sum(self.counts.values())

    @property
    def at_chance(self) -> bool | None:
        """Whether the interval of its margin over guessing reaches 0. None if there is no test."""
        margin = find_figure(self.tables, CHANCE, "margin")
        return margin.low < ROUNDING_ERROR if margin else None

    @property
    def order_consistency(self) -> Figure | None:
        return find_figure(self.tables, "orders", "consistency")

    @property
    def label(self) -> str:
        return f"{self.system} (at chance)" if self.at_chance else self.system

    def as_json(self) -> dict[str, Any]:
        names = ("dataset", "system", "signature", "rows", "missing", "coverage", "at_chance")
        counts = {"answers": sum(self.counts.values())} | self.failures()
        return (
            {name: getattr(self, name) for name in names}
            | counts
            | tables_json(self.tables, self.wordings)
            | {"notes": list(self.notes)}
        )

    def failures(self) -> dict[str, int]:
        kinds: tuple[Status, ...] = ("refused", "unreadable", "too long")
        return {kind.replace(" ", "_"): self.counts.get(kind, 0) for kind in kinds}


def tables_json(tables: Sequence[Figures], wordings: Sequence[str] = ()) -> dict[str, Any]:
    merged: dict[str, dict[str, object]] = {table.key: {} for table in tables}
    for table in tables:
        for line in table.lines:
            figures = {name: figure_json(each, wordings) for name, each in line.figures.items()}
            merged[table.key][line.label] = {"rows": line.rows} | figures
    return merged


def figure_json(found: Figure | None, wordings: Sequence[str] = ()) -> dict[str, Any] | None:
    if found is None:
        return None
    fields = {name: getattr(found, name) for name in ("value", "low", "high", "coverage")}
    if found.spread is not None:
        fields["spread"] = found.spread
        fields["wordings"] = dict(zip(wordings, found.wordings, strict=True))
    return fields
