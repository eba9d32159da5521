"""Telling the formats of rows apart, by what a file holds and which columns were asked for."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from augment.errors import InputError
from augment.formats.coref.json_layouts import clusters_key
from augment.formats.coref.parquet_source import PARQUET_MARK
from augment.formats.json_stream import EACH
from augment.formats.rows.bio import open_token_lines
from augment.formats.rows.cells import is_list
from augment.formats.rows.columns import SQUAD, NoTextError, Request, find_columns
from augment.formats.rows.delimited import Delimited
from augment.formats.rows.json_rows import JsonRows, Route, json_rows
from augment.formats.rows.record import RowFile
from augment.formats.rows.squad import read_paragraph
from augment.formats.table import find_header, with_quoting
from augment.formats.text import MAX_LINE_CHARACTERS, all_lines, open_bytes, refuse_pipe

FAMILIES = {
    ".csv": "CSV",
    ".tsv": "TSV",
    ".jsonl": "JSON",
    ".ndjson": "JSON",
    ".json": "JSON",
    ".parquet": "Parquet",
    ".spacy": "DocBin",
}
OPENING_BYTES = 2**16
ROWS_TO_LOOK_AT = 1000
ZLIB_MARK = b"\x78\x9c"
PLAIN_MEMBERS = r'(?:"\w+"\s*:\s*(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)\s*,\s*)*'
DATA = re.compile(rf'\{{\s*{PLAIN_MEMBERS}"data"\s*:\s*(?=\[)')
ARTICLES = re.compile(rf'\[\s*\{{\s*{PLAIN_MEMBERS}"paragraphs"\s*:\s*\[\s*[{{\]]')
SQUAD_AFTER_MORE = re.compile(r'"data"\s*:\s*\[[^\[]*"paragraphs"\s*:\s*\[')


def family_of(path: Path) -> str | None:
    return FAMILIES.get(path.suffix.lower())


def open_rows(path: Path, request: Request) -> RowFile | None:
    """None for a file that may be a coreference corpus."""
    refuse_pipe(path)
    with open_bytes(path, limit=None) as file:
        data = file.read(OPENING_BYTES)
    family = family_of(path)
    if family == "Parquet" or data.startswith(PARQUET_MARK):
        return _open_parquet(path, request)
    if family == "DocBin" or data.startswith(ZLIB_MARK):
        from augment.formats.rows.docbin import Docs

        if request:
            raise InputError(path, "a DocBin has no columns to name; its spans move by themselves")
        return Docs(path)
    opening = data.decode("utf-8-sig", errors="replace").lstrip()
    if family == "JSON" or (family is None and re.match(r'\{\s*"|\[\s*\{', opening)):
        return _open_json(path, opening, request)
    if not request.columns and (tokens := open_token_lines(path)):
        if request:
            raise InputError(path, "a file with a token on each line has no columns to name")
        return tokens
    return _open_delimited(path, request) if request or family else None


def _open_parquet(path: Path, request: Request) -> RowFile | None:
    from augment.formats.rows.parquet import Parquet, parquet_columns

    names = parquet_columns(path)
    if not request and clusters_key(names):
        return None
    if not (columns := find_columns(path, names, request)):
        raise NoTextError.among(path, names)
    return Parquet(path, columns)


def _open_json(path: Path, opening: str, request: Request) -> RowFile | None:
    route = _route(path, opening)
    if "paragraphs" in route:
        if request.person or not {*request.columns, *request.spans} <= {*SQUAD}:
            raise InputError(path, "SQuAD's own JSON has no columns to name")
        return JsonRows(path, route, partial(read_paragraph, path))
    try:
        rows = [row for _, row in islice(json_rows(path, route), ROWS_TO_LOOK_AT if request else 1)]
    except InputError:
        if request:
            raise
        return None
    names = list(dict.fromkeys(name for row in rows for name in row))
    if request and not rows:
        raise InputError(path, "the file is empty")
    if not request and (clusters_key(names) or "subtoken_map" in names):
        return None
    columns = find_columns(path, names, request)
    if columns and not request and not columns.has_questions:
        lists = (name for name in names if name not in columns.texts and is_list(rows[0][name]))
        words = rows[0][columns.texts[0]]
        is_tokens = is_list(words) and all(isinstance(word, str) for word in words)
        columns = columns if is_tokens and any(lists) else None
    if columns is None and names:
        raise NoTextError.among(path, names)
    return JsonRows(path, route, columns.read) if columns else None


def _route(path: Path, opening: str) -> Route:
    data = DATA.match(opening)
    route: Route = ("data", EACH) if data else (EACH,) if opening.startswith("[") else ()
    if route and ARTICLES.match(opening, data.end() if data else 0):
        return (*route, "paragraphs", EACH)
    if not route and path.suffix.lower() == ".json" and SQUAD_AFTER_MORE.search(opening):
        return ("data", EACH, "paragraphs", EACH)
    # A row of JSON Lines can have a field called data.
    return () if data and path.suffix.lower() != ".json" else route


def _open_delimited(path: Path, request: Request) -> RowFile | None:
    lines = partial(all_lines, path)
    dialect = find_header(path, lines(), request.columns or (*SQUAD, "tokens"))
    if not (columns := find_columns(path, dialect.header, request)):
        if request or not next(line for line in lines() if line.strip()).startswith("#"):
            raise NoTextError.among(path, dialect.header)
        return None
    return Delimited(
        with_quoting(replace(dialect, longest_cell=MAX_LINE_CHARACTERS), lines), columns
    )
