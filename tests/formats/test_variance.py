from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.nli import is_nli, read_nli
from augment.formats.variance import format_examples, format_header, read_blocks

TEXT = """\
### Hypothesis: 0
# *who* lent us a pen.
# *who* lent a pen .
# entailment
# *who*: ana; the clerk;\x20

# args:  <<*who* = the clerk>>\x20
the clerk lent us a pen.
the clerk lent a pen .
entailment

"""


def format_blocks(blocks):
    return "".join(format_header(b) + format_examples(b.examples, b.label) for b in blocks)


def save(folder, text):
    (folder / "set.txt").write_bytes(text.encode())
    return folder / "set.txt"


@pytest.mark.parametrize(
    ("name", "examples"), [("Dt_S6_give_1", 509), ("Dt_S6_give_2b", 165), ("Nr_S1_2_R30-50", 949)]
)
def test_published_files_are_written_back_byte_for_byte(shared, name, examples):
    path = shared / "nli" / f"{name}.txt"
    assert format_blocks(read_blocks(path)).encode() == path.read_bytes()
    assert is_nli(path)
    assert len(read_nli(path)) == examples


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + TEXT.replace("\n", "\r\n"), TEXT.replace("\n\n", "\n"), TEXT.replace(" \n", "\n")],
)
def test_files_as_editors_save_them(tmp_path, text):
    assert format_blocks(read_blocks(save(tmp_path, text))) == TEXT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("\nentailment", "\nneutral"), "line 10: expected the block's label"),
        (TEXT.replace("the clerk lent a pen .\n", ""), "line 7: an example needs three lines"),
        (TEXT.replace("# entailment\n", ""), "line 1: a block must start"),
        ("My set\n" + TEXT, "line 1: text before the first"),
        ("", "no examples"),
    ],
)
def test_faults(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_blocks(save(tmp_path, text))


@given(st.lists(st.sampled_from(TEXT.splitlines()) | st.text(max_size=8), max_size=14))
def test_any_lines_are_read_or_refused(tmp_path_factory, lines):
    path = save(tmp_path_factory.mktemp("text"), TEXT + "\n".join(lines))
    with suppress(InputError):
        assert read_blocks(path)[0].examples[0].premise == "the clerk lent us a pen."
