import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from augment.errors import AugmentError
from augment.models.loading import ModelOptions
from augment.pronouns import HE, SHE, read_target
from augment.rewriter import Rewriter

RULES = ModelOptions(grammar="rules")
CLAUSES = [
    "{0.subject} doesn't know where {1.determiner} keys are",
    "{0.subject}'s sure that the coat is {1.possessive}",
    "we gave {0.object} the map, and {1.subject} was glad",
    "{0.subject} taught {0.reflexive} to swim",
    "{0.determiner} sister wrote to {1.object}",
    "a friend of {0.possessive} is here",
    "he or she must thank {0.object}",
    "s/he owes {0.determiner} rent to Her Majesty",
]


def swap(text, **options):
    return Rewriter(to="swap", models=RULES, **options).rewrite(text).text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She's left, and he doesn't know her.", "He's left, and she doesn't know him."),
        ("Her book is hers, and his is his.", "His book is his, and hers is hers."),
        ("HE HURT HIMSELF WITH HER PEN.", "SHE HURT HERSELF WITH HIS PEN."),
        ("He and she sold his and her towels.", "She and he sold her and his towels."),
        ("(S)he brings his or her own.", "(S)he brings his or her own."),
        ("Ms. Obi (she/her) met his lordship.", "Ms. Obi (she/her) met his lordship."),
    ],
)
def test_he_and_she_change_places(text, expected):
    assert swap(text) == expected


@pytest.mark.slow
def test_a_swap_goes_with_markup_a_person_and_neutral_nouns():
    assert swap("*She* ran `he` for **him**.", kind="markdown") == "*He* ran `he` for **her**."
    assert swap("He is a chairman.", neutral_nouns=True) == "She is a chairperson."
    text = "Ms. Obi told Ben that she likes his plan."
    assert swap(text, person="Obi", person_nouns=True) == "Mx. Obi told Ben that he likes his plan."


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(*map(st.sampled_from, [CLAUSES, [HE, SHE], [HE, SHE]])), max_size=3))
def test_swapping_twice_gives_the_text_back(clauses):
    def fill(change):
        texts = (clause.format(*map(change, people)) for clause, *people in clauses)
        return " ".join(f"{text[0].upper()}{text[1:]}." for text in texts)

    text = fill(lambda pronouns: pronouns)
    assert swap(text) == fill({HE: SHE, SHE: HE}.get)
    assert swap(swap(text)) == text


def test_a_swap_takes_no_reflexive():
    with pytest.raises(AugmentError, match="no other reflexive"):
        read_target("Swap", reflexive="themselves")
