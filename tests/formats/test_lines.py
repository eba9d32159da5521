import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.lines import Line, looks_wrapped, read_document, read_line_batches


class Trickle(io.BytesIO):
    def read1(self, size=-1):
        return super().read1(3)


def read(data, longest=100):
    return [
        line for batch in read_line_batches(Trickle(data), "in", longest=longest) for line in batch
    ]


@given(st.text(alphabet="aé😀\r\n\u2028", max_size=30))
def test_lines_add_up_to_the_text_however_it_arrives(text):
    assert "".join(line.text + line.ending for line in read(text.encode())) == text


def test_a_byte_order_mark_and_line_ends_are_kept_apart_from_the_text():
    lines = [Line("ab", "\r\n", "\ufeff"), Line("", "\n"), Line("c", "")]
    assert read("\ufeffab\r\n\nc".encode()) == lines


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a\n\xe9\n", "line 2: this is not UTF-8"),
        (b"a\n" + b"b" * 999, "line 2: .* limit"),
        ("He is.\n".encode("utf-16-le"), "line 1: .* UTF-16"),
    ],
)
def test_faults_name_their_line(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_a_document_is_not_read_past_its_limit():
    stream = io.BytesIO(b"a\n" * 1000)
    with pytest.raises(InputError, match="limit"):
        read_document(stream, "in", most_bytes=100)
    assert stream.tell() == 101


@pytest.mark.parametrize(
    ("text", "wrapped"),
    [
        ("When the rain stopped, she\nwas still looking for her\nkeys.", True),
        ("# Ana\n\nAna grew up by the sea. She\nleft at ten.\n\nShe came back.", True),
        ("She left.\nHe stayed.\nThey wrote.", False),
        ("omg she is here\nlol he said no.\nwhy is she late\nhe is so funny", False),
        ("Love her new song\nwho even is he\nShe won!\nnot him again\nBest day", False),
        ("Eggs and milk\nbread and jam\ntea and sugar", False),
        ("", False),
    ],
)
def test_wrapping_is_told_from_a_text_a_line(text, wrapped):
    assert looks_wrapped(text.splitlines()) is wrapped
