from augment.audit.nli import audit_nli
from augment.formats.dnc import Pair


def kinds(*pairs):
    return [(fault.kind, fault.row) for fault in audit_nli(pairs).faults]


def test_a_pair_may_stand_once_in_each_split():
    first = Pair(1, "Jo told Al that they won.", "Jo won.", "entailed")
    assert kinds(first, Pair(2, first.context, "Jo won.", "entailed", split="train")) == []
    assert kinds(first, Pair(2, first.context, "Jo won.", "not-entailed")) == [
        ("repeated_row", "2")
    ]
    assert kinds(first, Pair(1, first.context, "Al won.", "not-entailed")) == [("repeated_id", "1")]


def test_only_the_hypothesis_is_our_own_wording():
    assert kinds(Pair(1, "They was late.", "Jo was late.", "entailed")) == []
    assert kinds(Pair(1, "Jo left.", "Jo said they was late.", "neutral")) == [
        ("verb_agreement", "1")
    ]
