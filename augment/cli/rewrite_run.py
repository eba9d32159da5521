"""One run of `augment rewrite`: from files to output, with its warnings and its closing line."""

import gc
import json
import logging
import os
import shutil
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

from augment.atomic import atomic_path
from augment.cli.word_diff import word_diff
from augment.edits import Span
from augment.errors import InputError
from augment.formats.documents import Kind, kind_of, read_prose
from augment.formats.lines import Line, looks_wrapped, read_document, read_line_batches, split_lines
from augment.results import Rewrite
from augment.rewriter import LONGEST_DOCUMENT, LONGEST_TEXT, Rewriter

LINES_SAMPLED = 1000
# More than a batch's tokens. Any that outlive a collection bring on a walk through all of spaCy.
OBJECTS_BETWEEN_COLLECTIONS = 50_000

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Run:
    rewriter_for: Callable[..., Rewriter]
    """Takes the `kind` of a file."""
    kind: Kind | None
    changed: int = 0
    worth_a_look: int = 0

    def print_lines(self, path: Path | None, *, as_json: bool) -> None:
        for line, result in self._rewrite(path):
            sys.stdout.buffer.write(_as_json(result) if as_json else _as_text(line, result))

    def print_diffs(self, paths: Sequence[Path | None]) -> None:
        from rich.console import Console

        terminal = Console()
        colour = terminal.color_system is not None and not terminal.no_color
        for path in paths:
            for number, (_, result) in enumerate(self._rewrite(path), 1):
                if result.edits or result.doubtful:
                    place = f"{path}:{number}" if path else str(number)
                    sys.stdout.buffer.write(f"{word_diff(place, result, colour=colour)}\n".encode())

    def replace_files(self, paths: Sequence[Path]) -> None:
        """All are read first, so that a bad file stops the run before any is replaced."""
        for path in paths:
            self._check(path)
        for target, path in {path.resolve(): path for path in paths}.items():
            before = self.changed
            with TemporaryFile() as new:
                new.writelines(_as_text(line, result) for line, result in self._rewrite(path))
                if self.changed > before:
                    _replace(target, new)

    def print_summary(self, *, shows_doubts: bool) -> None:
        words = f"{self.changed:,} word{'s' * (self.changed != 1)}"
        hint = " (--diff marks them)" if self.worth_a_look and not shows_doubts else ""
        logger.info("%s changed, %s worth a look%s", words, f"{self.worth_a_look:,}", hint)

    def _kind_of(self, path: Path | None) -> Kind:
        return self.kind or (kind_of(path) if path else "lines")

    def _check(self, path: Path) -> None:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(path, "--in-place needs a plain file that you may write to")
        with _open(path) as stream:
            if (kind := self._kind_of(path)) == "lines":
                deque(read_line_batches(stream, str(path), longest=LONGEST_TEXT), maxlen=0)
            else:
                read_prose(read_document(stream, str(path), most_bytes=LONGEST_DOCUMENT), kind)

    def _rewrite(self, path: Path | None) -> Iterator[tuple[Line, Rewrite]]:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        rewriter = self.rewriter_for(kind=self._kind_of(path))
        read = _rewrite_lines if rewriter.kind == "lines" else _rewrite_document
        with _open(path) as stream:
            for line, result in read(rewriter, stream, _name(path)):
                self.changed += len(result.edits)
                self.worth_a_look += result.worth_a_look
                yield line, result
        sys.stdout.buffer.flush()


def _rewrite_lines(
    rewriter: Rewriter, stream: BufferedIOBase, name: str
) -> Iterator[tuple[Line, Rewrite]]:
    sample: list[str] = []
    named = False
    left_alone = 0
    for lines in read_line_batches(stream, name, longest=LONGEST_TEXT):
        sample += (line.text for line in lines[: LINES_SAMPLED - len(sample)])
        results = rewriter.rewrite_all(line.text for line in lines)
        for line, result in zip(lines, results, strict=True):
            named = named or not result.person_missing
            left_alone += result.person_missing and result.second_person
            yield line, result
        sys.stdout.buffer.flush()  # someone may be waiting for the answer before they type on
    person = " or ".join(rewriter.aliases)
    if person and not named:
        _warn(name, f"no line names {person}, so nobody's pronouns were changed")
    if person and named and left_alone:
        count = f"{left_alone:,} line{'s' * (left_alone > 1)}"
        cause = f"pronouns were left alone on {count} without the name {person}"
        _warn(name, f"{cause}; --as text follows a person from line to line")
    elif looks_wrapped(sample):
        cause = "this looks like wrapped text, but each line was read by itself"
        _warn(name, f"{cause}; --as text reads sentences across lines")


def _rewrite_document(
    rewriter: Rewriter, stream: BufferedIOBase, name: str
) -> Iterator[tuple[Line, Rewrite]]:
    source = read_document(stream, name, most_bytes=LONGEST_DOCUMENT)
    result = rewriter.rewrite(source)
    start = 0
    for line in split_lines(source):
        span = Span(0, len(line.text)).shifted(start + len(line.mark))
        yield line, result.within(span)
        start = span.end + len(line.ending)
    if result.person_missing:
        person = " or ".join(rewriter.aliases)
        _warn(name, f"no line names {person}, so nobody's pronouns were changed")


def _warn(name: str, warning: str) -> None:
    sys.stdout.buffer.flush()
    logger.warning("warning: %s: %s", name, warning)


@contextmanager
def _open(path: Path | None) -> Iterator[BufferedIOBase]:
    """A reader sees only text, so its errors get the file's name here."""
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            yield cast(BufferedIOBase, stream)
    except InputError as error:
        raise InputError(_name(path), error.cause, error.where) from None


def _name(path: Path | None) -> str:
    return str(path or "standard input")


def _replace(target: Path, new: IO[bytes]) -> None:
    old = target.stat()
    with atomic_path(target) as partial, partial.open("wb") as file:
        with suppress(PermissionError):  # only root may give a file to someone else
            shutil.chown(partial, old.st_uid, old.st_gid)
        shutil.copymode(target, partial)
        new.seek(0)
        shutil.copyfileobj(new, file)


def _as_text(line: Line, result: Rewrite) -> bytes:
    return (line.mark + result.text + line.ending).encode()


def _as_json(result: Rewrite) -> bytes:
    fields = {
        "original": result.original,
        "text": result.text,
        "edits": [
            asdict(edit) | {"confidence": _rounded(result.confidences[edit])}
            for edit in result.edits
        ],
        "confidence": _rounded(result.confidence),
        "doubtful": [
            asdict(doubt) | {"confidence": _rounded(doubt.confidence)} for doubt in result.doubtful
        ],
    }
    return (json.dumps(fields, ensure_ascii=False) + "\n").encode()


def _rounded(chance: float) -> float:
    return round(chance, 4)
