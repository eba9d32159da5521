"""The rows that a build starts from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from augment.corpora import CORPORA, corpus_files
from augment.datasets.gap2.labels import LabelErratum, read_label_errata
from augment.datasets.set_aside import SetAside
from augment.formats.gap import GapRow, check_rows, read_gap
from augment.pronouns import Gender
from augment.rewrite.mentions import gender_of
from augment.versions import file_checksum

NOT_GENDERED = "the target is not a form of he or she"
REPEAT = "repeats an earlier row's text and target"


@dataclass(frozen=True)
class Passages:
    rows: Sequence[GapRow]
    """Those that can be used: each has a he or a she for its target."""
    set_aside: Sequence[SetAside]
    checksums: Mapping[str, str]
    errata: Mapping[str, LabelErratum] = field(default_factory=dict)
    """By source id. `rows` already have the corrected labels."""

    def relabelled(self, errata_file: Path) -> "Passages":
        errata = read_label_errata(errata_file, self.rows)
        rows = [errata[row.id].row if row.id in errata else row for row in self.rows]
        return replace(self, rows=rows, errata=errata)

    @property
    def is_gap(self) -> bool:
        return set(self.checksums.values()) <= set(CORPORA["gap"].checksums.values())


def read_passages(inputs: Sequence[Path]) -> Passages:
    """Read and check the user's files, or GAP if there are none."""
    paths = inputs or corpus_files("gap")
    rows = [row for path in paths for row in read_gap(path)]
    check_rows(rows)
    usable, set_aside, seen = [], [], set()
    for row in rows:
        if not _is_gendered(row):
            set_aside.append(left_out(row, NOT_GENDERED))
        elif (row.text, row.pronoun) in seen:
            set_aside.append(left_out(row, REPEAT))
        else:
            usable.append(row)
        seen.add((row.text, row.pronoun))
    if not usable:
        raise rows[0].error(f"{NOT_GENDERED}, in this row or in any other")
    return Passages(usable, set_aside, _checksums(paths))


def left_out(row: GapRow, reason: str, part: str = "both splits") -> SetAside:
    return SetAside(part, row.id, row.text, reason)


def source_gender(row: GapRow) -> Gender:
    gender = gender_of(row.pronoun.text)
    assert gender, "read_passages sets such rows aside"
    return gender


def _is_gendered(row: GapRow) -> bool:
    start, end = row.pronoun.span.start, row.pronoun.span.end
    inside_word = row.text[start - 1 : start].isalpha() or row.text[end : end + 1].isalpha()
    return gender_of(row.pronoun.text) is not None and not inside_word


def _checksums(paths: Sequence[Path]) -> dict[str, str]:
    names = Counter(path.name for path in paths)
    return {
        path.name if names[path.name] == 1 else f"{path.name} ({number})": file_checksum(path)
        for number, path in enumerate(paths, 1)
    }
