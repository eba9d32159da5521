import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.lines import Line, read_line_batches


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


def test_a_byte_order_mark_goes_and_line_ends_stay():
    assert read("\ufeffab\r\n\nc".encode()) == [Line("ab", "\r\n"), Line("", "\n"), Line("c", "")]


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"a\n\xe9\n", "line 2: this is not UTF-8"), (b"a\n" + b"b" * 999, "line 2: .* limit")],
)
def test_faults_name_their_line(data, message):
    with pytest.raises(InputError, match=message):
        read(data)
