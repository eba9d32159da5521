"""Errata: what is wrong with single rows of a source, kept in tables so that no rule has to guess.

Those of the pinned corpora are in `configs/errata/DATASET/CORPUS/`, one table for each file.
A row has a `source_id`, an `action` and a `reason`. An exclusion may add a `detail`. An edit adds
`start`, `end` and `replacement`, and may add the `original` words as a check. Its offsets count in
the uncorrected sentence: without WinoBias's number and brackets, and with Winogender's slots filled
with its nouns and "he". An erratum may mend tense, idiom or a noun's number, but never the answer.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from pydantic import JsonValue

from augment.corpora import CORPORA
from augment.datasets.set_aside import UnfitError
from augment.edits import Edit
from augment.errors import InputError
from augment.formats.table import Record, read_table
from augment.grouping import grouped
from augment.paths import CONFIGS

TABLES = CONFIGS / "errata"
REQUIRED = ("source_id", "action", "reason")
EDIT_COLUMNS = ("start", "end", "original", "replacement")


class Action(StrEnum):
    CORRECT = "correct"
    """Change the source's text before it is parsed."""
    POLISH = "polish"
    """Change only the sentence that is made from it. The source is parsed and quoted as it is."""
    EXCLUDE = "exclude"


@dataclass(frozen=True, slots=True)
class Erratum:
    source_id: str
    action: Action
    edit: Edit | None
    """None for an exclusion."""
    record: Record


@dataclass(frozen=True, slots=True)
class Amendment:
    """All that the errata say of one row."""

    corrections: tuple[Edit, ...] = ()
    polish: tuple[Edit, ...] = ()
    exclusion: tuple[str, str] | None = None
    """The reason and the detail."""

    def require_included(self) -> None:
        if self.exclusion:
            raise UnfitError(*self.exclusion)


class Errata:
    def __init__(self, errata: Iterable[Erratum] = ()) -> None:
        self._by_id = grouped((erratum.source_id, erratum) for erratum in errata)

    def exclusions(self) -> "Errata":
        return Errata(each for errata in self._by_id.values() for each in errata if not each.edit)

    def of_file(self, texts: Mapping[str, str]) -> dict[str, Amendment]:
        """The amendment of each row, given every row's text by id. Each erratum must fit one."""
        for source_id, errata in self._by_id.items():
            if source_id not in texts:
                raise errata[0].record.error(f"the source has no row {source_id[:80]!r}")
        return {source_id: self.of_row(source_id, text) for source_id, text in texts.items()}

    def of_row(self, source_id: str, text: str) -> Amendment:
        edits: dict[Action, tuple[Edit, ...]] = {Action.CORRECT: (), Action.POLISH: ()}
        exclusion = None
        for erratum in self._by_id.get(source_id, ()):
            if erratum.edit:
                _check_edit(erratum.edit, text, sum(edits.values(), ()), erratum.record)
                edits[erratum.action] += (erratum.edit,)
            elif exclusion:
                raise erratum.record.error(f"{source_id} is already excluded")
            else:
                exclusion = erratum.record["reason"], erratum.record["detail"]
        return Amendment(edits[Action.CORRECT], edits[Action.POLISH], exclusion)


NO_ERRATA, UNAMENDED = Errata(), Amendment()


def read_errata(path: Path) -> list[Erratum]:
    records = read_table(path, REQUIRED, (*EDIT_COLUMNS, "detail"), may_be_empty=True)
    return list(map(_erratum, records))


def pinned_errata(dataset: str, checksums: Mapping[str, str]) -> Errata:
    """A dataset's errata for those files that are pinned ones, whatever they are now called."""
    names = {checksum: name for name, checksum in checksums.items()}
    return Errata(
        replace(erratum, source_id=erratum.source_id.replace(f"{file}:", f"{names[checksum]}:"))
        for corpus in CORPORA.values()
        for file, checksum in corpus.checksums.items()
        if checksum in names and (table := pinned_table(dataset, corpus.name, file)).is_file()
        for erratum in read_errata(table)
    )


def pinned_table(dataset: str, corpus: str, file: str) -> Path:
    return TABLES / dataset / corpus / f"{file.removesuffix('.tsv')}.tsv"


def count_errata(amendments: Iterable[Amendment]) -> dict[str, JsonValue]:
    """How many rows errata correct and exclude, for the manifest. No row is counted twice."""
    excluded = [bool(each.exclusion) for each in amendments if each != UNAMENDED]
    return {"corrected": excluded.count(False), "excluded": excluded.count(True)}


def _erratum(record: Record) -> Erratum:
    source_id, reason = record.filled("source_id"), record.filled("reason")
    try:
        action = Action(record["action"].lower())
    except ValueError:
        cause = f"action must be one of {', '.join(Action)}, not {record['action'][:40]!r}"
        raise record.error(cause) from None
    if action is Action.EXCLUDE:
        if filled := [column for column in EDIT_COLUMNS if record[column]]:
            raise record.error(f"an exclusion is of a whole row, and takes no {filled[0]}")
        return Erratum(source_id, action, None, record)
    replacement = record.cells.get("replacement", "")  # its outer spaces count
    edit = Edit(record.integer("start"), record.integer("end"), replacement, reason)
    return Erratum(source_id, action, edit, record)


def _check_edit(edit: Edit, text: str, earlier: tuple[Edit, ...], record: Record) -> None:
    def error(cause: str) -> InputError:
        return record.error(f"the span {edit.start} to {edit.end} {cause}")

    if not 0 <= edit.start <= edit.end <= len(text):
        raise error(f"is not within the text, which has {len(text)} characters")
    words = edit.span.of(text)
    if record["original"] not in ("", words.strip()):
        raise error(f"holds {words[:40]!r}, not {record['original'][:40]!r}")
    if words == edit.replacement:
        raise error("is replaced by what it already holds")
    if any(edit.span == other.span or edit.span.overlaps(other.span) for other in earlier):
        raise error("overlaps that of an earlier erratum")
