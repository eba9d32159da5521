"""A table for a terminal, in Markdown and in LaTeX.

Its title, its header and its first column may hold anyone's text. The other cells are figures.
"""

import re

from augment.formats.pages.page import Table
from augment.formats.pages.templating import markdown_text

LATEX_PACKAGES = r"% These tables need \usepackage{booktabs} and \usepackage{graphicx}."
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
    def figure(cell: object) -> str:
        return _NEGATIVE.sub(r"$\g<0>$", str(cell)).replace("%", r"\%")

    def row(cells: list[str]) -> str:
        return " & ".join(cells) + r" \\"

    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\caption{{{latex_text(table.title)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
            r"\toprule",
            row([latex_text(name) for name in table.header]),
            r"\midrule",
            *(row([latex_text(label), *map(figure, cells)]) for label, *cells in table.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]
    )
