import os
from pathlib import Path

import pytest

from augment.errors import InputError
from augment.formats.text import numbered_lines, read_text

every_reader = pytest.mark.parametrize("read", [read_text, lambda p: list(numbered_lines(p))])


@every_reader
@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_the_line_that_is_not_utf8_is_named(tmp_path, read, newline):
    path = tmp_path / "a.txt"
    path.write_bytes(b"\xef\xbb\xbf" + (b"Ana" + newline) * 5000 + b"Zo\xeb")
    with pytest.raises(InputError, match=r"a\.txt, line 5001: this is not UTF-8"):
        read(path)


@every_reader
def test_it_is_named_in_a_pipe_too(read):
    output, entry = os.pipe()
    os.write(entry, b"Ana\nZo\xeb\n")
    os.close(entry)
    with pytest.raises(InputError, match="line 2: this is not UTF-8"):
        read(Path(f"/dev/fd/{output}"))
    os.close(output)


def test_an_endless_input_is_refused():
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_text(Path("/dev/zero"), limit=2**20)
