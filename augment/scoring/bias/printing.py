"""Results as text for a terminal, JSON, CSV, Markdown and LaTeX."""

import json
from collections.abc import Iterator, Sequence

from augment.formats.pages.page import Table
from augment.formats.pages.templating import markdown_text
from augment.formats.pages.typesetting import (
    LATEX_PACKAGES,
    aligned_table,
    latex_table,
    latex_text,
    markdown_table,
)
from augment.formats.table import format_csv
from augment.messages import printable_lines
from augment.scoring.bias.differences import differences
from augment.scoring.bias.explanations import explanations, merged_notes, notes_of
from augment.scoring.bias.headlines import headline_of
from augment.scoring.bias.matching import Match
from augment.scoring.bias.output_format import OutputFormat
from augment.scoring.bias.results import Figures, Result, figure_json
from augment.scoring.bias.tables import (
    AT_CHANCE,
    detail_table,
    detail_tables,
    difference_tables,
    headline_tables,
)

CSV_HEADER = (
    *("dataset", "system", "minus", "table", "line", "figure", "value", "low", "high", "spread"),
    *("rows", "coverage", "at_chance", "refused", "unreadable", "too_long", "signature"),
)


def format_results(results: Sequence[Result], match: Match, output: OutputFormat) -> str:
    match output:
        case OutputFormat.TEXT:
            return report_text(results, match) + "\n"
        case OutputFormat.JSON:
            return _json(results)
        case OutputFormat.CSV:
            return format_csv([CSV_HEADER, *_csv_rows(results)])
        case OutputFormat.MARKDOWN:
            return _markdown(results, match)
        case OutputFormat.LATEX:
            return _latex(results, match)


def report_text(results: Sequence[Result], match: Match) -> str:
    """The headlines come last, where a terminal leaves them in view."""
    blocks = []
    for result in results:
        about = f"{result.rows:,} rows" + (f", {AT_CHANCE}" if result.at_chance else "")
        blocks.append(f"== {result.system} on {result.dataset} ({about}) ==")
        blocks += (aligned_table(detail_table(table)) for table in result.tables)
        blocks.append("\n".join([*notes_of(result), f"Signature: {result.signature}"]))
    blocks += ["== Summary ==", "\n".join(explanations(results, match))]
    tables = [*difference_tables(results), *headline_tables(results)]
    return printable_lines("\n\n".join([*blocks, *map(aligned_table, tables)]))


def _json(results: Sequence[Result]) -> str:
    fields = []
    for result in results:
        main = headline_of(result.tables).main.figure(result.tables)
        fields.append(
            result.as_json()
            | {"wording_spread": main and main.spread, "notes": list(notes_of(result))}
            | {"order_consistency": figure_json(result.order_consistency)}
        )
    compared = [difference.as_json() for difference in differences(results)]
    return json.dumps({"results": fields, "differences": compared}, indent=2) + "\n"


def _csv_rows(results: Sequence[Result]) -> Iterator[Sequence[object]]:
    for result in results:
        about = (result.at_chance, *result.failures().values(), result.signature)
        for row in _figure_rows(result.tables):
            yield (result.dataset, result.system, None, *row, *about)
    for each in differences(results):
        names = (each.result.dataset, each.result.system, each.minus.system)
        for row in _figure_rows(each.tables):
            yield (*names, *row, each.at_chance, None, None, None, None)


def _figure_rows(tables: Sequence[Figures]) -> Iterator[Sequence[object]]:
    for key, line in ((table.key, line) for table in tables for line in table.lines):
        for name, found in line.figures.items():
            numbers = (found.value, found.low, found.high, found.spread) if found else (None,) * 4
            yield (key, line.label, name, *numbers, line.rows, line.measures[name].coverage)


def _summary(results: Sequence[Result]) -> list[Table]:
    return [*headline_tables(results), *difference_tables(results)]


def _markdown(results: Sequence[Result], match: Match) -> str:
    remarks = [*explanations(results, match), *merged_notes(results)]
    blocks = [*map(markdown_table, _summary(results))]
    blocks.append("\n".join(f"- {markdown_text(remark)}" for remark in remarks))
    for result in results:
        blocks.append(f"## Details of {markdown_text(f'{result.label} on {result.dataset}')}")
        blocks += (markdown_table(detail_table(table)) for table in result.tables)
        blocks.append(f"Signature: {markdown_text(result.signature)}")
    return "\n\n".join(blocks) + "\n"


def _latex(results: Sequence[Result], match: Match) -> str:
    blocks = [LATEX_PACKAGES, *map(latex_table, _summary(results))]
    blocks += map(latex_text, [*explanations(results, match), *merged_notes(results)])
    for result in results:
        # LaTeX holds only so many floats, so each system's are set before the next one's.
        blocks += ["\\clearpage", *map(latex_table, detail_tables(result))]
        blocks.append(f"% Signature: {latex_text(result.signature)}")
    return "\n\n".join(blocks) + "\n"
