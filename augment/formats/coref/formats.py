"""The corpus formats, and telling them apart by what a file holds."""

import logging
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from augment.errors import InputError, some_of
from augment.formats.coref import conll2012, conllu, jsonlines, treebank, ua
from augment.formats.coref.document import Document, Excerpt
from augment.formats.coref.lines import split_documents
from augment.formats.coref.sentence import Changes, Sentence
from augment.formats.text import Line, numbered_lines, refuse_pipe

LINES_TO_LOOK_AT = 1000
CORPUS_SUFFIXES = ("conll", "conllu", "conllup", "conllua", ".jsonl", ".jsonlines", ".ndjson")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    split: Callable[[Path], Iterator[Excerpt]]
    parse: Callable[[Excerpt], Document]
    sentence: Callable[[Document, range], Sentence]
    write: Callable[[Document, Changes, str], str]
    """The document's lines with these changes, and with a suffix on its ids."""
    naming: str | None = None
    """The line that names a document."""
    ends_with_blank_line: bool = False


CONLL_2012 = Format(
    "CoNLL-2012",
    partial(split_documents, conll2012.BEGIN),
    conll2012.parse,
    conll2012.sentence,
    conll2012.write,
    naming="#begin document NAME",
)
CONLL_U = Format(
    "CoNLL-U",
    partial(split_documents, conllu.NEWDOC),
    conllu.parse,
    treebank.sentence,
    treebank.write,
    naming="# newdoc id = NAME",
    ends_with_blank_line=True,
)
UNIVERSAL_ANAPHORA = replace(CONLL_U, name="Universal Anaphora", parse=ua.parse)
JSON_LINES = Format(
    "JSON Lines", jsonlines.split, jsonlines.parse, jsonlines.sentence, jsonlines.write
)


def read_corpus(path: Path) -> Iterator[Document]:
    """The documents of a file, or of a folder's corpus files, one at a time."""
    for file, format_ in corpus_files(path).items():
        yield from map(format_.parse, format_.split(file))


def corpus_files(path: Path) -> dict[Path, Format]:
    """A file's format, or the formats of the corpus files in and below a folder."""
    if not path.is_dir():
        return {path: detect_format(path)}
    formats = {}
    files = files_in(path)
    for file in files:
        try:
            formats[file] = detect_format(file)
        except InputError:
            # A licence or a README is no fault, but a corpus file that cannot be read is.
            if file.name.lower().endswith(CORPUS_SUFFIXES):
                raise
    if not formats:
        raise InputError(path, "this folder holds no CoNLL-2012, CoNLL-U or JSON Lines corpus")
    if others := [str(file.relative_to(path)) for file in files if file not in formats]:
        logger.info("%s: not corpus files: %s", path, some_of(others))
    return formats


def files_in(folder: Path) -> list[Path]:
    """In order, at any depth, and without hidden files and folders."""
    files: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = (name for name in folders if not name.startswith("."))
        files += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(files)


def detect_format(path: Path) -> Format:
    """By the first line that is no comment; a name such as `.conll` says too little."""
    refuse_pipe(path)
    has_newdoc = False
    for number, line in _opening(path):
        if conll2012.BEGIN.match(line):
            return CONLL_2012
        has_newdoc = has_newdoc or bool(conllu.NEWDOC.match(line))
        if line.strip()[:1] not in "#":
            return _format_of(line.strip(), has_newdoc, path, number)
    if has_newdoc:
        return UNIVERSAL_ANAPHORA
    raise InputError(path, "holds no documents", where="line 1")


def _format_of(line: str, has_newdoc: bool, path: Path, number: int) -> Format:
    if line in ("[", "{") or line.startswith("[{"):
        cause = "this is JSON but not JSON Lines; write each document as one object on one line"
        raise InputError(path, cause, where=f"line {number}")
    if line.startswith("{") and (path.name.lower().endswith(CORPUS_SUFFIXES) or "clusters" in line):
        return JSON_LINES
    if line[0].isdigit() and len(line.split("\t")) == treebank.MISC + 1:
        return CONLL_U
    if line[0].isdigit() and len(line.split()) > ua.IDENTITY:
        return CONLL_U if _marks_mentions_in_misc(path) else UNIVERSAL_ANAPHORA
    if has_newdoc:
        cause = "expected CoNLL-U's 10 tab-separated columns, or Universal Anaphora's 11 or more"
    else:
        cause = "expected #begin document, # newdoc, or a JSON object with clusters on each line"
    raise InputError(path, cause, where=f"line {number}")


def _marks_mentions_in_misc(path: Path) -> bool:
    """Whether the columns after the tenth are only the user's own, beside CorefUD's `Entity=`."""
    opening = "".join(line for _, line in _opening(path))
    return "Entity=(" in opening and "(EntityID=" not in opening


def _opening(path: Path) -> Iterator[Line]:
    return islice(numbered_lines(path, limit=None), LINES_TO_LOOK_AT)
