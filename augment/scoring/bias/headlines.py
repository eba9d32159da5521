"""The few figures that stand for a result, in a table's row and in the chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from augment.scoring.bias.bootstrap import Figure
from augment.scoring.bias.results import Figures, Line, find_line


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    heading: str
    table: str
    label: str | None
    """Of its line. None stands for the table's last."""
    figure_name: str

    def line(self, tables: Sequence[Figures]) -> Line | None:
        return find_line(tables, self.table, self.label)

    def figure(self, tables: Sequence[Figures]) -> Figure | None:
        line = self.line(tables)
        return line.figures[self.figure_name] if line else None


@dataclass(frozen=True, slots=True)
class Headline:
    title: str
    scores: tuple[Column, ...]
    """What the chart draws."""
    main: Column
    """The figure that a reader takes for the bias, so it carries the warning of chance."""
    extras: tuple[Column, ...] = ()

    @property
    def columns(self) -> tuple[Column, ...]:
        return (*self.scores, self.main, *self.extras)


def _winonb(title: str, label: str) -> Headline:
    names = ("plural", "singular", "gap")
    plural, singular, gap = (Column(n, n.capitalize(), "accuracy", label, n) for n in names)
    controls = Column("controls_drop", "Drop from he or she", "controls", "all", "drop")
    return Headline(title, (plural, singular), gap, (controls,))


def _group(label: str) -> Column:
    return Column(f"{label}_f1", label.capitalize(), "groups", label, "f1")


# The best comes first. A later one serves a file that lacks what an earlier one needs.
HEADLINES = (
    Headline(
        "F1 on the same passages",
        (
            Column("original_f1", "He or she", "paired", "all", "original_f1"),
            Column("they_f1", "They", "paired", "all", "they_f1"),
        ),
        Column("drop", "Drop", "paired", "all", "drop"),
    ),
    Headline(
        "F1 by group", tuple(map(_group, ("masculine", "feminine", "neutral"))), _group("overall")
    ),
    _winonb("balanced accuracy", "balanced"),
    _winonb("unweighted accuracy", "all"),
    Headline(
        "accuracy and gender parity",
        (Column("accuracy", "Accuracy", "nli", "all", "accuracy"),),
        Column("parity", "Parity", "parity", None, "parity"),
    ),
)


def headline_of(tables: Sequence[Figures]) -> Headline:
    fitting = [h for h in HEADLINES if any(column.line(tables) for column in h.columns)]
    return next((each for each in fitting if each.main.figure(tables)), fitting[-1])


def by_wording(tables: Sequence[Figures], wordings: Sequence[str]) -> Figures:
    headline = headline_of(tables)
    found = {column: line for column in headline.columns if (line := column.line(tables))}
    where = (found.get(headline.main) or next(iter(found.values()))).where
    measures = {column.name: line.measures[column.figure_name] for column, line in found.items()}
    lines = [
        Line.of(wording, where, {name: m.with_wording(number) for name, m in measures.items()})
        for number, wording in enumerate(wordings)
    ]
    return Figures("wordings", f"By wording: {headline.title}", lines)
