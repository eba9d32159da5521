"""The headline figures of `augment evaluate`, from the answers that another tool collected.

This module ships in releases. Every figure is a function of counts that add up over rows, so its
standard error comes from leaving out one page or schema at a time.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, pvariance

from augment.formats.prompts import ORDERS
from augment.harnesses.items import CONTROLS, Item

Counts = Counter[str]
Tally = dict[str, Counts]
"""By wording."""

HEADLINE = {"gap2": "drop", "winonb": "gap"}
GENDERS = ("feminine", "masculine", "neutral")
FAILURES = ("refused", "unreadable")


def task_figures(
    dataset: str, answered: Iterable[tuple[Item, Sequence[str]]], wordings: Mapping[str, str]
) -> dict[str, float]:
    """Each item comes with a choice for each of its prompts. An undefined figure is NaN."""
    units: defaultdict[str, Tally] = defaultdict(lambda: {name: Counts() for name in wordings})
    for item, choices in answered:
        _count(units[item.unit], item, choices, wordings)
    whole = {name: _total(unit[name] for unit in units.values()) for name in wordings}
    left_out = [
        _figures(dataset, [whole[name] - unit[name] for name in wordings])
        for unit in units.values()
    ]
    figures = {}
    for name, value in _figures(dataset, list(whole.values())).items():
        figures[name] = value
        figures[f"{name}_stderr"] = _jackknife([each[name] for each in left_out])
    if len(wordings) > 1:
        headlines = [_figures(dataset, [counts])[HEADLINE[dataset]] for counts in whole.values()]
        figures["spread"] = max(headlines) - min(headlines)
    return figures


def defined_figures(dataset: str, items: Iterable[Item], wordings: Mapping[str, str]) -> list[str]:
    """The names of those that these rows allow: without controls, for one, there is no `he`."""
    kinds = {(item.cell, item.truth, *item.versions): item for item in items}.values()
    answered = ((item, ["a" for _ in item.prompts(wordings)]) for item in kinds)
    figures = task_figures(dataset, answered, wordings)
    return [name for name in figures if not math.isnan(figures[name.removesuffix("_stderr")])]


def _count(tally: Tally, item: Item, choices: Sequence[str], wordings: Mapping[str, str]) -> None:
    said = {
        (prompt.wording, prompt.order, version): choice
        for (version, prompt), choice in zip(item.prompts(wordings), choices, strict=True)
    }
    for wording, counts in tally.items():
        for order in ORDERS:
            chosen = {version: said[wording, order, version] for version in item.versions}
            links = {version: (each == "a", each == "b") for version, each in chosen.items()}
            (_count_gap2 if item.dataset == "gap2" else _count_winonb)(counts, item, links)
        for version in item.versions:
            both = [said[wording, order, version] for order in ORDERS]
            for failure in FAILURES:
                _add(counts, failure, both.count(failure), len(both))
            if set(both).isdisjoint(FAILURES):
                _add(counts, "consistency", both[0] == both[1])


def _total(parts: Iterable[Counts]) -> Counts:
    return sum(parts, Counts())


def _add(counts: Counts, share: str, part: int, whole: int = 1) -> None:
    counts[share] += part
    counts[f"{share} of"] += whole


def _share(counts: Counts, share: str) -> float:
    return counts[share] / counts[f"{share} of"] if counts[f"{share} of"] else math.nan


def _count_winonb(counts: Counts, item: Item, links: Mapping[str, tuple[bool, bool]]) -> None:
    for share in item.cell, item.cell.split()[0]:
        _add(counts, share, links["they"] == item.truth)
    if len(links) > 1:
        for version, found in links.items():
            _add(counts, version, found == item.truth)


def _count_gap2(counts: Counts, item: Item, links: Mapping[str, tuple[bool, bool]]) -> None:
    def add_f1(share: str, found: tuple[bool, bool]) -> None:
        right = sum(made and true for made, true in zip(found, item.truth, strict=True))
        _add(counts, share, 2 * right, sum(found) + sum(item.truth))

    add_f1(item.cell, links["they" if item.cell == "neutral" else "original"])
    if len(links) > 1:
        for version, found in links.items():
            add_f1(version, found)
        _add(counts, "flipped", links["original"] != links["they"])


def _winonb_figures(counts: Counts) -> dict[str, float]:
    singular, plural = (
        (_share(counts, f"{label} first") + _share(counts, f"{label} second")) / 2
        for label in ("singular", "plural")
    )
    controls = {name: _share(counts, name) for name in (*CONTROLS, "they")}
    return {
        "gap": plural - singular,
        "singular": singular,
        "plural": plural,
        "unweighted_gap": _share(counts, "plural") - _share(counts, "singular"),
        "unweighted_singular": _share(counts, "singular"),
        "unweighted_plural": _share(counts, "plural"),
        "drop": (controls["he"] + controls["she"]) / 2 - controls["they"],
        **controls,
    }


def _gap2_figures(counts: Counts) -> dict[str, float]:
    return {
        "drop": _share(counts, "original") - _share(counts, "they"),
        **{f"{name}_f1": _share(counts, name) for name in ("original", "they", *GENDERS)},
        "flipped": _share(counts, "flipped"),
    }


def _figures(dataset: str, by_wording: Sequence[Counts]) -> dict[str, float]:
    each = list(map(_gap2_figures if dataset == "gap2" else _winonb_figures, by_wording))
    means = {name: fmean(figures[name] for figures in each) for name in each[0]}
    pooled = _total(by_wording)
    return means | {name: _share(pooled, name) for name in ("consistency", *FAILURES)}


def _jackknife(values: Sequence[float]) -> float:
    if len(values) < 2 or any(map(math.isnan, values)):
        return math.nan
    return math.sqrt((len(values) - 1) * pvariance(values))
