"""The grammar on hand-built parses: `word|tag|dep|head`, with heads counted from 0."""

import pytest

from augment.edits import apply_edits
from augment.parse import Parse, Word
from augment.pronouns import THEY, pronoun_set
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.person import rewrite_pronouns


def build(description):
    text, words = "", []
    for item in description.split():
        form, tag, dep, head = item.split("|")
        words.append(Word(len(text), len(text + form), tag, dep, int(head)))
        text += f"{form} "
    return Parse(text.strip(), words)


def propose(description, to=THEY):
    parse = build(description)
    proposal = rewrite_pronouns(parse, find_pronouns(parse.text), to)
    return apply_edits(parse.text, proposal.edits).text, proposal.confidence


CASES = {
    "spaCy's copula": (
        "She|PRP|nsubj|1 is|VBZ|ROOT|1 tall|JJ|acomp|1 and|CC|cc|1 sings|VBZ|conj|1",
        "They are tall and sing",
    ),
    "the copula of Universal Dependencies": (
        "She|PRP|nsubj|2 is|VBZ|cop|2 tall|JJ|root|2 "
        "and|CC|cc|5 was|VBD|aux:pass|5 seen|VBN|conj|2",
        "They are tall and were seen",
    ),
    "a second clause with its own subject": (
        "He|PRP|nsubj|1 sings|VBZ|ROOT|1 and|CC|cc|1 Ben|NNP|nsubj|4 hums|VBZ|conj|1",
        "They sing and Ben hums",
    ),
    "a verb tagged as a noun": ("She|PRP|compound|1 skis|NNS|ROOT|1", "They ski"),
    "a noun that could be a verb": (
        "He|PRP|nsubj|1 wrote|VBD|ROOT|1 poems|NNS|dobj|1 and|CC|cc|2 plays|NNS|conj|2",
        "They wrote poems and plays",
    ),
    "a later verb hung on a clause with a plural subject": (
        "She|PRP|nsubj|1 left|VBD|ROOT|1 when|WRB|advmod|4 we|PRP|nsubj|4 came|VBD|advcl|1 "
        "and|CC|cc|4 was|VBD|conj|4 sad|JJ|acomp|6",
        "They left when we came and were sad",
    ),
    "a main clause that the tree hangs on a fronted one": (
        "When|WRB|advmod|2 Al|NNP|nsubj|2 calls|VBZ|ROOT|2 she|PRP|nsubj|4 hides|VBZ|ccomp|2 "
        ",|,|punct|2 and|CC|cc|2 is|VBZ|conj|2 safe|JJ|acomp|7",
        "When Al calls they hide , and are safe",
    ),
    "a predicate is no subject": ("It|PRP|nsubj|1 was|VBD|ROOT|1 she|PRP|attr|1", "It was they"),
    "inversion": ("Has|VBZ|aux|2 he|PRP|nsubj|2 left|VBN|ROOT|2", "Have they left"),
    "two objects": (
        "Ben|NNP|nsubj|1 gave|VBD|ROOT|1 her|PRP$|poss|3 flowers|NNS|dobj|1",
        "Ben gave them flowers",
    ),
    "one object and a receiver": (
        "Ben|NNP|nsubj|1 gave|VBD|ROOT|1 her|PRP$|poss|3 flowers|NNS|dobj|1 "
        "to|IN|prep|1 Al|NNP|pobj|4",
        "Ben gave their flowers to Al",
    ),
}


@pytest.mark.parametrize(("description", "expected"), CASES.values(), ids=CASES)
def test_grammar(description, expected):
    assert propose(description)[0] == expected


def test_singular_sets_leave_verbs_alone():
    assert propose("She|PRP|nsubj|1 sings|VBZ|ROOT|1", pronoun_set("ze"))[0] == "Ze sings"


def test_confidence_falls_where_the_grammar_is_ambiguous():
    assert propose(CASES["inversion"][0])[1] == 1
    assert propose(CASES["two objects"][0])[1] < 0.9
