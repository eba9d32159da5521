"""A table for a terminal, in Markdown and in LaTeX.

Its title, its header and its first column may hold anyone's text. The other cells are figures.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from augment.formats.pages.page import Table
from augment.formats.pages.templating import markdown_text

LATEX_PACKAGES = r"% These tables need \usepackage{booktabs} and \usepackage{graphicx}."
HEADING_WIDTH, LABEL_WIDTH, ROWS_IN_A_FLOAT = 11, 44, 14
_LATEX_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"`": r"\textasciigrave{}", '"': "''"}
    # At the start of a row, these would be read as arguments of the line break before it.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | dict.fromkeys(map(chr, (*range(32), *range(127, 160))), "")
)
_NEGATIVE = re.compile(r"-\d[\d.]*")
_BRACKETED = re.compile(r" ([\[(].*?[\])])")


def aligned_table(table: Table) -> str:
    rows = [list(map(str, row)) for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in rows
    )
    return "\n".join([table.title, *lines])


def markdown_table(table: Table) -> str:
    header = "| " + " | ".join(map(markdown_text, table.header)) + " |"
    rule = "|---|" + "--:|" * (len(table.header) - 1)
    rows = (
        "| " + " | ".join([markdown_text(label), *map(str, cells)]) + " |"
        for label, *cells in table.rows
    )
    return "\n".join([f"### {markdown_text(table.title)}", "", header, rule, *rows])


def latex_text(value: object) -> str:
    """A value as one line that LaTeX prints as it stands."""
    escaped = " ".join(str(value).split()).translate(_LATEX_ESCAPES)
    return re.sub("-(?=-)", "-{}", escaped)


def latex_table(table: Table) -> str:
    """A float cannot cross a page, so a long table becomes several."""
    headings = (wrap(name, HEADING_WIDTH, break_long_words=False) for name in table.header)
    header = _latex_lines([list(map(latex_text, lines)) for lines in headings])
    floats = []
    for start in range(0, len(table.rows), ROWS_IN_A_FLOAT):
        rows = table.rows[start : start + ROWS_IN_A_FLOAT]
        floats += [
            r"\begin{table}[htbp]",
            r"\centering\small\setlength{\tabcolsep}{4pt}",
            rf"\caption{{{latex_text(table.title)}{' (continued)' if start else ''}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
            *(r"\toprule", *header, r"\midrule"),
            *(line for label, *cells in rows for line in _latex_row(str(label), cells)),
            *(r"\bottomrule", r"\end{tabular}}", r"\end{table}"),
        ]
    return "\n".join(floats)


def _latex_row(label: str, cells: Sequence[object]) -> list[str]:
    """Intervals go on a line under their values, which keeps the table to a page's width."""
    labels = wrap(label, LABEL_WIDTH, break_long_words=False, break_on_hyphens=False)
    columns = [list(map(latex_text, labels))]
    for cell in cells:
        text = _NEGATIVE.sub(r"$\g<0>$", str(cell)).replace("%", r"\%")
        below = (rf"{{\scriptsize {part}}}" for part in _BRACKETED.findall(text))
        columns.append([_BRACKETED.sub("", text), *below])
    return _latex_lines(columns)


def _latex_lines(columns: Sequence[Sequence[str]]) -> list[str]:
    return [" & ".join(cells) + r" \\" for cells in zip_longest(*columns, fillvalue="")]
