import re

import pytest

from augment.edits import Span, apply_edits
from augment.rewrite.substitution import definite_phrase, substitute

pytestmark = pytest.mark.slow


def marked(tagger, text):
    (parse,) = tagger.parse([re.sub(r"[\[\]]", "", text)])
    return parse, Span(text.index("["), text.index("]") - 1)


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("I know [they] dislike noise.", "Riley", "I know Riley dislikes noise."),
        ("Why were [they] late?", "Riley", "Why was Riley late?"),
        ("[They]’ve left.", "Riley", "Riley’s left."),
        ("[They]'ve left.", "the cooks", "The cooks have left."),
        ("[She] sings and dances.", "the cooks", "The cooks sing and dance."),
        ("[Xe] sings.", "Riley", "Riley sings."),
        ("We thanked [her] twice.", "Riley", "We thanked Riley twice."),
        ("We took [her] coat.", "Riley", "We took Riley's coat."),
        ("The coats are [theirs].", "the cooks", "The coats are the cooks'."),
    ],
)
def test_substitute(tagger, text, phrase, expected):
    parse, pronoun = marked(tagger, text)
    edits = substitute(parse, pronoun, phrase, plural=phrase != "Riley")
    assert apply_edits(parse.text, edits).text == expected


@pytest.mark.parametrize(
    ("text", "plural", "expected"),
    [
        ("[Someone] left.", False, "that person"),
        ("[A nurse] left.", False, "the nurse"),
        ("[The Weeknd] left.", False, "The Weeknd"),
        ("The [cooks] left.", True, "the cooks"),
        ("[The CEOs] left.", True, "the CEOs"),
    ],
)
def test_definite_phrase(tagger, text, plural, expected):
    assert definite_phrase(*marked(tagger, text), plural=plural) == expected
