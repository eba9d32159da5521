"""Dot charts as plain SVG: a few shares for each of many rows, on one scale from 0 to 100."""

from dataclasses import dataclass
from functools import partial

from augment.formats.pages.charts import CHARACTER_WIDTH, COLOURS
from augment.formats.pages.templating import render
from augment.messages import shortened

SCALE_WIDTH, TEXT_WIDTH, LEAST_LABEL_WIDTH = 360, 150, 120
TITLE_HEIGHT, HEADING_HEIGHT, ROW_HEIGHT, AXIS_HEIGHT = 30, 50, 30, 26
LONGEST_LABEL = 48


@dataclass(frozen=True, slots=True)
class Dot:
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class DotRow:
    label: str
    dots: tuple[Dot | None, ...]
    """One for each of the panel's series."""
    tick: float | None
    """A level to compare the dots with."""
    text: str
    remark: str = ""
    """A warning under the text."""
    faint: bool = False


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    series: tuple[str, ...]
    text_heading: str
    rows: tuple[DotRow, ...]


@dataclass(frozen=True, slots=True)
class DotChart:
    title: str
    panels: tuple[Panel, ...]
    tick_name: str


def dots_svg(chart: DotChart) -> str:
    labels = (shortened(row.label, LONGEST_LABEL) for panel in chart.panels for row in panel.rows)
    left = max(LEAST_LABEL_WIDTH, round(24 + CHARACTER_WIDTH * max(map(len, labels), default=0)))
    placed, y = [], TITLE_HEIGHT
    for panel in chart.panels:
        placed.append((panel, y + HEADING_HEIGHT))
        y += HEADING_HEIGHT + ROW_HEIGHT * len(panel.rows) + AXIS_HEIGHT
    return render(
        "augment.formats.pages",
        "dots.svg",
        chart=chart,
        placed=placed,
        width=left + SCALE_WIDTH + TEXT_WIDTH,
        height=y,
        step=ROW_HEIGHT,
        colours=COLOURS,
        shortened=partial(shortened, limit=LONGEST_LABEL),
        x=lambda share: round(left + share * SCALE_WIDTH, 1),
    )
