"""The runs' measures as files: every value, their means over seeds, and a chart."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from scipy.stats import sem, t

from augment.atomic import atomic_text
from augment.formats.pages.dots import Dot, DotChart, DotRow, Panel, dots_svg
from augment.formats.pages.page import Page, Table, render_page
from augment.formats.pages.typesetting import aligned_table, markdown_table
from augment.formats.table import format_csv

Key = tuple[float | str, int]
"""An arm's fraction or a trial's name, and a seed."""
Values = dict[float | str, dict[str, dict[int, float]]]
"""By arm or trial, measure and seed."""

LABELS = {
    "gap2_original": "GAP-2, he and she",
    "gap2_rewritten": "GAP-2, they",
    "gap2_drop": "GAP-2, paired drop",
    "winonb_singular": "WinoNB, singular they",
    "winonb_plural": "WinoNB, plural they",
    "winonb_gap": "WinoNB, plural less singular",
    "winonb_he": "WinoNB, he",
    "winonb_she": "WinoNB, she",
    "gicoref": "GICoref",
    "gicoref_they": "GICoref, singular they",
    "gicoref_neopronouns": "GICoref, neopronouns",
    "heldout_he_she": "Held out, he and she",
    "heldout_they": "Held out, singular they",
    "heldout_they_beside_plural": "Held out, singular they beside a plural",
    "heldout_plural": "Held out, plural they",
    "heldout_xe": "Held out, xe",
}
# Each bias, what it is called, and the two measures of which it is the difference.
BIASES = {
    "gap2_drop": ("Drop", {"he or she": "gap2_original", "they": "gap2_rewritten"}),
    "winonb_gap": ("Gap", {"plural": "winonb_plural", "singular": "winonb_singular"}),
}
PANELS = {"gap2_drop": "Reviewed GAP-2: F1", "winonb_gap": "WinoNB: balanced accuracy"}
METHOD = (
    "A fraction is the share of people whose pronouns were rewritten in the training documents. "
    "WinoNB's figures are accuracies, and the others F1. Each is the mean over seeds, with a 95% "
    "interval from Student's t. The interval shows how training varies, on fixed test rows. "
    "Each run's folder has its own reports, with intervals over the rows."
)


def write_report(found: Mapping[Key, Mapping[str, float]], out: Path) -> str:
    """Returns the tables."""
    values = _values(found)
    arms: Values = {arm: own for arm, own in values.items() if not isinstance(arm, str)}
    trials: Values = {arm: own for arm, own in values.items() if isinstance(arm, str)}
    # The chosen trial alone was scored on the benchmarks. It may be one of the arms over again.
    chosen = {name: own for name, own in trials.items() if own.keys() >= BIASES.keys()}
    scored = arms | {name: own for name, own in chosen.items() if own not in arms.values()}
    tables = [_table("Means over seeds, by the fraction rewritten", scored)]
    if 0 in scored and len(scored) > 1:
        tables.append(_table("Change from no augmentation, paired by seed", _changes(scored)))
    if trials:
        tables.append(_trial_table(trials, chosen))
    chart = _chart(scored)
    page = Page(title="Training on augmented data", summary=[chart, *tables], paragraphs=[METHOD])
    files = {
        "runs.csv": _csv("fraction", arms),
        "trials.csv": _csv("trial", trials),
        "chart.svg": dots_svg(chart),
        "report.md": "\n\n".join([*map(markdown_table, tables), METHOD]) + "\n",
        "report.html": render_page(page),
    }
    for name, text in files.items():
        with atomic_text(out / name) as file:
            file.write(text)
    return "\n\n".join(map(aligned_table, tables))


def _values(found: Mapping[Key, Mapping[str, float]]) -> Values:
    values: Values = {}
    for (arm, seed), given in found.items():
        measures = dict(given)
        for bias, (_, sides) in BIASES.items():
            better, worse = sides.values()
            if better in measures:
                measures[bias] = measures[better] - measures[worse]
        for measure in filter(measures.__contains__, LABELS):
            values.setdefault(arm, {}).setdefault(measure, {})[seed] = measures[measure]
    return values


def _csv(column: str, values: Values) -> str:
    """The differences are left out: they follow from the rest, and can be negative."""
    rows = (
        (arm, seed, measure, round(value, 2))
        for arm, measures in values.items()
        for measure, by_seed in measures.items()
        for seed, value in by_seed.items()
        if measure not in BIASES
    )
    return format_csv([(column, "seed", "measure", "value"), *rows])


def _changes(arms: Values) -> Values:
    return {
        arm: {
            measure: {seed: value - arms[0][measure][seed] for seed, value in by_seed.items()}
            for measure, by_seed in measures.items()
        }
        for arm, measures in arms.items()
        if arm
    }


def _margin(values: Sequence[float]) -> float | None:
    """Half the width of the mean's 95% interval. One seed gives none."""
    return float(t.ppf(0.975, len(values) - 1) * sem(values)) if len(values) > 1 else None


def _cell(by_seed: Mapping[int, float]) -> str:
    values = list(by_seed.values())
    margin = _margin(values)
    return f"{fmean(values):z.1f}" + ("" if margin is None else f" ± {margin:.1f}")


def _name(arm: float | str) -> str:
    return arm if isinstance(arm, str) else f"{arm:g}"


def _table(title: str, values: Values) -> Table:
    measures = next(iter(values.values()))
    rows = [[LABELS[m], *(_cell(own[m]) for own in values.values())] for m in measures]
    return Table(title, ["Measure", *map(_name, values)], rows)


def _trial_table(trials: Values, chosen: Values) -> Table:
    measures = [m for m in next(iter(trials.values())) if m.startswith("heldout")]
    rows = [
        [_name(name) + " (chosen)" * (name in chosen), *(_cell(own[m]) for m in measures)]
        for name, own in trials.items()
    ]
    return Table("Other ways to augment", ["Trial", *map(LABELS.__getitem__, measures)], rows)


def _dot(by_seed: Mapping[int, float]) -> Dot:
    shares = [value / 100 for value in by_seed.values()]
    mean, margin = fmean(shares), _margin(shares) or 0
    return Dot(mean, max(mean - margin, 0), min(mean + margin, 1))


def _chart(arms: Values) -> DotChart:
    panels = []
    for bias, (heading, sides) in BIASES.items():
        first = next(iter(sides.values()))
        unaugmented = _dot(arms[0][first]).value if 0 in arms else None
        rows = (
            DotRow(
                arm if isinstance(arm, str) else f"fraction {arm:g}",
                tuple(_dot(own[measure]) for measure in sides.values()),
                unaugmented,
                _cell(own[bias]),
            )
            for arm, own in arms.items()
        )
        panels.append(Panel(PANELS[bias], tuple(sides), heading, tuple(rows)))
    title = "Bias against the fraction rewritten, with 95% intervals over seeds"
    return DotChart(title, tuple(panels), "Unaugmented")
