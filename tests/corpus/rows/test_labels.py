"""Labels stay true, and not only aligned."""

import json

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(run):
    """Gives a premise and a hypothesis as rewritten, or the reason for leaving them."""

    def pair(premise, hypothesis, name=None, **options):
        row = json.dumps({"p": premise, "h": hypothesis, "name": name})
        target, report = run("a.jsonl", row, "p", "h", **options)
        if report.rows_left:
            assert target.read_text() == row
            return next(iter(report.rows_left))
        return " | ".join(list(json.loads(target.read_text()).values())[:2])

    return pair


@pytest.mark.parametrize(
    ("premise", "hypothesis", "options", "expected"),
    [
        ("She is running.", "She moves.", {}, "They are running. | They move."),
        ("A man walks his dog.", "A man walks.", {}, "A man walks their dog. | A man walks."),
        ("A woman runs.", "She moves.", {}, "A woman runs. | They move."),
        ("He ran.", "", {}, "They ran. | "),
        ("He called her.", "She was called.", {}, "He called them. | They were called."),
        ("He called her.", "She called him.", {}, "They called her. | She called them."),
        ("He called her.", "She was called.", {"to": "she"}, "two_people"),
        ("She ate them.", "She eats.", {}, "They ate them. | They eat."),
        ("She took their keys.", "Her keys are gone.", {}, "other_they"),
        ("The twins lost their keys.", "He is sad.", {}, "other_they"),
        ("A mother runs.", "He runs.", {}, "gendered_noun"),
        ("The king runs.", "He runs.", {"to": "swap"}, "gendered_noun"),
        ("She met her aunt.", "She ran.", {"to": "swap"}, "He met his aunt. | He ran."),
        ("A brother ran.", "A sister ran.", {"neutral_nouns": True}, "gendered_noun"),
        ("A person runs.", "A man runs.", {"neutral_nouns": True}, "gendered_noun"),
        ("He is tall.", "She is tall.", {"to": "xe"}, "two_people"),
        ("He saw her.", "She hid.", {"to": "swap"}, "She saw him. | He hid."),
        ("He saw her.", "She hid.", {"merge_people": True}, "They saw them. | They hid."),
        ("She met the twins. They left.", "She left.", {}, "other_they"),
        ("She fed them.", "She has pets.", {"to": "xe"}, "Xe fed them. | Xe has pets."),
        ("She is running.", "A woman is running.", {}, "gendered_noun"),
        ("A man is running.", "She is running.", {}, "gendered_noun"),
        ("A woman runs.", "She moves.", {"to": "swap"}, "gendered_noun"),
        ("A man runs.", "A woman runs.", {"neutral_nouns": True}, "gendered_noun"),
        ("He or she must sign.", "Her Majesty signs.", {}, "only_phrases"),
        ("She ran.", "It rained.", {"to": "she"}, "already"),
        ("He ran. " * 30_000, "He ran.", {}, "too_long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_pair_changes_only_where_its_label_is_safe(pair, premise, hypothesis, options, expected):
    assert pair(premise, hypothesis, **options) == expected


def test_one_text_changes_as_the_rewriter_would_change_it(rewritten):
    assert rewritten("a.csv", "t\nHe saw her, and they left.", "t").endswith(
        "They saw them, and they left."
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Maria", "Maria told Tom that they had found his keys. | They have found keys."),
        (["Thomas", "Tom"], "Maria told Tom that she had found their keys. | She has found keys."),
        ("Zed", "person_not_named"),
        (None, "no_person"),
    ],
)
def test_a_person_is_followed_from_one_column_into_the_next(pair, name, expected):
    premise = "Maria told Tom that she had found his keys."
    assert pair(premise, "She has found keys.", name, person="name") == expected


CONTEXT = "Ada met Tom in Lima. She teaches maths there."
QUESTIONS = [
    ("What does she do?", "teaches maths", "What do they do?", "teach maths"),
    ("Who teaches?", "She", "Who teaches?", "They"),
    ("Where did he meet her?", "Lima", "Where did he meet them?", "Lima"),
]


def test_squad_changes_context_questions_and_answers_together(rewritten):
    def squad(context, pairs, suffix=""):
        qas = [
            {"id": f"q{n}{suffix}", "question": question, "answers": [], "is_impossible": True}
            | {"plausible_answers": [{"text": answer, "answer_start": context.index(answer)}]}
            for n, (question, answer) in enumerate(pairs)
        ]
        return {"qas": qas, "context": context}

    def file(*paragraphs):
        return json.dumps({"about": {"v": 2}, "data": [{"title": "A", "paragraphs": paragraphs}]})

    old = squad(CONTEXT, [row[:2] for row in QUESTIONS])
    context = "Ada met Tom in Lima. They teach maths there."
    new = squad(context, [row[2:] for row in QUESTIONS], "_aug")
    plain = squad("It rained.", [("What did it do?", "rained")])
    after = rewritten("a.json", file(plain, old), keep_original=True)
    assert after == file(plain, old, new)


def test_in_a_passage_with_a_he_and_a_she_the_more_frequent_changes(run):
    def rows(context, *questions):
        answers = {"text": ["Lima"], "answer_start": [context.index("Lima")]}
        asked = ({"context": context, "question": q, "answers": answers} for q in questions)
        return "\n".join(map(json.dumps, asked))

    old = rows("He met her. She lives in Lima.", "Where does she live?", "Where is he?", "Where?")
    new = rows("He met them. They live in Lima.", "Where do they live?", "Where is he?", "Where?")
    target, report = run("a.jsonl", old)
    assert target.read_text() == new
    assert "only one changed: 3" in report.summary()


@pytest.mark.parametrize("columns", [(), ("context",), ("question", "context")])
def test_a_context_changes_alike_in_all_of_its_rows(run, columns):
    rows = [
        {"id": f"{n}-{question}", "context": f"{CONTEXT} Room {n}.", "question": question}
        | {"answers": {"text": [answer], "answer_start": [CONTEXT.index(answer)]}}
        for question, answer, _, _ in QUESTIONS
        for n in range(20)
    ]
    content = "\n".join(map(json.dumps, rows))
    target, report = run("a.jsonl", content, *columns, fraction=0.5, to="they,xe")
    rows = list(map(json.loads, target.read_text().splitlines()))
    assert len({row["context"] for row in rows}) == 20 and 0 < report.rows_changed < 60
    for row in rows:
        (answer,), (start,) = row["answers"].values()
        assert row["context"].startswith(answer, start)
        assert "She" in row["context"] or " she " not in row["question"]


def test_an_answer_without_an_offset_follows_the_context(rewritten):
    row = {"context": CONTEXT, "question": "What?", "answers": ["teaches maths", "a job"]}
    assert json.loads(rewritten("a.jsonl", json.dumps(row)))["answers"] == ["teach maths", "a job"]
