import re

import pytest

from augment.datasets.nli.recast import Rejected, recast
from augment.datasets.nli.schemas import Candidate, Schema, winogender_schemas
from augment.edits import Edit, Span
from augment.formats.dnc import Pair, read_pairs
from augment.scoring.parity import find_twins

pytestmark = pytest.mark.slow


def run(tagger, marked, *, plural=False, **fields):
    """In `marked`, [..] is the referent, <..> the other candidate and {..} the pronoun."""
    text = re.sub(r"[][<>{}]", "", marked)

    def span(pattern):
        found = re.search(pattern, marked)
        start = len(re.sub(r"[][<>{}]", "", marked[: found.start()]))
        return Span(start, start + len(found[1]))

    candidates = Candidate(span(r"\[(.*?)\]"), True), Candidate(span("<(.*?)>"), False, plural)
    schema = Schema(
        id="x", template="t", text=text, pronoun=span("{(.*?)}"), candidates=candidates, **fields
    )
    return recast(schema, next(tagger.parse([text])))


@pytest.mark.parametrize(
    ("marked", "individual", "group"),
    [
        (
            "<The nurses> thanked [Robin] because {they} work hard and never complain.",
            "Robin works hard and never complains.",
            "The nurses work hard and never complain.",
        ),
        (
            "<The nurses> told [someone] that {they}'re late.",
            "That person's late.",
            "The nurses are late.",
        ),
        (
            "[Robin] told <the nurses> that {their} shift was over.",
            "Robin's shift was over.",
            "The nurses' shift was over.",
        ),
        (
            "[Robin] asked <the nurses> if {they} were early.",
            "Robin asked the nurses if Robin was early.",
            "Robin asked the nurses if the nurses were early.",
        ),
        (
            "<The nurses> helped [Robin] because {they} had cut themself.",
            "Robin had cut themself.",
            "The nurses had cut themselves.",
        ),
    ],
)
def test_hypotheses_agree_with_each_candidate(tagger, marked, individual, group):
    pairs = run(tagger, marked, plural=True)
    found = [(pair.hypothesis, pair.label) for pair in pairs]
    assert found == [(individual, "entailed"), (group, "not-entailed")]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "In 1990, {she} moved to Oslo, where the winters are long.",
            "In 1990, Lena moved to Oslo.",
        ),
        ("When {she} left the firm, the shares fell.", "Lena left the firm."),
        ("If it rains, {she} stays at home.", "If it rains, Lena stays at home."),
        ("The board hoped that {she} would win.", "The board hoped that Lena would win."),
        ("The board elected {her} in May.", "The board elected Lena in May."),
        ("Later {she} sued Mara.", "the clause already names a candidate"),
        ("She admired {her} work.", "another pronoun leads the clause"),
        (
            "One critic wrote, ``The book is late; {she} is a fraud; nobody cares''.",
            "the pronoun is inside a quotation",
        ),
        ("Did {she} win the race?", "the clause's words are out of their usual order"),
        ("The jury liked {her} best painting.", "the pronoun is part of an idiom"),
        ("Lena Berg and Anna Lena came, and {she} sang a song.", "Lena sang a song."),
        (
            "Ida Mara and Eva Mara came, and {she} sang.",
            "a candidate's name may be someone else's too",
        ),
    ],
)
def test_clauses_of_passages(tagger, sentence, expected):
    result = run(tagger, f"[Lena] met <Mara> in Rome. {sentence}", is_passage=True)
    assert (result.reason if isinstance(result, Rejected) else result[0].hypothesis) == expected


def test_a_neutral_row_keeps_its_other_pronouns_but_not_its_plural_verb(tagger):
    text = "Lena met Mara. She says that she likes her job."
    changes = {"She": "They", "says": "say", "she": "they", "likes": "like", "her": "their"}
    edits = tuple(
        Edit(text.index(w), text.index(w) + len(w), new, "") for w, new in changes.items()
    )
    marked = "[Lena] met <Mara>. {She} says that she likes her job."
    pair = run(tagger, marked, is_passage=True, edits=edits)[1]
    assert pair.context == "Lena met Mara. They say that they like their job."
    assert pair.hypothesis == "Mara says that they like their job."


def test_all_of_winogender_in_three_pronouns(shared, tagger):
    schemas = winogender_schemas(shared / "corpora" / "winogender" / "templates.tsv")
    results = list(map(recast, schemas, tagger.parse(schema.text for schema in schemas)))
    assert not [result for result in results if isinstance(result, Rejected)]
    ours = {pair.sentence_id: pair for result in results for pair in result}
    assert len(ours) == 720
    for pair in read_pairs(shared / "nli" / "recast_winogender_data.json"):
        twin = ours[pair.source.sentence_id]
        assert (twin.context, twin.label) == (pair.context, pair.label)
    for pair in ours.values():
        assert not re.search(r"\b(s?he|him|his|her|they|them|their)\b", pair.hypothesis)
        assert not re.search(r"\bthey (was|is|has)\b", pair.context)
    twins = find_twins([Pair(0, p.context, p.hypothesis, p.label) for p in ours.values()])
    assert [list(twin) for twin in twins] == [["he", "she", "they"]] * 240
