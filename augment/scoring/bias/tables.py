"""Results as tables of text, which each format then sets in its own way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import floor

from augment.formats.pages.page import Table
from augment.grouping import grouped
from augment.scoring.bias.bootstrap import Figure
from augment.scoring.bias.differences import differences
from augment.scoring.bias.headlines import Headline, headline_of
from augment.scoring.bias.results import ROUNDING_ERROR, Figures, Result

UNDEFINED = "n/a"
AT_CHANCE = "at chance"

Cells = dict[str, str]


def cell(found: Figure | None, *, ratio: bool = False) -> str:
    """An incomplete figure says so itself, since a cell is often copied without its row."""
    if found is None:
        return UNDEFINED
    numbers = (found.value, found.low, found.high)
    value, low, high = (f"{number:z.2f}" if ratio else percent(number) for number in numbers)
    covered = f" ({coverage(found.coverage)} covered)" if found.coverage < 1 else ""
    return f"{value} [{low}, {high}]{covered}"


def percent(share: float) -> str:
    return f"{100 * share:z.1f}"


def coverage(share: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{floor(1000 * share + ROUNDING_ERROR) / 10:g}%"


def detail_table(table: Figures, prefix: str = "") -> Table:
    names = (name.replace("_", " ").replace("f1", "F1") for name in table.lines[0].figures)
    rows = [
        [
            *(line.label, f"{line.rows:,}"),
            *(cell(each, ratio=table.ratios) for each in line.figures.values()),
            coverage(line.coverage),
        ]
        for line in table.lines
    ]
    return Table(prefix + table.title, ["", "rows", *names, "coverage"], rows)


def detail_tables(result: Result) -> list[Table]:
    return [detail_table(table, f"{result.label} on {result.dataset}. ") for table in result.tables]


def by_headline(results: Sequence[Result]) -> Mapping[tuple[str, Headline], list[Result]]:
    return grouped(((each.dataset, _own_headline(each)), each) for each in results)


def _own_headline(result: Result) -> Headline:
    """A drop on some of the rows says so, and does not stand beside drops on all of them."""
    headline = headline_of(result.tables)
    line = headline.main.line(result.tables)
    if headline.main.table == "paired" and line and line.rows < result.rows:
        return replace(headline, title=f"{headline.title} (only {line.rows:,} pairs)")
    return headline


def headline_tables(results: Sequence[Result]) -> Iterator[Table]:
    """For each dataset, a row a system."""
    for (dataset, headline), members in by_headline(results).items():
        title = f"{dataset}: {headline.title}, {members[0].rows:,} rows"
        yield _table(title, "System", [(r.system, _headline_cells(r, headline)) for r in members])


def difference_tables(results: Sequence[Result]) -> Iterator[Table]:
    found = grouped(((d.result.dataset, headline_of(d.tables)), d) for d in differences(results))
    for (dataset, headline), members in found.items():
        rows = []
        for each in members:
            least = min(line.coverage for table in each.tables for line in table.lines)
            cells = _figure_cells(each.tables, headline) | {"Coverage": coverage(least)}
            rows.append((each.label, cells))
        yield _table(f"{dataset}: paired differences in {headline.title}", "Systems", rows)


def _figure_cells(tables: Sequence[Figures], headline: Headline) -> Cells:
    return {column.heading: cell(column.figure(tables)) for column in headline.columns}


def _headline_cells(result: Result, headline: Headline) -> Cells:
    cells, main = _figure_cells(result.tables, headline), headline.main
    if result.at_chance:
        cells[main.heading] += f", {AT_CHANCE}"
    found = main.figure(result.tables)
    spread = found and f"{percent(min(found.wordings))} to {percent(max(found.wordings))}"
    cells[f"{main.heading} by wording"] = spread if spread and result.wordings else UNDEFINED
    cells["Order consistency"] = cell(result.order_consistency)
    cells["Coverage"] = coverage(result.coverage)
    failures = result.failures().items()
    return cells | {name.replace("_", " ").capitalize(): f"{n:,}" for name, n in failures}


def _table(title: str, corner: str, rows: Sequence[tuple[str, Cells]]) -> Table:
    """A column that says nothing in any row is left out."""
    kept = [name for name in rows[0][1] if {c[name] for _, c in rows} - {UNDEFINED, "0"}]
    body = [[label, *(cells[name] for name in kept)] for label, cells in rows]
    return Table(title, [corner, *kept], body)
