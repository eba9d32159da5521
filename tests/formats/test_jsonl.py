from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.jsonl import format_jsonl, read_jsonl, read_records
from augment.formats.text import MAX_FILE_BYTES


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("jsonl") / "rows.jsonl"


@given(st.lists(st.dictionaries(st.text(), st.text() | st.just("\u2028\x85") | st.integers())))
def test_objects_read_back_from_one_line_each(path, objects):
    path.write_text(format_jsonl(objects), encoding="utf-8")
    assert list(read_jsonl(path)) == list(enumerate(objects, 1))
    assert len(format_jsonl(objects).splitlines()) == len(objects)


def test_records_take_other_spellings_and_keep_extra_values(path):
    path.write_bytes(b'\xef\xbb\xbf\r\n{"a_coref": true, "edits": [1]}\r\n{"b": 1}\r\n')
    with pytest.raises(InputError, match="line 3: missing field A-coref"):
        read_records(path, ["A-coref"])
    first, _ = read_records(path, [], ["A-coref"])
    assert (first.line, first.boolean("A-coref"), first.extra) == (2, True, {"edits": [1]})


@pytest.mark.parametrize("line", ["[1]", "{", '{"a": "\\ud83d"}', "[" * 100_000], ids=range(4))
def test_a_line_that_is_no_object_is_named(path, line):
    path.write_text(f"{{}}\n{line}\n")
    with pytest.raises(InputError, match="line 2: not one JSON object"):
        list(read_jsonl(path))


@given(st.binary() | st.text('{}[]":,a1\n\\').map(str.encode))
def test_any_bytes_give_objects_or_our_error(path, data):
    path.write_bytes(data)
    with suppress(InputError):
        assert all(isinstance(value, dict) for _, value in read_jsonl(path))


def test_only_a_reader_that_lifts_the_limit_streams_a_larger_file(path):
    with path.open("wb") as file:
        file.write(b'{"a": 1}\n')
        file.truncate(MAX_FILE_BYTES + 1)
    assert next(read_jsonl(path, limit=None)) == (1, {"a": 1})
    with pytest.raises(InputError, match="limit of 256 MB"):
        next(read_jsonl(path))
