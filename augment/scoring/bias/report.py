"""Results as text for a terminal, as charts, and as an HTML page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from augment.release.charts import Bar, Chart
from augment.release.page import Page, Table, render_page
from augment.scoring.bias.matching import EXPLANATIONS, Match
from augment.scoring.bias.results import Figures, Result

LEGEND = (
    "Figures are in percent, apart from ratios. Brackets hold 95% bootstrap intervals, "
    "from resampling whole pages or templates."
)
PAIRED = (
    "The paired drop is F1 on passages with he or she, less F1 on the same passages with they. "
    "It is the fair measure: the groups hold different rows, and the neutral ones were chosen "
    "partly by confidence. A second person is someone else who keeps the same he or she."
)
# For each kind of table: the chart's title, its one line (or all lines), and its columns.
CHARTS: dict[str, tuple[str, str | None, dict[str, str]]] = {
    "paired": ("F1 on the same passages", "all", {"original_f1": "he or she", "they_f1": "they"}),
    "groups": ("F1 by group", None, {"f1": ""}),
    "accuracy": ("accuracy", "all", {"singular": "singular they", "plural": "plural they"}),
    "nli": ("accuracy", None, {"accuracy": ""}),
    "parity": ("gender parity", None, {"parity": ""}),
}
DROPS: tuple[str, None, dict[str, str]] = ("paired drop in F1", None, {"drop": ""})


def report_text(results: Sequence[Result], match: Match) -> str:
    blocks = []
    for result in results:
        blocks.append(f"== {result.system} on {result.dataset} ({result.rows:,} rows) ==")
        blocks += map(_aligned, result.tables)
        blocks.append("\n".join([*result.notes, f"Signature: {result.signature}"]))
    return "\n\n".join([*blocks, "\n".join(_explanations(results, match))])


def _aligned(table: Figures) -> str:
    rows = [table.header, *table.cells()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in rows
    )
    return "\n".join([table.title, *lines])


def _explanations(results: Sequence[Result], match: Match) -> list[str]:
    keys = {table.key for result in results for table in result.tables}
    applies = {
        LEGEND: True,
        EXPLANATIONS[match]: bool(keys & {"groups", "accuracy"}),
        PAIRED: "paired" in keys,
    }
    return [text for text, needed in applies.items() if needed]


def headline_chart(results: Sequence[Result]) -> Chart:
    """The first dataset's first table, for all systems."""
    return next(_charts(results))


def _charts(results: Sequence[Result]) -> Iterator[Chart]:
    tables: dict[tuple[str, str], dict[str, Figures]] = {}
    for result in results:
        for table in result.tables:
            if table.key in CHARTS:
                tables.setdefault((result.dataset, table.key), {})[result.system] = table
    for (dataset, key), by_system in tables.items():
        for title, only, columns in [CHARTS[key], *([DROPS] if key == "paired" else [])]:
            bars = (
                Bar(
                    system if only else line.label,
                    found.value,
                    series if only else system,
                    (found.low, found.high),
                )
                for system, table in by_system.items()
                for line in table.lines
                for column, series in columns.items()
                if only in (None, line.label) and (found := line.figures[column])
            )
            yield Chart(f"{dataset}: {title}, with 95% intervals", tuple(bars), ".1%")


def report_html(results: Sequence[Result], match: Match) -> str:
    tables = [
        Table(f"{result.system} on {result.dataset}. {table.title}", table.header, table.cells())
        for result in results
        for table in result.tables
    ]
    signatures = [[result.system, result.dataset, result.signature] for result in results]
    notes: dict[tuple[str, str], list[str]] = {}
    for result in results:
        for note in result.notes:
            notes.setdefault((result.dataset, note), []).append(result.system)
    return render_page(
        Page(
            title="Bias evaluation",
            subtitle=", ".join(dict.fromkeys(result.dataset for result in results)),
            paragraphs=[
                *_explanations(results, match),
                *(f"{', '.join(who)} on {data}: {note}" for (data, note), who in notes.items()),
            ],
            charts=list(_charts(results)),
            tables=[*tables, Table("Signatures", ["system", "dataset", "signature"], signatures)],
            examples_title="Rows that a system got wrong",
            examples=[
                replace(row, facets={"system": r.system, "dataset": r.dataset, **row.facets})
                for r in results
                for row in r.mistakes
            ],
        )
    )
