import csv
import itertools
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from augment import rewriter as module
from augment.cli.main import app
from augment.edits import Edit, Span, apply_edits
from augment.errors import AugmentError
from augment.models.loading import ModelOptions, choose_judge
from augment.pronouns import THEY
from augment.rewrite.person import rewrite_pronouns
from augment.rewriter import LONGEST_TEXT, Rewriter, pronoun_query, rewrite_chain
from training.gold import DATA, read_gold

pytestmark = pytest.mark.slow

with (Path(__file__).parent / "data/rewrite-cases.tsv").open(encoding="utf-8") as file:
    KNOWN_FAULTS = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


@pytest.mark.parametrize(("options", "text", "expected"), KNOWN_FAULTS)
def test_known_kinds_of_fault(options, text, expected):
    result = CliRunner().invoke(app, ["rewrite", *shlex.split(options)], input=f"{text}\n")
    assert result.stdout == f"{expected}\n"


def test_the_rules_alone_get_the_known_faults_right(monkeypatch):
    monkeypatch.delattr("augment.models.loading.load_judge")
    texts, expected = zip(*(case[1:] for case in KNOWN_FAULTS if not case[0]), strict=True)
    result = CliRunner().invoke(app, ["rewrite", "--rules-only"], input="\n".join(texts))
    assert result.stdout.splitlines() == list(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Does he or she know?", "Do they know?"),
        ("Ask him/her to help himself or herself.", "Ask them to help themself."),
        ("If s/he is late, call.", "If they are late, call."),
        ("SHE'S GOT HER KEYS", "THEY'VE GOT THEIR KEYS"),
        ("shes tired and doesnt care", "they're tired and dont care"),
        ("She\u201bs gone home.", "They\u201bve gone home."),
        ("He checks his <item> twice.", "They check their <item> twice."),
        ("Where's he going?", "Where're they going?"),
        ("He who hesitates is lost.", "They who hesitate are lost."),
        ("What she says and does is her business.", "What they say and do is their business."),
        ("It is he that is wrong.", "It is they that are wrong."),
        ("Is he or isn't he?", "Are they or aren't they?"),
        ("Sam (he/him) is here.", "Sam (he/him) is here."),
        ("A friend of his called.", "A friend of theirs called."),
        ("He at times forgets.", "They at times forget."),
        ("She OKs the plan.", "They OK the plan."),
        ("It took her years to pay her $50.", "It took them years to pay them $50."),
        ("He Jiankui says he is ready.", "He Jiankui says they are ready."),
        ("As she is ill, Tom cooks and cleans.", "As they are ill, Tom cooks and cleans."),
        ("She bikes, hikes and camps.", "They bike, hike and camp."),
        ("Has she or her brother called?", "Have they or their brother called?"),
        ("Mum told her people would stare.", "Mum told them people would stare."),
        (
            "I left her everything and visit her daily.",
            "I left them everything and visit them daily.",
        ),
        ("Kit, as she had been called, was tall.", "Kit, as they had been called, was tall."),
        ("He would say, and how is Kit?", "They would say, and how is Kit?"),
        ("It was she who was right.", "It was they who were right."),
        ("Neither he nor his dog is here.", "Neither they nor their dog is here."),
        ("She left in May and in 1990 was elected.", "They left in May and in 1990 were elected."),
        ("She has two cats and lives in Leeds.", "They have two cats and live in Leeds."),
        ("I met her two years later.", "I met them two years later."),
        ("We drove her home, to her home town.", "We drove them home, to their home town."),
        ("She hurt her back, so we took her back.", "They hurt their back, so we took them back."),
        ("The role earned her critical acclaim.", "The role earned them critical acclaim."),
        ("She thanked her then-husband.", "They thanked their then-husband."),
        ("She lives in Ohio and coaches.", "They live in Ohio and coach."),
        ("He bought her dinner.", "They bought them dinner."),
        ("They denied her request.", "They denied their request."),
        ("She left, but Cally follows.", "They left, but Cally follows."),
        (
            "She joined the party in 1932 and two years later was elected to the council.",
            "They joined the party in 1932 and two years later were elected to the council.",
        ),
        ("He\tis\u00a0here,  and\nis happy.", "They\tare\u00a0here,  and\nare happy."),
    ],
)
def test_more_grammar(text, expected):
    assert Rewriter().rewrite(text).text == expected


@pytest.mark.parametrize(
    "marked",
    [
        # What follows "her" or "his" is not owned, although the tagger is sure that it is.
        "The house was large, but it seemed to [her|them] shabby.",
        "The painter wrote to [her|them] eleven times.",
        "The vote went against [her|them] 5--4.",
        "To [her|them] music was everything.",
        "Among [her|their] pupils was a future queen.",
        "A cousin of [his|theirs] runs the farm.",
        # The subject's own verb does not follow it directly.
        "[He|They] neither [drinks|drink] nor [smokes|smoke].",
        "[He|They] guest [stars|star] in one episode.",
        '[She|They] "pretty much [runs|run] the place".',
        # A later verb goes with a clause around the subject's, or does not.
        "Nell had come back from the clinic which [she|they] had set going in the valley, and was "
        "taking a seat by the fire.",
        "Ivo learns that [he|they] [has|have] only weeks to live and decides to sell the farm.",
        "Ivo reveals that [he|they] [is|are] dying and [has|have] six months to live.",
        "[He|They] [discovers|discover] that Ana is pregnant and [proposes|propose] at once.",
        "[She|They] knew Tom and Ana had left and [was|were] furious.",
        # It has another subject.
        "Tom says that [he|they] and Ana are engaged and is congratulated.",
        "[He|They] easily [beats|beat] Rolf, Rolf recovers and ambushes the guard.",
        "[She|They] waved to Oskar, who, hatless and wet, was mending the gate.",
        # It is no verb.
        "[She|They] wrote a book on the life and loves of a poet.",
        "[She|They] [recovers|recover] in the end, thanks to a friend, and [goes|go] home.",
        # Something parts it from the subject's other verbs.
        "[He|They] hosted Jeopardy! from 1984 to 1990, and [was|were] a guest on other shows.",
        "[She|They] [sings|sing] on ``Help!'', ``Rain'' and ``Girl'', and [plays|play] the cello.",
        "[He|They] went to Oxford and aged 21 [was|were] ordained.",
        "[She|They] [agrees|agree] and the next morning [leaves|leave] for Paris.",
    ],
)
def test_grammar_that_misleads_the_parser(marked):
    text, expected = (re.sub(r"\[(\w+)\|(\w+)]", side, marked) for side in (r"\1", r"\2"))
    assert Rewriter().rewrite(text).text == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We hired an anchorman and a stewardess.", "We hired an anchor and a flight attendant."),
        ("A sportsman met two congressmen.", "An athlete met two members of Congress."),
        ("My brothers and sisters came.", "My siblings came."),
        ("Her mother-in-law is a widow.", "Their parent-in-law is a surviving spouse."),
        ("Chairman Lee saw The Postman at Queen Street.", None),
        ("They man the boats in a man-made lake.", None),
        ("Welsh is my mother tongue, says @wife.", None),
    ],
)
def test_neutral_nouns(text, expected):
    assert Rewriter(neutral_nouns=True).rewrite(text).text == (expected or text)


def test_the_result_moves_spans_and_explains_itself():
    result = Rewriter().rewrite("She was with Ben.")
    assert result.move(Span(13, 16)).of(result.text) == "Ben"
    assert [(e.replacement, e.reason) for e in result.edits] == [
        ("They", "pronoun"),
        ("were", "verb"),
    ]


def test_he_is_worth_a_look_where_it_is_also_a_name():
    texts = ["Wei He is a chemist. He teaches.", "Wei Li is a chemist. He teaches."]
    assert [result.worth_a_look for result in Rewriter().rewrite_all(texts)] == [1, 0]


def test_a_pronoun_that_cannot_change_keeps_its_verb():
    result = Rewriter(kind="markdown").rewrite(
        "Then [she] is here, and he is too.\n\n[she]: a.md\n"
    )
    assert result.text.startswith("Then [she] is here, and they are too.")
    assert [doubt.text for doubt in result.doubtful] == ["she"]


@pytest.mark.slow
def test_a_documents_result_is_in_the_terms_of_its_source():
    result = Rewriter(kind="html", person=["Ana Silva", "Nita"]).rewrite("<p>Nita said she ran.")
    assert result.edits == (Edit(start=13, end=16, replacement="they", reason="pronoun"),)
    assert result.move(Span(17, 20)).of(result.text) == "ran"
    assert 0.5 < result.confidences[result.edits[0]] < 1


@pytest.mark.parametrize(
    "options", [{"kind": "pdf"}, {"person": []}, {"person": ["Ana", " "]}, {"person_nouns": True}]
)
def test_bad_options(options):
    with pytest.raises(AugmentError):
        Rewriter(**options)


def test_a_huge_block_is_parsed_in_passages_and_only_where_needed(monkeypatch, tagger):
    parsed = []
    parse = tagger.parse
    monkeypatch.setattr(tagger, "parse", lambda texts: parsed.extend(texts) or parse(texts))
    text = "The tide came in. " * 20_000 + "She runs. " + "The tide went out. " * 1_000
    assert Rewriter(kind="text").rewrite(text).text == text.replace("She runs", "They run")
    assert 0 < sum(map(len, parsed)) <= module.LONGEST_PASSAGE


PLAIN = (
    "Ana Silva keeps bees, and she sells her honey in town. Her brother says that he doesn't like "
    "it. When Ms. Silva travels, she leaves him her keys and waters the plants herself."
)
MARKUP = {
    "text": ["{}"],
    "markdown": ["*{}*", "**{}**", "[{}](her/his.md)"],
    "html": ["<em>{}</em>", '<a href="/she">{}</a>', "<span title='he is'>{}</span>"],
}


@settings(max_examples=25)
@given(st.sampled_from(list(MARKUP)), st.sampled_from([None, "Ana Silva"]), st.data())
def test_wrapping_and_inline_markup_change_no_decision_and_no_other_byte(kind, person, data):
    lines = textwrap.wrap(PLAIN, data.draw(st.integers(12, 90)))
    wrapped = data.draw(st.sampled_from(["\n", "\r\n"])).join(lines)
    forms = st.sampled_from(["{}", "{}", *MARKUP[kind]])
    source = re.sub(r"[\w']+", lambda word: data.draw(forms).format(word[0]), wrapped)
    plain, dressed = (Rewriter(kind=kind, person=person).rewrite(t) for t in (PLAIN, source))

    def decisions(result):
        return [(e.span.of(result.original), e.replacement) for e in result.edits]

    assert decisions(dressed) == decisions(plain) != []
    assert dressed.confidence == pytest.approx(plain.confidence)
    ends = [0, *(end for edit in dressed.edits for end in (edit.start, edit.end)), len(source)]
    for kept in map(Span, ends[::2], ends[1::2]):
        assert dressed.move(kept).of(dressed.text) == kept.of(source)


def test_only_the_likely_candidates_join_a_chain(tagger):
    text = "She knows she sings, and she hums."
    query = pronoun_query(text, Span(0, 3))
    result = rewrite_chain(next(tagger.parse([text])), query, [0.2, 0.9], THEY)
    assert result.text == "They know she sings, and they hum."
    assert result.second_person
    assert result.confidence == pytest.approx(0.8 * 0.9)


def test_nothing_to_change_loads_no_model(monkeypatch):
    for loader in ("load_tagger", "load_resolver"):
        monkeypatch.setattr(module, loader, lambda _: pytest.fail("a model was loaded"))
    assert Rewriter(neutral_nouns=True).rewrite("The theme is here.").edits == ()
    assert Rewriter(person="Ana").rewrite("Ben said he would.").edits == ()


def test_only_a_doubt_loads_the_judge():
    script = """
import sys
from augment import ModelOptions, Rewriter
Rewriter().rewrite("She has lost his keys.")
Rewriter(models=ModelOptions(grammar="rules")).rewrite("I gave her flowers.")
print("augment.models.masked_word_judge" in sys.modules)
Rewriter().rewrite("I gave her flowers.")
print("augment.models.masked_word_judge" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\nTrue\n"


def test_an_endless_input_streams():
    assert next(Rewriter().rewrite_all(itertools.repeat("He is."))).text == "They are."


def test_an_overlong_text_is_refused():
    with pytest.raises(AugmentError, match="limit"):
        Rewriter().rewrite("he " * LONGEST_TEXT)


def test_sentences_with_human_rewrites(shared):
    def lines(name):
        return (shared / "gold/they-them-theirs" / name).read_text("utf-8").rstrip("\n").split("\n")

    results = Rewriter().rewrite_all(lines("gendered.source.txt"))
    assert (
        sum(r.text == g for r, g in zip(results, lines("gendered.target.txt"), strict=True)) >= 487
    )
    assert not any(result.edits for result in Rewriter().rewrite_all(lines("nongendered.txt")))


def test_grammar_given_the_right_chain(mirror, tagger):
    rows, judge = read_gold(DATA, "validation"), choose_judge(ModelOptions())
    right = sum(
        apply_edits(parse.text, rewrite_pronouns(parse, gold.chain, THEY, judge).edits).text
        == gold.text
        for gold, parse in zip(rows, tagger.parse(gold.row.text for gold in rows), strict=True)
    )
    assert right / len(rows) >= 0.993
