from dataclasses import replace

import pytest

from augment.audit.findings import Kind
from augment.audit.gap import audit_gap
from augment.audit.gate import require_sound
from augment.audit.tracing import gap_labels
from augment.errors import AugmentError
from augment.formats.gap import GapRow, Mention, format_gap


def row(id, pronoun, rest="left."):
    text = f"Ash met Bo. {pronoun} {rest} See {id}."
    names = Mention("Ash", 0), True, Mention("Bo", 8), False
    return GapRow(id, text, Mention(pronoun, 12), *names, f"https://example.org/{id}")


def dataset(*endings):
    """Ten rows a group in each split. `endings` go in turn to she, he and they."""
    return [
        row(f"{split}-{pronoun}{number}", pronoun, ending)
        for pronoun, ending in zip(("She", "He", "They"), endings or ["left."] * 3, strict=True)
        for split in ("train", "test")
        for number in range(10)
    ]


def found(rows, source=None):
    return {kind: count for kind, count in audit_gap(rows, source).counts().items() if count}


def test_right_data_passes():
    assert found(dataset()) == {}
    assert found(dataset("left.", "left.", "told him that she left.")) == {}
    assert found(dataset()[:40]) == {}  # like GAP, with no neutral group


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"a": Mention("Ash", 1)}, "offset"),
        ({"text": "Ash met Bo. They leaves."}, "verb_agreement"),
        ({"text": "Ash met Bo. They and Bo gave their a lift."}, "pronoun_case"),
        ({"text": "Ash met Bo. He left.", "pronoun": Mention("He", 12)}, "leftover_pronoun"),
        ({"text": dataset()[-2].text}, "repeated_row"),
        ({"id": "test-She0"}, "repeated_id"),
        ({"url": "http://example.org/train-He3#Life"}, "shared_page"),
    ],
)
def test_one_row_with_one_fault(change, kind):
    *rows, last = dataset()
    assert found([*rows, replace(last, extra={"Gender": "neutral"}, **change)]) == {kind: 1}


def test_the_same_text_with_another_target_is_no_repeat():
    first = row("a", "She", "and she left.")
    assert found([first, replace(first, id="b", pronoun=Mention("she", 20))]) == {}


def test_spacing_is_a_fault_only_where_groups_differ():
    assert found(dataset("left.", "left.", "left , alas .")) == {"respaced": 20}
    assert found(dataset("left .", "left .", "left .")) == {}
    assert found([*dataset()[:-1], row("test-x", "They", "left .")]) == {}


def test_imbalance_counts_the_rows_in_excess():
    assert found(dataset()[:-1]) == {}
    assert found(dataset()[:-4]) == {"imbalance": 8}


def test_labels_are_traced_through_rewriting_and_spacing(tmp_path):
    (tmp_path / "source.tsv").write_text(
        format_gap([row("x", "She", "tries, lies, pays and is glad.")])
    )
    source = gap_labels([tmp_path / "source.tsv"])
    rewritten = row("x", "They", "try , lie , pay and are glad .")
    assert audit_gap([rewritten, row("y", "They")], source).traced == 1
    assert found([rewritten], source) == {}
    assert found([replace(rewritten, a_coref=False)], source) == {"label": 1}


def test_a_build_stops_for_its_own_faults_but_not_for_the_wording():
    assert require_sound(audit_gap(dataset("left.", "left.", "is out.")))["verb_agreement"] == 20
    leaky = audit_gap([replace(each, url="page") for each in dataset()])
    with pytest.raises(AugmentError, match=r"nothing was published.*shared_page in 30 rows"):
        require_sound(leaky)
    assert require_sound(leaky, intended=[Kind.SHARED_PAGE])["shared_page"] == 30
