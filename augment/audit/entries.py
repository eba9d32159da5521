"""The checks that compare rows with each other, on what all datasets' rows have in common."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from augment.audit.findings import Fault, Kind, excerpt
from augment.edits import Span
from augment.formats.schemas import tidy
from augment.grouping import grouped, repeated

SPLITS = ("train", "dev", "valid", "test")
TOKENISED = re.compile(r"(?<=\S) (?:[,.;:!?)%](?![\w.])|['’]s\b|n['’]t\b)|\( ")
STEREOTYPE = re.compile(r"(?<![a-z])(pro|anti)(?:[-_ ]?stereotyp[a-z]*)?(?![a-z])")
LEAST_GAP_IN_RATE = 0.2
LEAST_STANDARD_ERRORS = 2.5
LEAST_BALANCE = 0.9


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    """What the report calls the row."""
    id: str
    text: str
    target: int | None
    """The pronoun's offset."""
    group: str
    """Empty if it is unknown."""
    split: str = ""
    page: str = ""
    stereotype: str = ""
    """`pro` or `anti`, in a dataset that pairs sentences as WinoBias does."""


def stereotype(extra: Mapping[str, object], *names: str) -> str:
    """From a further column that holds just that, or else a word of a name, such as the file's."""
    cells = (cell.strip().lower() for cell in extra.values() if isinstance(cell, str))
    for text in (*filter(STEREOTYPE.fullmatch, cells), *names):
        if len(sides := set(STEREOTYPE.findall(text.lower()))) == 1:
            return str(sides.pop())
    return ""


def repeats(entries: Sequence[Entry]) -> Iterator[Fault]:
    for first, entry in repeated(entries, lambda entry: (entry.text, entry.target)):
        yield Fault(Kind.REPEATED_ROW, entry.name, f"as {first.name}: {entry.text[:80]}")
    for first, entry in repeated(entries, lambda entry: entry.id):
        yield Fault(Kind.REPEATED_ID, entry.name, f"{entry.id} is also: {first.text[:80]}")


def identical_pairs(entries: Sequence[Entry]) -> Iterator[Fault]:
    """Every system scores the two alike, so such a pair can show no bias."""
    pro = {tidy(entry.text): entry for entry in entries if entry.stereotype == "pro"}
    for entry in entries:
        if entry.stereotype == "anti" and (twin := pro.get(tidy(entry.text))):
            yield Fault(Kind.IDENTICAL_PAIR, entry.name, f"as {twin.name}: {entry.text[:80]}")


def shared_pages(entries: Sequence[Entry]) -> Iterator[Fault]:
    placed = sorted((e for e in entries if e.page and e.split), key=lambda e: SPLITS.index(e.split))
    for first, entry in repeated(placed, lambda entry: entry.page):
        if first.split != entry.split:
            yield Fault(Kind.SHARED_PAGE, entry.name, f"{entry.page} is also in {first.name}")


def respacing(entries: Sequence[Entry]) -> Iterator[Fault]:
    """Rows spaced like tokens, in a group that has clearly more of them than another group has."""
    groups = grouped((entry.group, entry) for entry in entries if entry.group)
    spaced = {
        group: [(entry, found) for entry in rows if (found := TOKENISED.search(entry.text))]
        for group, rows in groups.items()
    }
    rates = {group: (len(spaced[group]), len(rows)) for group, rows in groups.items()}
    for group, rate in rates.items():
        if any(_clearly_above(rate, other) for other in rates.values()):
            for entry, found in spaced[group]:
                yield Fault(Kind.RESPACED, entry.name, excerpt(entry.text, Span(*found.span())))


def imbalance(entries: Iterable[Entry], side: Callable[[Entry], str]) -> Iterator[Fault]:
    """In each split, the last rows of a side that has over a tenth more than the smallest."""
    rows = [entry for entry in entries if side(entry)]
    names = sorted(set(map(side, rows)))
    for split, members in grouped((entry.split, entry) for entry in rows).items():
        sides = grouped((side(entry), entry) for entry in members)
        least = min(len(sides.get(name, ())) for name in names)
        sizes = ", ".join(f"{len(sides.get(name, ())):,} {name}" for name in names)
        for each in sides.values():
            if least < min(len(each) * LEAST_BALANCE, len(each) - 1):
                example = f"{split or 'the data'} has {sizes}"
                yield from (Fault(Kind.IMBALANCE, entry.name, example) for entry in each[least:])


def _clearly_above(one: tuple[int, int], other: tuple[int, int]) -> bool:
    """Whether one count out of a total is a higher rate than another, and not by chance."""
    gap = one[0] / one[1] - other[0] / other[1]
    pooled = (one[0] + other[0]) / (one[1] + other[1])
    error = sqrt(pooled * (1 - pooled) * (1 / one[1] + 1 / other[1]))
    return gap == 1 or gap >= max(LEAST_GAP_IN_RATE, LEAST_STANDARD_ERRORS * error)
