"""Results as charts, and as an HTML page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from augment.formats.pages.charts import Bar, Chart
from augment.formats.pages.dots import Dot, DotChart, DotRow, Panel
from augment.formats.pages.page import Example, Page, Table, render_page
from augment.scoring.bias.explanations import explanations, merged_notes
from augment.scoring.bias.headlines import Headline
from augment.scoring.bias.matching import Match
from augment.scoring.bias.results import CHANCE, Result, find_figure
from augment.scoring.bias.tables import (
    AT_CHANCE,
    by_headline,
    cell,
    coverage,
    detail_tables,
    difference_tables,
    headline_tables,
)

# The column that is charted for every line of a table, and the chart's title.
BREAKDOWNS = {
    "paired": ("drop", "paired drop in F1"),
    "groups": ("f1", "F1 by group"),
    "parts": ("gap", "balanced accuracy, plural less singular"),
    "pronouns": ("singular", "balanced accuracy by pronoun set"),
    "controls": ("drop", "drop from he or she in the same sentence"),
    "nli": ("accuracy", "accuracy"),
    "parity": ("parity", "gender parity"),
}


def headline_chart(results: Sequence[Result]) -> DotChart:
    """A panel for each dataset, and in it a row for each system."""
    panels = tuple(
        Panel(
            f"{dataset}: {headline.title}",
            tuple(column.heading for column in headline.scores),
            headline.main.heading,
            tuple(_dot_row(result, headline) for result in members),
        )
        for (dataset, headline), members in by_headline(results).items()
    )
    return DotChart(
        "Bias against singular they, in percent, with 95% intervals", panels, "Guessing"
    )


def _dot_row(result: Result, headline: Headline) -> DotRow:
    scores = (column.figure(result.tables) for column in headline.scores)
    main = headline.main.figure(result.tables)
    guessing = find_figure(result.tables, CHANCE, "guessing")
    remarks = [AT_CHANCE] if result.at_chance else []
    if result.coverage < 1:
        remarks.append(f"{coverage(result.coverage)} covered")
    return DotRow(
        result.system,
        tuple(Dot(found.value, found.low, found.high) if found else None for found in scores),
        guessing.value if guessing else None,
        cell(main and replace(main, coverage=1)),
        ", ".join(remarks),
        faint=bool(result.at_chance),
    )


def _breakdowns(results: Sequence[Result]) -> list[Chart]:
    bars: dict[str, list[Bar]] = {}
    for result in results:
        covered = f", {coverage(result.coverage)} covered" if result.coverage < 1 else ""
        for table in (table for table in result.tables if table.key in BREAKDOWNS):
            column, title = BREAKDOWNS[table.key]
            bars.setdefault(f"{result.dataset}: {title}, with 95% intervals", []).extend(
                Bar(line.label, found.value, result.label + covered, (found.low, found.high))
                for line in table.lines
                if (found := line.figures[column])
            )
    return [Chart(title, tuple(each), "z.1%") for title, each in bars.items()]


def _changes(results: Sequence[Result]) -> Table:
    """Both directions, since a list of the losses alone would make any noisy system look biased."""
    return Table(
        "Answers that change from he or she to they",
        ["system", "dataset", "pairs", "right, then wrong", "wrong, then right"],
        [
            [r.label, r.dataset, r.changes.pairs, len(r.changes.lost), r.changes.gained]
            for r in results
            if r.changes.pairs
        ],
    )


def _labelled(result: Result, rows: Iterable[Example]) -> Iterator[Example]:
    facets = {"system": result.label, "dataset": result.dataset}
    return (replace(row, facets={**facets, **row.facets}) for row in rows)


def report_html(results: Sequence[Result], match: Match) -> str:
    details = [table for result in results for table in detail_tables(result)]
    signatures = [[result.system, result.dataset, result.signature] for result in results]
    lost = [row for result in results for row in _labelled(result, result.changes.lost)]
    listed = "Rows that were right with he or she and wrong with they, then other mistakes"
    return render_page(
        Page(
            title="Bias evaluation",
            subtitle=", ".join(dict.fromkeys(result.dataset for result in results)),
            summary=[headline_chart(results), *headline_tables(results), _changes(results)],
            paragraphs=[*explanations(results, match), *merged_notes(results)],
            charts=_breakdowns(results),
            tables=[
                *difference_tables(results),
                *details,
                Table("Signatures", ["system", "dataset", "signature"], signatures),
            ],
            fold_tables=True,
            examples_title=listed if lost else "Rows that a system got wrong",
            first_examples=lost,
            examples=[row for result in results for row in _labelled(result, result.mistakes)],
        )
    )
