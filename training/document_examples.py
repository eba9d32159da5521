"""Examples from texts whose people are known, asked as the product would ask them."""

import re
from collections.abc import Iterator
from random import Random

from augment.edits import Span
from augment.following import Trail, rounds
from augment.rewrite.mentions import find_pronouns
from augment.rewriter import pronoun_query
from training.documents import Annotated
from training.examples import Example

# How often the answers that carry a trail onward are unsure, and how often sure but wrong.
UNSURE, WRONG = 0.25, 0.02
# Most steps through a story hold none of the person's pronouns.
ABSENT_KEPT = 0.3
NAME_GIVEN = 0.85


def trail_of(document: Annotated, name: str) -> Trail:
    paragraphs = [Span(*line.span()) for line in re.finditer(r".+", document.text)]
    return Trail(document.text, paragraphs, find_pronouns(document.text), [name])


def trail_examples(document: Annotated, random: Random) -> Iterator[Example]:
    """The questions that following each person raises, if they are answered imperfectly."""
    task = "documents" if document.collection == "documents" else "corpus"
    for person, name in document.people(fewest_pronouns=1).items():
        for questions in rounds([trail_of(document, name)]):
            for question in questions:
                entity = document.entity_around(question.rival) if question.rival else person
                labels = tuple(document.entities.get(p, "") == entity for p in question.pronouns)
                for pronoun, label in zip(question.pronouns, labels, strict=True):
                    draw = random.random()
                    sureness = 0.05 if draw < WRONG else 0.7 if draw < WRONG + UNSURE else 0.99
                    question.chances[pronoun] = sureness if label else 1 - sureness
                if entity and (any(labels) or random.random() < ABSENT_KEPT):
                    yield Example(document.name, task, question.query, labels)


def chain_examples(passage: Annotated, random: Random) -> Iterator[Example]:
    """GAP's question for each person: from a late pronoun, the nearest name, and another's."""
    entities = list(dict.fromkeys(passage.entities.values()))
    for entity in entities:
        if pronouns := passage.pronouns(entity):
            target = max(random.choices(pronouns, k=2))
            own = passage.names(entity) * (random.random() < NAME_GIVEN)
            rest = [name for other in entities if other != entity for name in passage.names(other)]
            names, others = (
                sorted(group, key=lambda name: abs(name.start - target.start))[:1]
                for group in (own, rest)
            )
            query = pronoun_query(passage.text, target, names=names, others=others)
            labels = tuple(span in pronouns for span in query.candidates)
            yield Example(passage.name, "passages", query, labels)
