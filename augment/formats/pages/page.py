"""A self-contained HTML page of tables, charts and a searchable list of highlighted rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from augment.edits import Edited, Span
from augment.formats.pages.charts import Chart, chart_svg
from augment.formats.pages.dots import DotChart, dots_svg
from augment.formats.pages.templating import render
from augment.grouping import grouped

MAX_EXAMPLES = 10_000

MarkKind = Literal["pronoun", "referent", "candidate", "edit"]


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]


@dataclass(frozen=True, slots=True)
class Mark:
    """A highlighted span. `referent` is the right candidate. Marks may overlap."""

    span: Span
    kind: MarkKind
    was: str = ""
    """The text that an edit replaced, shown struck out before it."""


@dataclass(frozen=True, slots=True)
class Example:
    id: str
    text: str
    marks: tuple[Mark, ...] = ()
    facets: Mapping[str, str] = field(default_factory=dict)
    """Properties with few values, such as group and split. Each becomes a filter."""
    note: str = ""
    """A line under the text, such as a confidence or a hypothesis."""
    beside: tuple["Example", ...] = ()
    """Other versions of it, whose texts and notes are shown above its own."""


@dataclass(frozen=True, kw_only=True)
class Page:
    title: str
    subtitle: str = ""
    summary: Sequence[DotChart | Table] = ()
    """Shown first. With a summary, the other charts are folded away."""
    paragraphs: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    fold_tables: bool = False
    """Hide the tables until they are asked for, where the charts say much the same."""
    examples_title: str = "Rows"
    first_examples: Sequence[Example] = ()
    """Listed before the others, which give way to them if there are too many."""
    examples: Sequence[Example] = ()


def edit_marks(edited: Edited) -> tuple[Mark, ...]:
    return tuple(
        Mark(new, "edit", edit.span.of(edited.original))
        for edit, new in zip(edited.edits, edited.replacements, strict=True)
    )


def render_page(page: Page) -> str:
    """Every string of the page is shown as text, never as markup."""
    first = _even_sample(page.first_examples, MAX_EXAMPLES)
    examples = first + _even_sample(page.examples, MAX_EXAMPLES - len(first))
    facets = grouped(dict.fromkeys(facet for each in examples for facet in each.facets.items()))
    return render(
        "augment.formats.pages",
        "page.html",
        page=page,
        summary=[dots_svg(each) if isinstance(each, DotChart) else each for each in page.summary],
        charts=[chart_svg(chart) for chart in page.charts if chart.bars],
        facets={name: sorted(values) for name, values in facets.items() if len(values) > 1},
        kinds={mark.kind for example in examples for mark in example.marks},
        rows=[
            [each.id, dict(each.facets), [[_pieces(v), v.note] for v in (*each.beside, each)]]
            for each in examples
        ],
        total=len(page.first_examples) + len(page.examples),
    )


def _even_sample(examples: Sequence[Example], most: int) -> list[Example]:
    count = min(len(examples), most)
    return [examples[index * len(examples) // count] for index in range(count)]


def _pieces(example: Example) -> list[tuple[str, str]]:
    """The text cut at every mark's edge, each piece with its kinds.

    Cutting here keeps offsets out of JavaScript, which counts an emoji as two.
    """
    marks, length = example.marks, len(example.text)
    edges = {0, length, *(edge for mark in marks for edge in (mark.span.start, mark.span.end))}
    pieces = []
    for start, end in pairwise([*sorted(edges), length + 1]):
        pieces += [(mark.was, "was") for mark in marks if mark.was and mark.span.start == start]
        kinds = {mark.kind for mark in marks if mark.span.start <= start < mark.span.end}
        pieces.append((example.text[start:end], " ".join(sorted(kinds))))
    return [piece for piece in pieces if piece[0]]
