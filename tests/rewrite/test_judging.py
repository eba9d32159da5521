"""What the grammar asks a judge, and what it makes of the answers, on hand-built parses."""

import pytest

from augment.edits import apply_edits
from augment.parse import Parse
from augment.pronouns import THEY, pronoun_set
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.person import rewrite_pronouns
from tests.rewrite.test_person import CASES, build

GIFT = CASES["two objects"][0]
NOUN_OR_VERB = "He|PRP|nsubj|1 sings|VBZ|ROOT|1 songs|NNS|dobj|1 and|CC|cc|2 plays|NNS|conj|2"
CONTRACTION = "She|PRP|nsubjpass|2 's|VBZ|auxpass|2 beaten|VBN|ROOT|2"
HIDDEN_VERB = (
    "She|PRP|nsubj|1 won|VBD|ROOT|1 and|CC|cc|1 years|NNS|npadvmod|4 later|RB|advmod|3 "
    "that|DT|det|6 year|NN|nsubjpass|8 was|VBD|auxpass|8 knighted|VBN|conj|1"
)
INSIDE = (
    "Old|JJ|amod|1 Kim|NNP|nsubj|2 says|VBZ|ROOT|2 she|PRP|nsubj|4 sings|VBZ|ccomp|2 "
    "and|CC|cc|4 is|VBZ|conj|4 glad|JJ|acomp|6"
)
OUTSIDE = (
    "She|PRP|nsubj|1 says|VBZ|ROOT|1 Kim|NNP|nsubj|3 sings|VBZ|ccomp|1 "
    "and|CC|cc|3 is|VBZ|conj|3 glad|JJ|acomp|5"
)


def judged(parse, *answers, to=THEY):
    """The rewrite, its confidence and the questions, from a judge with exactly these answers."""
    parse = build(parse) if isinstance(parse, str) else parse
    asked = []

    def judge(blank):
        asked.append(blank)
        return answers[len(asked) - 1]

    proposal = rewrite_pronouns(parse, find_pronouns(parse.text), to, judge)
    assert len(asked) == len(answers)
    return apply_edits(parse.text, proposal.edits).text, proposal.confidence, asked


@pytest.mark.parametrize(
    "description",
    [
        CASES["spaCy's copula"][0],
        CASES["a second clause with its own subject"][0],
        CASES["inversion"][0],
        "Her|PRP$|poss|1 dog|NN|nsubj|2 saw|VBD|ROOT|2 her|PRP|dobj|2 .|.|punct|2",
        "Ben|NNP|nsubj|1 gave|VBD|ROOT|1 her|PRP|dative|1 a|DT|det|4 pen|NN|dobj|1",
        "Ben|NNP|nsubj|1 sat|VBD|ROOT|1 in|IN|prep|1 her|PRP$|poss|4 car|NN|pobj|2",
        "It|PRP|nsubj|1 is|VBZ|ROOT|1 his|PRP|attr|1 ,|,|punct|1 Al|NNP|npadvmod|1",
        "Ben|NNP|nsubj|1 met|VBD|ROOT|1 her|PRP$|poss|3 mother|NN|dobj|1",
        "She|PRP|nsubj|3 at|IN|prep|3 times|NNS|pobj|1 sings|VBZ|ROOT|3",
        # Either subject would make the last verb plural.
        OUTSIDE.replace("Kim|NNP", "she|PRP"),
    ],
)
def test_what_is_certain_is_not_asked(description):
    judged(description)


@pytest.mark.parametrize(
    ("description", "answers", "expected"),
    [
        (GIFT, [6], "Ben gave their flowers"),
        (GIFT, [-6], "Ben gave them flowers"),
        (CONTRACTION, [6], "They 're beaten"),
        (CONTRACTION, [-6], "They 've beaten"),
        (NOUN_OR_VERB, [8], "They sing songs and play"),
        (NOUN_OR_VERB, [-8], "They sing songs and plays"),
        # A close call is settled by whether the singular subject gives another answer.
        (NOUN_OR_VERB, [3, -6], "They sing songs and play"),
        (NOUN_OR_VERB, [3, 3], "They sing songs and plays"),
        (HIDDEN_VERB, [8], "They won and years later that year were knighted"),
        (HIDDEN_VERB, [-8], "They won and years later that year was knighted"),
        # The judge favours the inner subject, so a small lead for that one is not enough.
        (INSIDE, [1, 0], "Old Kim says they sing and is glad"),
        (INSIDE, [4, -4], "Old Kim says they sing and are glad"),
        (OUTSIDE, [0, -5], "They say Kim sings and are glad"),
        (OUTSIDE, [-4], "They say Kim sings and is glad"),
    ],
)
def test_the_judge_settles_a_doubt(description, answers, expected):
    assert judged(description, *answers)[0] == expected


def test_confidence_follows_the_judge():
    assert judged(GIFT, 0)[1] < 0.7 < judged(GIFT, -2)[1] < 0.95 < judged(GIFT, -8)[1] < 1


def test_a_verb_is_read_in_the_rewrite_so_far_and_then_in_the_source():
    asked = judged(f"{NOUN_OR_VERB} and|CC|cc|4 paints|NNS|conj|4", 3, -6, 8)[2]
    assert [blank.before for blank in asked] == [
        "They sing songs and",
        "He sings songs and",
        "They sing songs and play and",
    ]
    assert "paints" not in asked[0].after


def test_an_inner_subject_is_weighed_against_its_mirror_image():
    assert [blank.before.strip() for blank in judged(INSIDE, 3, 0)[2]] == [
        "Old Kim says they sing and",
        "They say she sings and",
    ]


def test_singular_sets_ask_nothing_about_verbs():
    assert judged(NOUN_OR_VERB, to=pronoun_set("xe"))[0] == "Xe sings songs and plays"


def test_wrapping_changes_no_question():
    parse = build(GIFT)
    wrapped = Parse(parse.text.replace(" ", "\n"), parse.words)
    assert judged(wrapped, 1)[2] == judged(parse, 1)[2]
