"""Each text marks the person's mentions as [Ada], and the expected changes as {old>new}."""

import re

import pytest

from augment.edits import Span, apply_edits
from augment.rewrite.person_nouns import may_have_person_noun, person_nouns

CHANGE = re.compile(r"\{([^>]*)>([^}]*)\}")
TEXTS = [
    "{Ms>Mx}. [Ada Obi] spoke, and {Mrs>Mx} [Obi] left.",
    "[{Miss>Mx} Obi] thanked Mr. Okoro.",
    "DEAR {MR>MX}. [OBI],",
    "Dr. [Obi] spoke.",
    "Mr. and Mrs. [Obi] came.",
    "Mr & [Mrs Obi] came.",
    "We miss [Ada].",
    "We met the {actress>actor} [Ada Obi] in Lagos.",
    "{Actress>Actor} [Ada Obi] won the prize.",
    "The Nigerian {actress>actor} and singer [Ada Obi] won the prize.",
    "{Chairwoman>Chairperson} [Obi] opened the meeting.",
    "[Ada Obi], an {actress>actor}, lives in Lagos.",
    "[Ada Obi], who is a {policewoman>police officer}, lives in Lagos.",
    "Ben came with his {wife>spouse}, [Ada Obi].",
    "[She] is the {chairwoman>chairperson} of the board.",
    "[She] is {Chairwoman>Chairperson} of the Board.",
    "[She]'s {a>an} {sportswoman>athlete}.",
    "[She] became a {businesswoman>businessperson}.",
    "[She] works as a {waitress>server}.",
    "[She] was elected {chairwoman>chairperson} in May.",
    "[She] was born the {daughter>child} of a fisherman.",
    "[She] lives in Lagos and is a {mother>parent} of two.",
    "[She] went on to become {chairwoman>chairperson}.",
    "The board made [Tom Reed] {chairman>chairperson}.",
    "[She] is my {niece>nibling}.",
    "[She] is best known as an {actress>actor}.",
    "[She] is an {actress>actor} and {businesswoman>businessperson}.",
    "[Ada Obi] (born 1984) is a Nigerian singer, {actress>actor} and {comedienne>comedian}.",
    "[He] served as {chairman>chairperson} until his son took over.",
    "[She] is not only an {actress>actor}.",
    "[She] is the chairman's {daughter>child}.",
    "As a {mother>parent}, [she] knows the cost.",
    "A {mother>parent} of two, [she] knows the cost.",
    "The {daughter>child} of a fireman, [Obi] grew up in Lagos.",
    "After working as a {waitress>server}, [she] studied law.",
    "[She] began [her] career as an {actress>actor}.",
    "They hired [her] as a {waitress>server}.",
    "The board elected [her] {chairwoman>chairperson}.",
    "The {chairwoman>chairperson} is [Ada Obi].",
    "[Her] mother is an actress.",
    "[Obi]'s mother, a waitress, lives in Lagos.",
    "[Her] mother worked as a waitress.",
    "[She] is married to an actor's sister.",
    "[She] is married to a fireman.",
    "[She] played a waitress.",
    "[She] was cast as a waitress.",
    "[She] is not a waitress.",
    "[She] has a daughter and a son.",
    "[She] asked Ben to be chairman.",
    "[She] hired Kim as a waitress.",
    "[She] is a doctor and [her] brother is a fireman.",
    "[She] told [her] mother [Ada] was late.",
    "[She] called [her] mother.",
    "[She] was raised by [her] grandmother.",
    "The actresses [Ada Obi] and Kim Lee came.",
    "Ben invited [Ada], [her] mother and [her] sister.",
    "[Ada Foreman] met Queen Amina.",
    "There is a woman with [her].",
]


@pytest.mark.slow
@pytest.mark.parametrize("marked", TEXTS)
def test_only_the_persons_own_nouns_change(tagger, marked):
    pieces = re.split(r"[\[\]]", CHANGE.sub(r"\1", marked))
    ends = [len("".join(pieces[:count])) for count in range(1, len(pieces))]
    mentions = list(map(Span, ends[::2], ends[1::2]))
    (parse,) = tagger.parse(["".join(pieces)])
    expected = re.sub(r"[\[\]]", "", CHANGE.sub(r"\2", marked))
    assert apply_edits(parse.text, person_nouns(parse, mentions)).text == expected


def test_text_with_no_such_word_needs_no_parse():
    assert all(may_have_person_noun(text) for text in TEXTS if "{" in text)
    assert not may_have_person_noun("Dr. Obi will miss her train by 5 ms.")
