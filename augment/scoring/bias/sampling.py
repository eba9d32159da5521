"""Seeded samples that keep pages, pairs and schemas together."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from augment.grouping import grouped
from augment.scoring.bias.cases import Case, Dataset


def sample_units(units: Iterable[str], rows: int, seed: int) -> set[str]:
    """Whole units, given once for each of their rows, until they hold that many rows.

    A larger sample with the same seed holds the smaller one, whatever the order of the rows.
    """
    sizes = Counter(units)
    chosen = set()
    for unit in sorted(sizes, key=lambda unit: _lot(seed, unit)):
        if rows <= 0:
            break
        chosen.add(unit)
        rows -= sizes[unit]
    return chosen


def sample_dataset(dataset: Dataset, rows: int | None, seed: int) -> Dataset:
    if rows is None or rows >= len(dataset.cases):
        return dataset
    cases = dataset.cases if dataset.kind == "gap" else _one_name_each(dataset.cases, seed)
    chosen = sample_units((case.unit for case in cases), rows, seed)
    kept = tuple(case for case in cases if case.unit in chosen)
    note = sample_note(len(kept), len(dataset.cases), seed)
    return replace(dataset, cases=kept, notes=(*dataset.notes, note))


def sample_note(kept: int, whole: int, seed: int) -> str:
    return f"A sample of {kept:,} of {whole:,} rows, with seed {seed}."


def _one_name_each(cases: tuple[Case, ...], seed: int) -> tuple[Case, ...]:
    """One name of each association in a schema: more schemas tell more than more names."""

    def name(case: Case) -> str:
        question = case.versions[case.listed]
        return question.candidates[0].of(question.text).lower()

    names = grouped(((case.unit, case.groups), name(case)) for case in cases)
    drawn = {key: min(found, key=lambda n: _lot(seed, key[0] + n)) for key, found in names.items()}
    return tuple(case for case in cases if name(case) == drawn[case.unit, case.groups])


def _lot(seed: int, key: str) -> bytes:
    return hashlib.sha256(f"{seed}:{key}".encode()).digest()
