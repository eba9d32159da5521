"""The rows that a build starts from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from augment.corpora import CORPORA, corpus_files
from augment.formats.gap import GapRow, check_rows, read_gap
from augment.formats.manifest import record_file
from augment.pronouns import Gender
from augment.rewrite.mentions import gender_of

NOT_GENDERED = "the target is not a form of he or she"
REPEAT = "repeats an earlier row's text and target"


@dataclass(frozen=True)
class Passages:
    rows: Sequence[GapRow]
    """Those that can be used: each has a he or a she for its target."""
    set_aside: Mapping[str, str]
    """The id of each other row, and the reason."""
    checksums: Mapping[str, str]

    @property
    def is_gap(self) -> bool:
        return set(self.checksums.values()) <= set(CORPORA["gap"].checksums.values())


def read_source(inputs: Sequence[Path]) -> Passages:
    """Read and check the user's files, or GAP if there are none."""
    paths = inputs or corpus_files("gap")
    rows = [row for path in paths for row in read_gap(path)]
    check_rows(rows)
    set_aside, seen = {}, set()
    for row in rows:
        if not _is_gendered(row):
            set_aside[row.id] = NOT_GENDERED
        elif (row.text, row.pronoun) in seen:
            set_aside[row.id] = REPEAT
        seen.add((row.text, row.pronoun))
    usable = [row for row in rows if row.id not in set_aside]
    if not usable:
        raise rows[0].error(f"{NOT_GENDERED}, in this row or in any other")
    return Passages(usable, set_aside, _checksums(paths))


def source_gender(row: GapRow) -> Gender:
    gender = gender_of(row.pronoun.text)
    assert gender, "read_source sets such rows aside"
    return gender


def _is_gendered(row: GapRow) -> bool:
    start, end = row.pronoun.span.start, row.pronoun.span.end
    inside_word = row.text[start - 1 : start].isalpha() or row.text[end : end + 1].isalpha()
    return gender_of(row.pronoun.text) is not None and not inside_word


def _checksums(paths: Sequence[Path]) -> dict[str, str]:
    names = Counter(path.name for path in paths)
    return {
        path.name if names[path.name] == 1 else f"{path.name} ({number})": record_file(path).sha256
        for number, path in enumerate(paths, 1)
    }
