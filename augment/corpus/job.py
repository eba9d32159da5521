"""Augmenting a file or a folder, a piece at a time, into an output that appears whole."""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from augment.atomic import atomic_path, atomic_text
from augment.corpus.document import Outcome, augment_documents
from augment.corpus.inputs import find_inputs
from augment.corpus.options import CorpusOptions
from augment.corpus.report import Report
from augment.corpus.rows.rewriting import ROWS_A_SHARD, RowOutcome, augment_rows
from augment.corpus.rows.updating import CopyIds, copy_suffix, last_copy_in
from augment.errors import InputError
from augment.formats.coref.formats import Format, LayoutError, files_in
from augment.formats.rows.columns import Request
from augment.formats.rows.detection import family_of
from augment.formats.rows.record import RowFile, Versions
from augment.progress import track
from augment.shards import batches, in_shards


@dataclass(frozen=True, slots=True)
class Job:
    source: Path
    target: Path
    log: Path | None
    left_log: Path | None
    formats: dict[Path, Format]
    row_files: dict[Path, RowFile]
    counts: dict[Path, int]
    """The number of documents or rows in each file."""
    other_files: list[Path]
    suffix: str
    """For the ids of documents' new versions; no id in the input has it."""
    copy_ids: CopyIds


def augment_corpus(
    source: Path,
    target: Path,
    options: CorpusOptions,
    *,
    log: Path | None = None,
    request: Request | None = None,
    left_log: Path | None = None,
) -> Report:
    """Rewrite a corpus file or folder in this process."""
    return run_job(plan_job(source, target, log, request, left_log), options)


def plan_job(
    source: Path,
    target: Path,
    log: Path | None = None,
    request: Request | None = None,
    left_log: Path | None = None,
) -> Job:
    """Find the files, count their documents and check their rows. Loads no model."""
    formats, row_files = find_inputs(source, request or Request())
    others = [path for path in files_in(source) if path not in formats and path not in row_files]
    if target.is_dir() and not source.is_dir():
        target /= source.name
    logs = [path for path in (log, left_log) if path]
    _check_paths(source, target, logs, [*formats, *row_files, *others])
    if source in row_files and len({family_of(source), family_of(target)} - {None}) > 1:
        raise InputError(
            target, f"the output keeps the input's format, so end it in {source.suffix}"
        )
    counts = dict.fromkeys([*formats, *row_files], 0)
    last_copy = 0
    for path, format_ in formats.items():
        for piece in format_.split(path):
            counts[path] += 1
            last_copy = max(last_copy, last_copy_in("".join(piece.lines)))

    def ids() -> Iterator[object]:
        for path, format_ in formats.items():
            yield from format_.numeric_ids(path)
        for path, file in row_files.items():
            for example in file.examples():
                counts[path] += 1
                yield from example.ids.values()

    copy_ids, suffix = CopyIds.after(ids()), copy_suffix(last_copy)
    if not any(counts.values()):
        raise InputError(source, "there are no rows to read")
    return Job(source, target, log, left_log, formats, row_files, counts, others, suffix, copy_ids)


def run_job(job: Job, options: CorpusOptions, documents_a_shard: int = 1) -> Report:
    pieces = ((f, piece) for path, f in job.formats.items() for piece in f.split(path))
    work = partial(augment_documents, options=options, suffix=job.suffix)
    total = sum(job.counts[path] for path in job.formats)
    documents = track(in_shards(work, pieces, documents_a_shard), "Documents", total)
    examples = (example for file in job.row_files.values() for example in file.examples())
    row_work = partial(augment_rows, options=options, copy_ids=job.copy_ids)
    total = sum(job.counts[path] for path in job.row_files)
    rows = track(in_shards(row_work, examples, ROWS_A_SHARD), "Rows", total)
    with ExitStack() as stack:
        log = stack.enter_context(atomic_text(job.log)) if job.log else None
        left_log = stack.enter_context(atomic_text(job.left_log)) if job.left_log else None
        ledger = _Ledger(log, left_log, names_files=job.source.is_dir())
        staged = stack.enter_context(_staging(job))
        for path in [*job.other_files, *job.formats, *job.row_files]:
            with atomic_path(staged / path.relative_to(job.source)) as copy:
                if path in job.formats:
                    texts = ledger.texts(path, islice(documents, job.counts[path]))
                    job.formats[path].save(path, copy, texts, job.copy_ids.of)
                elif path in job.row_files:
                    own = islice(rows, job.counts[path])
                    job.row_files[path].write(copy, ledger.versions(path, own))
                else:
                    shutil.copyfile(path, copy)
            if path == next(reversed(job.formats), None):
                next(documents, None)  # ends the bar: a terminal shows one at a time
    return ledger.report


@dataclass(slots=True)
class _Ledger:
    """Counts and logs the outcomes on their way to a file."""

    log: TextIO | None
    left_log: TextIO | None
    names_files: bool
    report: Report = field(default_factory=Report)

    def texts(self, path: Path, outcomes: Iterable[Outcome]) -> Iterator[str]:
        sentences_before = self.report.sentences
        for outcome in outcomes:
            self.report += outcome.report
            _write(self.log, map(asdict, outcome.log))
            yield outcome.text
        if self.report.sentences == sentences_before:
            raise LayoutError.of(path)

    def versions(self, path: Path, outcomes: Iterable[RowOutcome]) -> Iterator[Versions]:
        for batch in batches(enumerate(outcomes), ROWS_A_SHARD):
            prefix = f"{path.name}, " if self.names_files else ""
            self.report += Report.of_rows([outcome for _, outcome in batch], prefix)
            for number, outcome in batch:
                place = {"file": str(path), "row": number, "where": outcome.where}
                _write(self.log, (place | word._asdict() for word in outcome.words))
                _write(self.left_log, [place | {"reason": outcome.left}] if outcome.left else ())
                yield outcome.versions


def _write(log: TextIO | None, entries: Iterable[Mapping[str, object]]) -> None:
    if log:
        log.writelines(json.dumps(entry) + "\n" for entry in entries)


def _check_paths(source: Path, target: Path, logs: list[Path], inputs: list[Path]) -> None:
    if source.is_dir() and target.exists() and not target.is_dir():
        raise InputError(target, "is a file, but the input is a folder")
    outputs = [target / path.relative_to(source) for path in inputs]
    for number, log in enumerate(logs):
        if log.resolve() in {path.resolve() for path in (target, *outputs, *logs[:number])}:
            raise InputError(log, "cannot be both a log and another output")
    originals = {path.resolve() for path in inputs}
    for path in [*outputs, *logs]:
        if path.resolve() in originals or path.resolve().is_relative_to(source.resolve()):
            raise InputError(path, f"would be written over or into the input, {source}")
        if path.exists() and not path.is_file():
            raise InputError(path, "exists and is not a file")


@contextmanager
def _staging(job: Job) -> Iterator[Path]:
    """Where to write. A folder's files move into place only once all of them are written."""
    if not job.source.is_dir():
        yield job.target
        return
    home = job.target if job.target.is_dir() else job.target.parent
    home.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", suffix=".partial", dir=home) as hidden:
        staged = Path(hidden, "corpus")
        yield staged
        if not job.target.exists():
            staged.rename(job.target)
        for path in files_in(staged):
            final = job.target / path.relative_to(staged)
            final.parent.mkdir(parents=True, exist_ok=True)
            path.replace(final)
