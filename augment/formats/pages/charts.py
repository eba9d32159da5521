"""Bar charts as plain SVG, which need no script and can stand alone in a file."""

from collections.abc import Mapping
from dataclasses import dataclass

from augment.formats.pages.templating import render
from augment.grouping import grouped

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#777777")
WIDTH, BAR_STEP, GROUP_GAP, LEGEND_STEP = 540, 17, 7, 18
CHARACTER_WIDTH, LONGEST_LABEL, VALUE_WIDTH = 6.8, 40, 56


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    series: str = ""
    """Bars with the same label are grouped, and coloured by their series."""
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    bars: tuple[Bar, ...]
    value_format: str = ",.0f"
    """A format specification, such as `.1%`."""

    @classmethod
    def of_counts(cls, title: str, counts: Mapping[str, int]) -> "Chart":
        return cls(title, tuple(Bar(label, count) for label, count in counts.items()))


def chart_svg(chart: Chart) -> str:
    groups = grouped((bar.label, bar) for bar in chart.bars)
    series = dict.fromkeys(bar.series for bar in chart.bars)
    colours = {name: COLOURS[index % len(COLOURS)] for index, name in enumerate(series)}
    legend, y = _legend([name for name in series if name])

    placed = []
    for label, bars in groups.items():
        for index, bar in enumerate(bars):
            placed.append((bar, y, "" if index else _shortened(label)))  # a group is labelled once
            y += BAR_STEP
        y += GROUP_GAP

    left = 18 + CHARACTER_WIDTH * max((len(_shortened(label)) for label in groups), default=0)
    ends = [0, *(end for bar in chart.bars for end in (bar.value, *(bar.interval or ())))]
    low, scale = min(ends), (WIDTH - left - VALUE_WIDTH) / (max(ends) - min(ends) or 1)
    return render(
        "augment.formats.pages",
        "chart.svg",
        chart=chart,
        width=WIDTH,
        height=y + 4,
        left=round(left),
        placed=placed,
        colours=colours,
        legend=legend,
        x=lambda value: round(left + (value - low) * scale, 1),
        formatted=lambda value: format(value, chart.value_format),
    )


def _legend(names: list[str]) -> tuple[list[tuple[str, int, int]], int]:
    """Each name with its place, and the height at which the bars begin."""
    places: list[tuple[str, int, int]] = []
    x, y = 10, 32
    for name in names:
        width = round(28 + CHARACTER_WIDTH * len(name))
        if places and x + width > WIDTH:
            x, y = 10, y + LEGEND_STEP
        places.append((name, x, y))
        x += width
    return places, y + (LEGEND_STEP + 4 if names else 0)


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
