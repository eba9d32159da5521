"""The grammar's work grows in step with the text, however a sentence or its tree is shaped."""

import sys

import pytest

from augment.edits import apply_edits
from augment.parse import Parse, Word
from augment.pronouns import THEY
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.nouns import neutral_nouns
from augment.rewrite.person import rewrite_pronouns
from augment.rewrite.person_nouns import person_nouns

OPENING = "she|PRP|nsubj sings|VBZ|ROOT"
REPEATED = [
    "and|CC|cc hums|VBZ|conj",
    "and|CC|cc she|PRP|nsubj hums|VBZ|conj",
    "and|CC|cc she|PRP|nsubj hums|VBZ|conj and|CC|cc is|VBZ|conj",
    "and|CC|cc he|PRP|nsubj or|CC|cc she|PRP|conj hums|VBZ|conj",
    "her|PRP$|poss",
    "she|PRP|nsubj",
    ",|,|punct",
    "!|.|punct",
    "'s|VBZ|aux really|RB|advmod",
    "plays|NNS|conj ,|,|punct",
    "Ada|NNP|appos actress|NN|appos",
    "(|-LRB-|punct He|PRP|nsubj",
]
TREES = {"flat": lambda index: 1, "deep": lambda index: max(1, index - 1)}


def sentence(repeated, length, head_of):
    items = OPENING.split() + repeated.split() * (length // len(repeated.split()))
    forms, words, start = [], [], 0
    for index, (form, tag, dep) in enumerate(item.split("|") for item in items):
        forms.append(form)
        words.append(Word(start, start + len(form), tag, dep, head_of(index)))
        start += len(form) + 1
    return Parse(" ".join(forms), words)


def rewrite(parse):
    pronouns = find_pronouns(parse.text)
    names = [token.span for token in parse.tokens if token.tag == "NNP"]
    person_nouns(parse, pronouns + names)
    neutral_nouns(parse)
    return apply_edits(parse.text, rewrite_pronouns(parse, pronouns, THEY).edits).text


def lines_run(parse):
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        rewrite(parse)
    finally:
        sys.settrace(tracer)
    return count


@pytest.mark.parametrize("tree", TREES)
@pytest.mark.parametrize("repeated", REPEATED)
def test_each_further_stretch_of_a_sentence_costs_the_same(monkeypatch, repeated, tree):
    # A shorter reach lets short sentences show how the work grows.
    monkeypatch.setattr("augment.parse.LONGEST_LINK", 20)
    monkeypatch.setattr("augment.rewrite.coordination.LONGEST_GAP", 20)
    rewrite(sentence(repeated, 20, TREES[tree]))  # fills the lexicon's caches
    short, middling, long = (lines_run(sentence(repeated, n, TREES[tree])) for n in (90, 150, 210))
    assert long - middling <= 1.1 * (middling - short)


@pytest.mark.parametrize("tree", TREES)
def test_every_verb_of_a_long_list_agrees(tree):
    assert rewrite(sentence(REPEATED[0], 1000, TREES[tree])) == "they sing" + " and hum" * 500
