import pytest

from augment.pronouns import SWAP
from augment.rewrite.phrases import fixed_phrases


def found(text, *to):
    return [span.of(text) for span in fixed_phrases(text, *to)]


@pytest.mark.parametrize(
    "phrase",
    "he or she;She or he;HE OR SHE;he/she;he / she;he \\/ she;he and/or she;he and / or she;"
    "he - or - she;he , or she;he ( or she;he -LRB- or she;he -- or she;he 's or she;"
    "he, she or they;"
    "he , she , or they;they or he;s/he;s / he;S/ he;(s)he;( s ) he;(s) he;-LRB- s -RRB- he;s(he);"
    "his or her;her or his;his / her;his or hers;him or her;himself or herself;him- or herself;"
    "him - or herself;him / herself;he and she;he nor she;his and her;his & hers;he_ or _she;"
    "Her Majesty;her Majesty;HER MAJESTY;his late majesty;His Most Catholic Majesty;His Holiness;"
    "his lordship;her Royal Highness;his Grace;His Honor".split(";"),
)
def test_a_phrase_is_found_whole_in_any_tokenisation(phrase):
    assert found(f"Then , {phrase} .") == [phrase]


@pytest.mark.parametrize(
    "text",
    [
        "I saw him and her mother.",
        "Ask him or her mother.",
        "She kissed her and his heart leapt.",
        "Stop him or she will.",
        "So said he, she was gone.",
        "He and he alone knew.",
        "It hurt his honour and her grace.",
        "She did her Grace Kelly act in her Royal Navy coat.",
        "Take it or her.",
        "It is Ana's/he is out.",
    ],
)
def test_neighbouring_pronouns_are_not_always_a_phrase(text):
    assert found(text) == []


def test_an_object_may_have_words_after_it():
    text = "Ask him or her first, and thank him and her for it."
    assert found(text) == ["him or her", "him and her"]


def test_two_people_can_be_swapped_but_alternatives_need_not_be():
    assert found("He and she ask whether he or she may.", SWAP) == ["he or she"]
