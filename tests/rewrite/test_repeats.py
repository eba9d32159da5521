import pytest

from augment.edits import Span
from augment.rewrite.repeats import with_repeats


@pytest.mark.parametrize(
    ("text", "name", "other", "ours", "theirs"),
    [
        ("Ana Silva met Eva. Silva paid for Eva.", "Ana Silva", "Eva", ["Silva"], ["Eva"]),
        ("Okafor left. Then Ada Okafor met Bo.", "Okafor", "Bo", ["Ada Okafor"], []),
        ("Ana Silva met Eva Silva. Silva paid Ana.", "Ana Silva", "Eva Silva", ["Ana"], []),
    ],
)
def test_a_repeat_goes_to_the_one_name_that_it_fits(text, name, other, ours, theirs):
    given = [(Span(0, len(each)).shifted(text.index(each)),) for each in (name, other)]
    found = [[span.of(text) for span in group] for group in with_repeats(text, *given)]
    assert found == [[name, *ours], [other, *theirs]]
