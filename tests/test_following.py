"""The walk through a text, with a resolver that needs no model."""

import re

import pytest

from augment.edits import Span
from augment.following import COLD_AFTER, Trail, follow
from augment.rewrite.estimates import DOUBTFUL
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.rivals import LEAST_OPEN

FILLER = "The tide came in and went out again. " * 30


def walk(text, chance=lambda pronoun: 0.95, name="Ana Silva"):
    """The chance of each pronoun, and the queries that were asked."""
    blocks = [Span(*line.span()) for line in re.finditer(".+", text)]
    trail = Trail(text, blocks, find_pronouns(text), [name])
    asked = []

    def link(queries):
        asked.extend(queries)
        return [[chance(span.of(query.text)) for span in query.candidates] for query in queries]

    follow([trail], link)
    return list(trail.chances.values()), asked


def words(query, spans):
    return [span.of(query.text) for span in spans]


def test_a_short_text_is_one_query():
    chances, [query] = walk("Ana told Rui Silva that she knew.")
    assert chances == [0.95]
    assert (words(query, query.mentions), words(query, query.others)) == (["Ana"], ["Rui Silva"])


def test_a_far_name_is_quoted_and_a_sure_pronoun_carries_the_person():
    gap = "The tide came in and went out again. " * 11
    _, asked = walk(f"Ana Silva rowed. {FILLER}She sang. {gap}Her voice carried.")
    assert words(asked[-1], asked[-1].mentions) == ["Ana Silva", "She"]
    assert words(asked[-1], asked[-1].candidates) == ["Her"]


def test_a_pronoun_before_the_first_name_is_linked_with_doubt():
    chances, _ = walk(f"She rowed. {FILLER}It was Ana Silva, and she waved.")
    assert chances == [DOUBTFUL, 0.95]


def test_a_pronoun_of_the_other_gender_is_only_a_doubt():
    [*own, other], _ = walk("Ana said that she lost her oar, and he laughed.")
    assert min(own) > 0.5 > other > 0.2


def test_a_person_may_use_both_sets():
    chances, _ = walk("Ana rows. " + "She sings, and he hums. " * 4)
    assert set(chances) == {0.95}


def test_a_title_is_the_persons_only_if_it_suits_their_pronouns():
    _, asked = walk("Ana said that she would go. Ms. Silva left Mr. Silva at home.")
    assert words(asked[-1], asked[-1].mentions) == ["Ana", "Ms. Silva"]
    assert words(asked[-1], asked[-1].others) == ["Mr. Silva"]


def test_a_title_in_the_given_name_settles_the_gender():
    [*husbands, own], _ = walk(
        "Silva said he lost his oar. Mrs. Silva lent hers.", name="Mrs. Silva"
    )
    assert own > 0.5 > max(husbands)


def test_a_cold_trail_is_taken_up_at_the_next_name():
    text = "Ana rowed her boat. " + f"{FILLER}She ran. " * 3 * COLD_AFTER + "Ana lost her oar."
    chances, asked = walk(text, lambda pronoun: 0.95 if pronoun == "her" else 0.01)
    assert chances[0] == chances[-1] == 0.95
    assert len(asked) < 2 * COLD_AFTER


def test_what_the_resolver_reads_grows_with_the_text_and_no_faster():
    def read(times):
        _, asked = walk(f"Ana Silva rowed, and she sang. {FILLER}She ran. {FILLER}" * times)
        assert all(re.search("Ana", query.text) for query in asked)
        return sum(len(query.text) for query in asked)

    assert read(200) <= 10.5 * read(20)


def test_a_pronoun_that_may_as_well_be_a_relatives_is_not_linked():
    [own, contested], asked = walk("Ana came home. Her mother was ill, and she needed help.")
    assert words(asked[-1], asked[-1].mentions) == ["mother"]
    assert own > 0.5 > contested


def test_the_person_is_not_their_own_rival():
    chances, _ = walk("Rui's sister, Ana, said that she would come.")
    assert chances == [0.95]


def test_a_reflexive_goes_with_its_subject():
    chances, _ = walk("Ana said that she hurt herself.", {"she": 0.95, "herself": 0.1}.get)
    assert chances == [0.95, 0.95]


@pytest.mark.parametrize(
    ("sentence", "chance"),
    [
        ("Their daughter plays the cello, and she sings.", DOUBTFUL),
        ("Dana Moore, who runs a bakery, said she agreed.", DOUBTFUL),
        ("Dr. Hale knew that she was right.", DOUBTFUL),
        ("Brandt retired, and she left.", DOUBTFUL),
        ("Mr. Hale knew that she was right.", 0.95),
        ("Dana Moore taught her.", 0.95),
        ("Dana Moore asked Ana whether she agreed.", 0.95),
        ("Work began when she arrived.", 0.95),
        ("In March she left.", 0.95),
    ],
)
def test_a_pronoun_after_another_subject_is_linked_with_doubt(sentence, chance):
    assert walk(f"Ana Silva rows. {sentence}")[0] == [chance]


def test_far_from_the_name_a_second_person_leaves_doubt_until_it_returns():
    text = f"Ana rowed. A girl lost her oar. {FILLER}She sang. Ana said that she knew."
    chances, _ = walk(text, lambda pronoun: 0.01 if pronoun == "her" else 0.95)
    assert chances == [0.01, DOUBTFUL, 0.95]


@pytest.mark.parametrize(
    ("paragraphs", "is_doubt"),
    [
        ("Ana moved to Wales. Maeve was born there.\n\nShe retired.", True),
        ("Ana moved to Wales. Maeve was born there.\n\nIn 1998, she retired.", True),
        ("Ana moved to Wales.\n\nMaeve was born there.\n\nShe retired.", False),
        ("Ana moved to Wales.\n\nThe mayor said that she agreed.", False),
    ],
)
def test_a_new_paragraph_may_go_back_to_the_person(paragraphs, is_doubt):
    [chance], _ = walk(paragraphs, lambda pronoun: 0.01)
    assert (0.2 <= chance < 0.5) is is_doubt


def contest(text, chances):
    """Each pronoun's chance, and who was asked about, if the answer depends only on that."""
    trail = Trail(text, [Span(0, len(text))], find_pronouns(text), ["Ana Silva"])
    asked = []

    def link(queries):
        asked.extend(words(query, query.mentions)[0] for query in queries)
        return [[chances[words(q, q.mentions)[0]]] * len(q.candidates) for q in queries]

    follow([trail], link)
    return list(trail.chances.values()), asked


@pytest.mark.parametrize(
    ("own", "claim", "result"),
    [(0.8, 0.99, LEAST_OPEN), (0.4, 0.01, DOUBTFUL), (0.8, 0.01, 0.8)],
    ids=["lost", "won", "no surer"],
)
def test_a_rivals_claim_can_turn_a_doubtful_answer_which_stays_a_doubt(own, claim, result):
    chances, _ = contest("Ana met Dana Moore, and she waved.", {"Ana": own, "Dana Moore": claim})
    assert chances == [result]


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("Ana met Dana Moore, and she waved.", 0.99),
        ("Ana met Dana Moore, and she waved.", 0.05),
        ("Ana met Mr. Moore, and she waved.", 0.6),
        ("Ana lives in Porto Alegre, where she rows.", 0.6),
        ("Ana said that she knew. Dana Moore waved.", 0.6),
    ],
)
def test_no_rival_is_asked_where_none_could_turn_the_answer(text, own):
    assert contest(text, {"Ana": own}) == ([own], ["Ana"])


def test_the_rivals_are_the_last_named_and_the_most_named():
    text = "Ms. Hale rows. Ms. Hale sings. Ms. Roy came. Ms. Diaz left. Ana said that she knew."
    chances, asked = contest(text, {"Ana": 0.6, "Ms. Diaz": 0.01, "Ms. Hale": 0.9})
    assert asked == ["Ana", "Ms. Diaz", "Ms. Hale"]
    assert chances == [LEAST_OPEN]


def test_rivals_keep_the_reading_in_step_with_the_text():
    def read(times):
        text = f"Ana Silva met Ms. Moore, and she sang. {FILLER}She ran. {FILLER}" * times
        _, asked = walk(text, lambda pronoun: 0.6)
        assert any(words(query, query.mentions) == ["Ms. Moore"] for query in asked)
        return sum(len(query.text) for query in asked)

    assert read(200) <= 10.5 * read(20)
