"""Reading a text file within the size limit."""

from pathlib import Path

from augment.errors import InputError

MAX_FILE_BYTES = 256 * 2**20


def refuse_pipe(path: Path) -> None:
    """For readers that go through their file more than once."""
    if path.is_fifo():
        raise InputError(path, "this is a pipe; save its contents as a file, and name that")


def read_text(path: Path) -> str:
    """A UTF-8 file's text, without a byte-order mark and with its line ends as they are."""
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > MAX_FILE_BYTES
            data = b"" if too_large else file.read(MAX_FILE_BYTES + 1)  # a pipe has no size
        if too_large or len(data) > MAX_FILE_BYTES:
            raise InputError(path, f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(path, f"cannot read the file: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = "this is not UTF-8 text; save the file as UTF-8"
        raise InputError(path, cause, f"line {line}") from error
