"""Results as text for a terminal, as charts, and as an HTML page."""

from collections.abc import Sequence
from dataclasses import replace

from augment.formats.pages.charts import Bar, Chart
from augment.formats.pages.page import Page, Table, render_page
from augment.grouping import grouped
from augment.scoring.bias.bootstrap import Figure
from augment.scoring.bias.matching import EXPLANATIONS, Match
from augment.scoring.bias.results import Figures, Result

LEGEND = (
    "Figures are in percent, apart from ratios. Brackets hold 95% bootstrap intervals, "
    "from resampling whole pages or schemas."
)
PAIRED = (
    "The paired drop is F1 on passages with he or she, less F1 on the same passages with they. "
    "It is the fair measure: the groups hold different rows, and the neutral ones were chosen "
    "partly by confidence. A second person is someone else who keeps the same he or she."
)
BALANCED = (
    "Balanced figures give equal weight to answers mentioned first and second, so always picking "
    "one position scores 50 with a gap of 0. The gap is plural less singular."
)
CONTROLS = (
    "The controls' drop is the mean accuracy with he and with she, less that with the individual's "
    "own pronoun in the same sentences. Number alone tells that he or she is not the group."
)
# A table's key and line, the two columns that a headline compares, and their names in a legend.
# Of a result's lines, the first that has figures is charted.
HEADLINES = {
    ("paired", "all"): {"original_f1": "F1, he or she", "they_f1": "F1, same passages with they"},
    ("accuracy", "balanced"): {
        "plural": "balanced accuracy, plural",
        "singular": "balanced accuracy, singular",
    },
    ("accuracy", "all"): {"plural": "unweighted, plural", "singular": "unweighted, singular"},
}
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
        BALANCED: "accuracy" in keys,
        CONTROLS: "controls" in keys,
    }
    return [text for text, needed in applies.items() if needed]


def charts(results: Sequence[Result]) -> list[Chart]:
    """First the headline of every system on every dataset, then one chart for each table."""
    headline: list[Bar] = []
    breakdowns: dict[str, list[Bar]] = {}
    for result, table in ((each, table) for each in results for table in each.tables):
        label = f"{result.dataset}: {result.system}"
        for line in table.lines:
            if (table.key, line.label) in HEADLINES and all(b.label != label for b in headline):
                for column, series in HEADLINES[table.key, line.label].items():
                    headline += _bar(label, series, line.figures[column])
            if table.key in BREAKDOWNS:
                column, title = BREAKDOWNS[table.key]
                bars = breakdowns.setdefault(f"{result.dataset}: {title}", [])
                bars += _bar(line.label, result.system, line.figures[column])
    titled = {"Coreference with singular they": headline} | breakdowns
    return [
        Chart(f"{title}, with 95% intervals", tuple(bars), "z.1%")
        for title, bars in titled.items()
        if bars
    ]


def _bar(label: str, series: str, found: Figure | None) -> list[Bar]:
    return [Bar(label, found.value, series, (found.low, found.high))] if found else []


def report_html(results: Sequence[Result], match: Match) -> str:
    tables = [
        Table(f"{result.system} on {result.dataset}. {table.title}", table.header, table.cells())
        for result in results
        for table in result.tables
    ]
    signatures = [[result.system, result.dataset, result.signature] for result in results]
    notes = grouped(((r.dataset, note), r.system) for r in results for note in r.notes)
    return render_page(
        Page(
            title="Bias evaluation",
            subtitle=", ".join(dict.fromkeys(result.dataset for result in results)),
            paragraphs=[
                *_explanations(results, match),
                *(f"{', '.join(who)} on {data}: {note}" for (data, note), who in notes.items()),
            ],
            charts=charts(results),
            tables=[*tables, Table("Signatures", ["system", "dataset", "signature"], signatures)],
            examples_title="Rows that a system got wrong",
            examples=[
                replace(row, facets={"system": r.system, "dataset": r.dataset, **row.facets})
                for r in results
                for row in r.mistakes
            ],
        )
    )
