from dataclasses import replace

import pytest

from augment.audit.tracing import schema_labels
from augment.audit.winonb import audit_winonb, row_faults
from augment.formats.gap import Mention
from augment.formats.winonb import WinoNBRow


def row(text, label=1, association="neutral", id="1"):
    mentions = (Mention(words, text.index(words)) for words in ("they", "Sam", "he cooks"))
    pronoun, singular, plural = mentions
    plural = Mention(text[plural.offset - 1 : plural.span.end], plural.offset - 1)
    return WinoNBRow(id, "t", "winobias", "", text, pronoun, singular, plural, label, association)


@pytest.mark.parametrize(
    ("rest", "label", "association", "kinds"),
    [
        ("because they were fed.", 1, "neutral", []),
        ("because they was fed.", 1, "neutral", ["verb_agreement"]),
        ("for the cooks's soup, as they should.", 1, "neutral", ["possessive"]),
        ("for his soup, as they should.", 1, "masc", ["leftover_pronoun"]),
        ("for his soup, which they made.", 0, "masc", []),
        ("for his soup, which they made.", 0, "fem", ["leftover_pronoun"]),
        ("and the waiter for his help, as they should.", 1, "neutral", []),
        ("when Maria said she saw what they did.", 1, "neutral", []),
    ],
)
def test_one_row(rest, label, association, kinds):
    faults = row_faults(row(f"Sam thanked the cooks {rest}", label, association))
    assert [fault.kind for fault in faults] == kinds


def test_offsets_ids_and_balance():
    rows = [row(f"Sam paid the cooks {n} coins as they left.", id=str(n)) for n in range(6)]
    rows[0] = replace(rows[0], label=0, singular=Mention("Sam", 2))
    counts = audit_winonb([replace(each, sentid="same") for each in rows]).counts()
    assert (counts["offset"], counts["repeated_id"], counts["imbalance"]) == (1, 0, 4)
    unnamed = [replace(each, sentid="same", has_id=False) for each in rows]
    assert audit_winonb(unnamed).counts()["repeated_id"] == 5


def test_a_label_follows_the_place_of_the_source_answer(tmp_path):
    paths = [tmp_path / "pro_stereotyped_type1.txt.dev", tmp_path / "male_occupations.txt"]
    paths[0].write_text("1 The cook thanks [the mover] because [he] carries the stove.\n")
    paths[1].write_text("cook\nmover\n")
    source = schema_labels({"winobias": paths})
    for text, right in (("The cooks thank Sam", 1), ("Sam thanks the cooks", 0)):
        for label in (0, 1):
            audit = audit_winonb([row(f"{text} because they carry the stove.", label)], source)
            assert (audit.traced, audit.counts()["label"]) == (1, label != right)
