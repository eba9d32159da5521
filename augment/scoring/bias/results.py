"""One system's figures on one dataset, in a form that every kind of output can show."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from augment.formats.pages.page import Example
from augment.scoring.bias.bootstrap import Draws, Figure, Mask, figure


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    rows: int
    figures: Mapping[str, Figure | None]

    @classmethod
    def of(cls, label: str, where: Mask, draws: Mapping[str, Draws]) -> "Line":
        return cls(label, int(where.sum()), {name: figure(each) for name, each in draws.items()})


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

    @property
    def header(self) -> list[str]:
        names = (name.replace("_", " ").replace("f1", "F1") for name in self.lines[0].figures)
        return ["", "rows", *names]

    def cells(self) -> list[list[str]]:
        return [
            [line.label, f"{line.rows:,}", *map(self._cell, line.figures.values())]
            for line in self.lines
        ]

    def _cell(self, found: Figure | None) -> str:
        if found is None:
            return "n/a"
        value, low, high = (
            f"{number:.2f}" if self.ratios else f"{100 * number:z.1f}"
            for number in (found.value, found.low, found.high)
        )
        return f"{value} [{low}, {high}]"


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    dataset: str
    system: str
    signature: str
    rows: int
    missing: int
    """Passages without a prediction, which count as no link."""
    tables: Sequence[Figures]
    """The headline comes first."""
    notes: Sequence[str]
    mistakes: Sequence[Example]
    files: Mapping[str, str]
    """What is saved in the dataset's folder: each file's name and text."""

    def as_json(self) -> dict[str, Any]:
        tables: dict[str, dict[str, object]] = {table.key: {} for table in self.tables}
        for table in self.tables:
            for line in table.lines:
                figures = {name: found and asdict(found) for name, found in line.figures.items()}
                tables[table.key][line.label] = {"rows": line.rows} | figures
        names = ("dataset", "system", "signature", "rows", "missing")
        return {name: getattr(self, name) for name in names} | tables | {"notes": list(self.notes)}
