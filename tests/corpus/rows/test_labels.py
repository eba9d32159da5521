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
        ("He called her.", "She was called.", {}, "two_people"),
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
    two = squad("He met her.", [("Whom did he meet?", "her")])
    after = rewritten("a.json", file(two, old), keep_original=True)
    assert after == file(two, old, new)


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
