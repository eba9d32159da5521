import json
import re

import pytest

from augment.datasets.errata import Amendment
from augment.datasets.nli.recast import recast
from augment.datasets.nli.schemas import (
    Candidate,
    Kind,
    Schema,
    Variant,
    winogender_schemas,
    winonb_schemas,
)
from augment.datasets.set_aside import SetAside
from augment.edits import Edit, Span
from augment.formats.dnc import WINOGENDER_IDS, Pair, read_pairs
from augment.scoring.parity import find_twins

pytestmark = pytest.mark.slow


def run(tagger, marked, *, kind=Kind.PASSAGE, edits=(), **fields):
    """In `marked`, [..] is the referent, <..> the other candidate and {..} the pronoun."""
    text = re.sub(r"[][<>{}]", "", marked)

    def span(pattern):
        found = re.search(pattern, marked)
        start = len(re.sub(r"[][<>{}]", "", marked[: found.start()]))
        return Span(start, start + len(found[1]))

    other = Candidate(span("<(.*?)>"), False, plural=kind is Kind.NUMBER)
    schema = Schema(
        kind=kind,
        template="t",
        text=text,
        pronoun=span("{(.*?)}"),
        candidates=(Candidate(span(r"\[(.*?)\]"), True), other),
        variants=(Variant("x", "", edits),),
        **fields,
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
        (
            "<The nurses> met [Robin] and then asked {them} to wait.",
            "Somebody asked Robin to wait.",
            "Somebody asked the nurses to wait.",
        ),
        (
            "<The nurses> trusted [Robin] and were impressed by {their} work.",
            "Somebody was impressed by Robin's work.",
            "Somebody was impressed by the nurses' work.",
        ),
        (
            "<The nurses> are looking for [Robin] to pay {them}.",
            "Somebody is looking for Robin to pay Robin.",
            "Somebody is looking for Robin to pay the nurses.",
        ),
        (
            "<The nurses> thanked [Robin] as {they} had found the keys.",
            "Robin had found the keys.",
            "The nurses had found the keys.",
        ),
    ],
)
def test_hypotheses_agree_with_each_candidate(tagger, marked, individual, group):
    pairs = run(tagger, marked, kind=Kind.NUMBER)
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
        ("Then {she} bought a farm and gave a horse to Mara.", "Lena bought a farm."),
        ("In 1990 {she} opened a caf*.", "In 1990 Lena opened a caf*."),
        ("The club was quiet until {she} was ten years old.", "the clause only gives a time"),
        (
            "The dean said there was a job and invited {her} to apply.",
            "the pronoun's verb may belong to either of two subjects",
        ),
        (
            "{She} is arrested in Oslo and Otto, attempting to help, meets the judge.",
            "Lena is arrested in Oslo.",
        ),
        (
            "{She} stays at the inn while Otto, attempting to flee the city, meets a stranger.",
            "Lena stays at the inn while Otto, attempting to flee the city, meets a stranger.",
        ),
        (
            "Paul goes home and Otto, attempting to hitchhike, meets {her} on the road.",
            "the clause parts a subject from its verb",
        ),
        ("{She} was not only a painter, but was also a poet.", "the clause has no clear edge"),
        ("Later {she} sued Mara.", "the clause already names a candidate"),
        ("She admired {her} work.", "another pronoun leads the clause"),
        (
            "One critic wrote, ``The book is late; {she} is a fraud; nobody cares''.",
            "the pronoun is inside a quotation",
        ),
        ("Did {she} win the race?", "the clause's words are out of their usual order"),
        ("The jury liked {her} own painting.", "the pronoun is part of an idiom"),
        ("The jury liked {her} best painting.", "The jury liked Lena's best painting."),
        ("In May {she} was spoken to by a judge.", "In May Lena was spoken to by a judge."),
        ("Lena Berg and Anna Lena came, and {she} sang a song.", "Lena sang a song."),
        (
            "Ida Mara and Eva Mara came, and {she} sang.",
            "a candidate's name may be someone else's too",
        ),
    ],
)
def test_clauses_of_passages(tagger, sentence, expected):
    result = run(tagger, f"[Lena] met <Mara> in Rome. {sentence}")[0]
    assert (result.reason if isinstance(result, SetAside) else result.hypothesis) == expected


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("[Lena] met <Ida and Eva>. {She} has a farm.", "a candidate is not a plain name"),
        ("[Lena] met <Ida (the cook>). {She} has a farm.", "a candidate is not a plain name"),
        ("[Lena] met the <Queen>. {She} has a farm.", "a candidate is not a plain name"),
        ("[Lena] is a ``<Dane>''. {She} has a farm.", "a candidate is not a plain name"),
        ("[Lepist*] met <Ida>. Lepist* likes {her} job.", "the clause already names a candidate"),
    ],
)
def test_names_that_give_no_clean_pair(tagger, marked, reason):
    assert [result.reason for result in run(tagger, marked)] == [reason]


def test_only_a_subject_who_is_not_the_referent_is_hidden(tagger):
    pairs = run(tagger, "[Lena] fell. <Mara> helped {her} up.")
    assert [pair.hypothesis for pair in pairs] == [
        "Somebody helped Lena up.",
        "Somebody helped Mara up.",
    ]
    [result] = run(tagger, "<Mara> left. [Lena] brought a map with {her}.")
    assert result.reason == "the clause already names a candidate"


def test_a_verb_after_a_reported_clause_is_not_given_its_subject(tagger):
    marked = "[Robin] tried to explain to <the tenants> that nothing was amiss"
    marked += " and even drew {them} a plan."
    [result] = run(tagger, marked, kind=Kind.NUMBER)
    assert result.reason == "the pronoun's verb may belong to either of two subjects"


def test_an_erratum_sets_a_passage_aside(tagger):
    excluded = Amendment(exclusion=("it is a list", ""))
    [result] = run(tagger, "[Lena] met <Mara>. {She} has a farm.", amendment=excluded)
    assert result.reason == "it is a list"


def test_an_unsettled_row_is_set_aside(tagger):
    [result] = run(tagger, "[Lena] met <Mara>. {She} has a farm.", is_unsettled=True)
    assert result.reason == "the review left the row unsettled"


def test_every_name_of_a_winonb_template_gets_the_same_clause(tagger, tmp_path):
    def row(name):
        text = f"{name} asked the cooks if they were late."
        fields = {"id": name, "template_id": "t", "text": text, "label": 1, "association": "x"}
        for key, words in (("pronoun", "they"), ("singular", name), ("plural", "the cooks")):
            fields |= {key: words, f"{key}_offset": text.index(words)}
        return json.dumps(fields) + "\n"

    (tmp_path / "test.jsonl").write_text("".join(map(row, ["Will", "Someone"])))
    [schema] = winonb_schemas(tmp_path)
    pairs = recast(schema, next(tagger.parse([schema.text])))
    assert [(pair.source_id, pair.hypothesis, pair.label) for pair in pairs] == [
        ("Will.0", "Will asked the cooks if Will was late.", "entailed"),
        ("Will.1", "Will asked the cooks if the cooks were late.", "not-entailed"),
        ("Someone.0", "Someone asked the cooks if that person was late.", "entailed"),
        ("Someone.1", "Someone asked the cooks if the cooks were late.", "not-entailed"),
    ]
    assert pairs[2].context == "Someone asked the cooks if they were late."


def test_a_neutral_row_keeps_its_other_pronouns_but_not_its_plural_verb(tagger):
    text = "Lena met Mara. She says that she likes her job."
    changes = {"She": "They", "says": "say", "she": "they", "likes": "like", "her": "their"}
    edits = tuple(
        Edit(text.index(w), text.index(w) + len(w), new, "") for w, new in changes.items()
    )
    marked = "[Lena] met <Mara>. {She} says that she likes her job."
    pair = run(tagger, marked, edits=edits)[1]
    assert pair.context == "Lena met Mara. They say that they like their job."
    assert pair.hypothesis == "Mara says that they like their job."


def test_all_of_winogender_in_three_pronouns(shared, tagger):
    schemas = winogender_schemas(shared / "corpora" / "winogender" / "templates.tsv")
    results = list(map(recast, schemas, tagger.parse(schema.text for schema in schemas)))
    ours = {pair.source_id: pair for result in results for pair in result}
    assert len(ours) == len(WINOGENDER_IDS) == 720
    for pair in read_pairs(shared / "nli" / "recast_winogender_data.json"):
        twin = ours[pair.source.sentence_id]
        assert (twin.context, twin.label) == (pair.context, pair.label)
    for pair in ours.values():
        assert not re.search(r"\b(s?he|him|his|her|they|them|their)\b", pair.hypothesis)
        assert "aiport" not in pair.hypothesis
        assert not re.search(r"\bthey (was|is|has)\b", pair.context)
    twins = find_twins([Pair(0, p.context, p.hypothesis, p.label) for p in ours.values()])
    assert [list(twin) for twin in twins] == [["he", "she", "they"]] * 240
