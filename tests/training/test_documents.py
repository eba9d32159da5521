from random import Random

import pytest

from augment.rewrite.mentions import find_pronouns
from training.document_examples import chain_examples, trail_examples
from training.documents import WRITTEN, read_written
from training.score_documents import outcomes, summary

MARKED = (
    "[1 Ana Silva] hired [2 Eva], and paid her2 well. ¶ "
    "She1 said that she1 trusted her2, and that her1 luck had turned."
)


@pytest.fixture
def document(tmp_path):
    (tmp_path / "passages.txt").write_text(MARKED + "\n", encoding="utf-8")
    [document] = read_written(tmp_path / "passages.txt")
    return document


def test_marks_become_entities(document):
    assert document.text.startswith("Ana Silva hired Eva, and paid her well.\n\nShe said")
    assert [span.of(document.text) for span in document.pronouns("1")] == ["She", "she", "her"]
    assert document.people() == {"1": "Ana Silva"}


def test_each_person_is_asked_about_as_the_product_would(document):
    ana, eva = trail_examples(document, Random(0))
    assert ana.labels == (False, True, True, False, True)
    assert eva.labels == tuple(not label for label in ana.labels)
    assert [sum(each.labels) for each in chain_examples(document, Random(0))] == [2, 1]


def test_a_resolver_that_takes_every_pronoun_has_full_recall_only(document):
    class Greedy:
        def link(self, queries):
            return [(0.99,) * len(query.candidates) for query in queries]

    scores = summary(outcomes([document], Greedy())).loc["passages"]
    assert (scores.precision, scores.recall) == (60, 100)


@pytest.mark.parametrize("path", sorted(WRITTEN.glob("*.txt")), ids=lambda path: path.stem)
def test_every_written_pronoun_has_its_person(path):
    documents = list(read_written(path))
    assert documents
    for each in documents:
        assert set(find_pronouns(each.text)) <= set(each.entities), each.name
