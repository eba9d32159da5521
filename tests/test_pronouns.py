import pytest

from augment.errors import AugmentError
from augment.pronouns import THEY, PronounSet, pronoun_set


@pytest.mark.parametrize(
    "name", ["they", "They", "they/them", "they, them, their, theirs, themself"]
)
def test_known_sets_go_by_any_of_their_first_forms(name):
    assert pronoun_set(name) == THEY


@pytest.mark.parametrize(
    ("number", "plural"), [("", False), ("/singular", False), ("/plural", True)]
)
def test_own_forms(number, plural):
    expected = PronounSet("ve", "ver", "vis", "vis", "verself", plural)
    assert pronoun_set(f"ve/ver/vis/vis/verself{number}") == expected


def test_they_keeps_plural_verbs_with_another_reflexive():
    own = pronoun_set("they/them/their/theirs/themselves")
    assert own == pronoun_set("they", reflexive="themselves")
    assert own.plural_verbs


@pytest.mark.parametrize("name", ["", "thon", "she/they", "a/b/c/d", "a/b//d/e", "a/b/c/d/e/f"])
def test_anything_else_is_refused(name):
    with pytest.raises(AugmentError, match="five forms"):
        pronoun_set(name)
