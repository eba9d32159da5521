"""Augmenting a file or a folder, a document at a time, into an output that appears whole."""

import codecs
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.atomic import atomic_path, atomic_text
from augment.corpus.document import augment_documents
from augment.corpus.options import CorpusOptions
from augment.corpus.report import Report
from augment.errors import InputError
from augment.formats.coref.formats import KNOWN_LAYOUTS, Format, corpus_files, files_in
from augment.progress import track
from augment.shards import in_shards

COPY_SUFFIX = re.compile(r"_aug(\d{0,6})")


@dataclass(frozen=True, slots=True)
class Job:
    source: Path
    target: Path
    log: Path | None
    formats: dict[Path, Format]
    counts: dict[Path, int]
    """The number of documents in each corpus file."""
    other_files: list[Path]
    suffix: str
    """For the ids of new versions; no id in the input has it."""


def augment_corpus(
    source: Path, target: Path, options: CorpusOptions, *, log: Path | None = None
) -> Report:
    """Rewrite a corpus file or folder in this process."""
    return run_job(plan_job(source, target, log), options)


def plan_job(source: Path, target: Path, log: Path | None = None) -> Job:
    """Find the files and count their documents. Loads no model and writes nothing."""
    formats = corpus_files(source)
    others = [path for path in files_in(source) if path not in formats]
    if target.is_dir() and not source.is_dir():
        target /= source.name
    _check_paths(source, target, log, [*formats, *others])
    counts = dict.fromkeys(formats, 0)
    last_copy = 0
    for path, format_ in formats.items():
        for piece in format_.split(path):
            counts[path] += 1
            numbers = COPY_SUFFIX.findall("".join(piece.lines))
            last_copy = max([last_copy, *(int(number or 1) for number in numbers)])
    suffix = f"_aug{last_copy + 1}" if last_copy else "_aug"
    return Job(source, target, log, formats, counts, others, suffix)


def run_job(job: Job, options: CorpusOptions, documents_a_shard: int = 1) -> Report:
    pieces = ((f, piece) for path, f in job.formats.items() for piece in f.split(path))
    work = partial(augment_documents, options=options, suffix=job.suffix)
    outcomes = track(
        in_shards(work, pieces, documents_a_shard), "Documents", sum(job.counts.values())
    )
    report = Report()
    with ExitStack() as stack:
        log = stack.enter_context(atomic_text(job.log)) if job.log else None
        staged = stack.enter_context(_staging(job))
        for path in job.other_files:
            with atomic_path(staged / path.relative_to(job.source)) as copy:
                shutil.copyfile(path, copy)
        for path, count in job.counts.items():
            with atomic_text(staged / path.relative_to(job.source)) as file:
                file.write(_byte_order_mark(path))
                sentences_before = report.sentences
                for outcome in islice(outcomes, count):
                    file.write(outcome.text)
                    report += outcome.report
                    if log:
                        log.writelines(json.dumps(asdict(entry)) + "\n" for entry in outcome.log)
                if report.sentences == sentences_before:
                    raise InputError(path, f"no word could be read; {KNOWN_LAYOUTS}")
    return report


def _check_paths(source: Path, target: Path, log: Path | None, inputs: list[Path]) -> None:
    if source.is_dir() and target.exists() and not target.is_dir():
        raise InputError(target, "is a file, but the input is a folder")
    outputs = [target / path.relative_to(source) for path in inputs]
    if log and log.resolve() in {path.resolve() for path in (target, *outputs)}:
        raise InputError(log, "cannot be both the log and the output")
    originals = {path.resolve() for path in inputs}
    for path in [*outputs, log] if log else outputs:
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


def _byte_order_mark(path: Path) -> str:
    """Reading drops the mark, but an unchanged file must come back with it."""
    with path.open("rb") as file:
        return "\ufeff" if file.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8 else ""
