"""Which of the input's files are coreference corpora, and which hold rows."""

from pathlib import Path

from augment.errors import InputError
from augment.formats.coref.formats import (
    CORPUS_SUFFIXES,
    KNOWN_LAYOUTS,
    Format,
    LayoutError,
    corpus_files,
    files_in,
)
from augment.formats.rows.columns import NoTextError, Request
from augment.formats.rows.detection import family_of, open_rows
from augment.formats.rows.record import RowFile

OTHER_LAYOUTS = "BIO, SQuAD and DocBin files are read too, and with --column any table"


def find_inputs(source: Path, request: Request) -> tuple[dict[Path, Format], dict[Path, RowFile]]:
    row_files, refusals = _row_files(source, request)
    if source in row_files:
        return {}, row_files
    if request and not row_files:
        raise next(iter(refusals), InputError(source, "holds no CSV, TSV, JSON or Parquet table"))
    tables = [error for error in refusals if isinstance(error, NoTextError)]
    for error in tables:
        if str(error.path).lower().endswith(CORPUS_SUFFIXES):
            raise _needs_column(error)
    try:
        return corpus_files(source, besides=row_files), row_files
    except LayoutError as error:
        if tables:
            raise _needs_column(tables[0]) from None
        raise InputError(error.path, f"{error.cause}; {OTHER_LAYOUTS}", error.where) from None


def _row_files(source: Path, request: Request) -> tuple[dict[Path, RowFile], list[InputError]]:
    """Beside the data there may be a picture or a dataset_info.json, which is only copied."""
    row_files: dict[Path, RowFile] = {}
    refusals = []
    for path in files_in(source) if source.is_dir() else [source]:
        family = family_of(path)
        if request and path != source and not family:
            continue
        try:
            if file := open_rows(path, request):
                row_files[path] = file
        except InputError as error:
            if request:
                is_data = path == source or path.suffix.lower() != ".json"
            else:
                is_data = family in ("Parquet", "DocBin") and not isinstance(error, NoTextError)
            if is_data:
                raise
            refusals.append(error)
    return row_files, refusals


def _needs_column(error: InputError) -> InputError:
    return InputError(error.path, f"{error.cause}. Without it, {KNOWN_LAYOUTS}")
