"""The corpus formats, and telling them apart by what a file holds."""

import logging
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Self

from augment.errors import InputError, some_of
from augment.formats.coref import (
    conll2012,
    conllu,
    json_source,
    jsonlines,
    parquet_source,
    treebank,
    ua,
)
from augment.formats.coref.document import Document, Excerpt
from augment.formats.coref.json_layouts import READERS
from augment.formats.coref.lines import followed_by, split_documents
from augment.formats.coref.parquet_source import Renumber
from augment.formats.coref.sentence import Changes, Sentence
from augment.formats.text import (
    Line,
    numbered_lines,
    open_bytes,
    open_text,
    refuse_pipe,
    write_like,
)

LINES_TO_LOOK_AT = 1000
CORPUS_SUFFIXES = ("conll", "conllu", "conllup", "conllua", ".jsonl", ".jsonlines", ".ndjson")
PROSE_SUFFIXES = (".md", ".rst", ".html", ".py", "readme", "readme.txt")
CHARACTERS_TO_LOOK_AT = 2**23
CLUSTERS = re.compile(rf'"(?:{"|".join(READERS)})"\s*:\s*\[')
KNOWN_LAYOUTS = (
    "the coreference layouts that are read are CoNLL-2012 and GUM's CoNLL (#begin document), "
    "CoNLL-U and Universal Anaphora (# newdoc), and the JSON or Parquet of e2e-coref, fastcoref, "
    "AllenNLP, PreCo, maverick, wl-coref and wino_bias"
)

logger = logging.getLogger(__name__)


class LayoutError(InputError):
    """A file in no known layout. The message goes on to list those."""

    @classmethod
    def of(cls, path: Path, cause: str = "no word could be read", where: str | None = None) -> Self:
        return cls(path, f"{cause}; {KNOWN_LAYOUTS}", where)


def _save_text(source: Path, target: Path, texts: Iterable[str], renumber: Renumber) -> None:
    write_like(source, target, texts)


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    split: Callable[[Path], Iterator[Excerpt]]
    parse: Callable[[Excerpt], Document]
    sentence: Callable[[Document, range], Sentence]
    write: Callable[[Document, Changes, str], str]
    """The document's lines with these changes, and with a suffix on its ids."""
    naming: str | None = None
    """The line that must name a document that is scored."""
    with_copy: Callable[[Excerpt, str], str] = followed_by
    """A document's lines, and then those of its copy."""
    stale_fields: Callable[[Document, Changes], list[str]] | None = None
    """Names what seems to derive from changed words, but cannot follow them."""
    save: Callable[[Path, Path, Iterable[str], Renumber], None] = _save_text
    """Writes a file like the first one, from the new text of each document."""
    numeric_ids: Callable[[Path], Iterable[float]] = lambda _: ()
    """The ids that cannot take a suffix. `save` renumbers their copies."""


CONLL_2012 = Format(
    "CoNLL-2012",
    partial(split_documents, conll2012.BEGIN, needs_opening=True),
    conll2012.parse,
    conll2012.sentence,
    conll2012.write,
)
CONLL_U = Format(
    "CoNLL-U",
    partial(split_documents, conllu.NEWDOC),
    conllu.parse,
    treebank.sentence,
    treebank.write,
    naming="# newdoc id = NAME",
    with_copy=partial(followed_by, blank_line=True),
)
UNIVERSAL_ANAPHORA = replace(CONLL_U, name="Universal Anaphora", parse=ua.parse)
JSON_LINES = Format(
    "JSON Lines",
    json_source.split,
    jsonlines.parse,
    jsonlines.sentence,
    jsonlines.write,
    with_copy=json_source.with_copy,
    stale_fields=jsonlines.stale_fields,
)
PARQUET = replace(
    JSON_LINES,
    name="Parquet",
    split=parquet_source.split,
    with_copy=followed_by,
    save=parquet_source.save,
    numeric_ids=parquet_source.numeric_ids,
)


def read_corpus(path: Path) -> Iterator[Document]:
    """The documents of a file, or of a folder's corpus files, one at a time."""
    for file, format_ in corpus_files(path).items():
        yield from map(format_.parse, format_.split(file))


def corpus_files(path: Path, *, besides: Collection[Path] = ()) -> dict[Path, Format]:
    """A file's format, or the formats of the corpus files in and below a folder."""
    if not path.is_dir():
        return {path: detect_format(path)}
    formats = {}
    files = [file for file in files_in(path) if file not in besides]
    for file in files:
        try:
            formats[file] = detect_format(file)
        except InputError:
            # A licence or a README is no fault, but a corpus file that cannot be read is.
            if file.name.lower().endswith(CORPUS_SUFFIXES):
                raise
    if not (formats or besides):
        raise LayoutError.of(path, "this folder holds no corpus")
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
    with open_bytes(path, limit=None) as file:
        if file.read(len(parquet_source.PARQUET_MARK)) == parquet_source.PARQUET_MARK:
            if not parquet_source.has_clusters(path):
                raise LayoutError.of(path, "no column holds clusters")
            return PARQUET
    has_newdoc = False
    for number, line in _opening(path):
        if conll2012.BEGIN.match(line):
            return CONLL_2012
        if line.startswith("#FORMAT=WebAnno"):
            raise LayoutError.of(path, "this is WebAnno TSV, which is not read", f"line {number}")
        has_newdoc = has_newdoc or bool(conllu.NEWDOC.match(line))
        if line.strip()[:1] not in "#":
            return _format_of(line.strip(), has_newdoc, path, number)
    if has_newdoc:
        return UNIVERSAL_ANAPHORA
    raise LayoutError.of(path, "holds no documents", where="line 1")


def _format_of(line: str, has_newdoc: bool, path: Path, number: int) -> Format:
    if line[0] in "[{" and _has_clusters(path, line):
        return JSON_LINES
    if line[0].isdigit() and len(line.split("\t")) == treebank.MISC + 1:
        return CONLL_U
    if line[0].isdigit() and len(line.split()) > ua.IDENTITY:
        return CONLL_U if _marks_mentions_in_misc(path) else UNIVERSAL_ANAPHORA
    if not path.name.lower().endswith(PROSE_SUFFIXES) and _begins_later(path):
        return CONLL_2012
    if has_newdoc:
        cause = "expected CoNLL-U's 10 tab-separated columns, or Universal Anaphora's 11 or more"
        raise InputError(path, cause, f"line {number}")
    raise LayoutError.of(path, "this is not the expected start of a corpus", f"line {number}")


def _has_clusters(path: Path, first_line: str) -> bool:
    if not json_source.opens_one_value(first_line):
        named = path.name.lower().endswith(CORPUS_SUFFIXES)
        return first_line[0] == "{" and (named or bool(CLUSTERS.search(first_line)))
    with open_text(path, limit=None) as file:
        return bool(CLUSTERS.search(file.read(CHARACTERS_TO_LOOK_AT)))


def _begins_later(path: Path) -> bool:
    """Whether stray lines, which scorers ignore, stand above a CoNLL file's first document."""
    return any(conll2012.BEGIN.match(line) for _, line in _opening(path))


def _marks_mentions_in_misc(path: Path) -> bool:
    """Whether the columns after the tenth are only the user's own, beside CorefUD's `Entity=`."""
    opening = "".join(line for _, line in _opening(path))
    return "Entity=(" in opening and "(EntityID=" not in opening


def _opening(path: Path) -> Iterator[Line]:
    return islice(numbered_lines(path, limit=None), LINES_TO_LOOK_AT)
