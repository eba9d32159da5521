"""Examples from the gold chains of LitBank, GUM and GICoref."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from augment.edits import Span
from augment.formats.coref.document import Document
from augment.formats.coref.formats import read_corpus
from augment.models.protocols import Query
from augment.rewrite.mentions import gender_of
from training.examples import Example

CLOSE_UP = frozenset(". , ; : ! ? ) ” ’ 's ’s n't n’t 'll 'd 're 've 'm".split())
LONGEST_NAME = 4
WORDS = (25, 170)


@dataclass(frozen=True, slots=True)
class Annotated:
    """A document as running text."""

    name: str
    text: str
    spans: list[Span]
    sentence_starts: list[int]
    pronouns: dict[int, str]
    """The entity of each he or she form, by its position among the words."""
    names: dict[str, list[range]]


def read_corpora(folder: Path) -> list[Annotated]:
    paths = [*sorted(folder.glob("*/*.conll")), *sorted(folder.glob("*/*.conllu"))]
    documents = (document for path in paths for document in read_corpus(path))
    return [annotated for annotated in map(_annotate, documents) if annotated.pronouns]


def _annotate(document: Document) -> Annotated:
    words, text, spans = document.words, "", []
    for word in words:
        text += word if word in CLOSE_UP or text.endswith(("(", "“", "‘")) else f" {word}"
        spans.append(Span(len(text) - len(word), len(text)))
    pronouns: dict[int, str] = {}
    names: dict[str, list[range]] = {}
    for entity, mentions in document.entities.items():
        for start, end, _ in mentions:
            phrase = words[start:end]
            if len(phrase) == 1 and gender_of(phrase[0]):
                pronouns[start] = entity
            elif _is_name(phrase):
                names.setdefault(entity, []).append(range(start, end))
    starts = [sentence.start for sentence in document.sentences]
    return Annotated(document.name, text, spans, [*starts, len(words)], pronouns, names)


def _is_name(phrase: Sequence[str]) -> bool:
    if len(phrase) > LONGEST_NAME or phrase[0] in ("You", "Your", "They", "Their", "Its", "Our"):
        return False
    return all(word.istitle() and len(word) > 2 for word in phrase)


def corpus_examples(documents: list[Annotated], random: Random) -> Iterator[Example]:
    """Without end: a few sentences around a pronoun, most often with a second person in them."""
    targets = [(document, word) for document in documents for word in document.pronouns]
    while True:
        example = _example(*random.choice(targets), random)
        if example.labels and (not all(example.labels) or random.random() < 0.35):
            yield example


def _example(document: Annotated, target: int, random: Random) -> Example:
    length = random.randint(*WORDS)
    starts = document.sentence_starts
    first = starts[max(0, bisect_left(starts, target - random.randint(0, length) + 1) - 1)]
    last = starts[min(len(starts) - 1, bisect_left(starts, max(target + 1, first + length)))]
    words = range(max(first, target - WORDS[1]), min(last, max(target + 20, first + WORDS[1])))
    offset = document.spans[words[0]].start
    text = document.text[offset : document.spans[words[-1]].end]

    def span(first: int, last: int) -> Span:
        return Span(document.spans[first].start - offset, document.spans[last].end - offset)

    entity = document.pronouns[target]
    in_sight = (n for n in document.names.get(entity, ()) if n[0] in words and n[-1] in words)
    names = [span(name[0], name[-1]) for name in in_sight]
    pronouns = {span(w, w): document.pronouns[w] for w in words if w in document.pronouns}
    anchor = span(target, target)
    if names and random.random() < 0.4:
        query = Query(text, tuple(names), tuple(pronouns))
    else:
        gender = gender_of(anchor.of(text))
        candidates = (s for s in pronouns if s != anchor and gender_of(s.of(text)) is gender)
        query = Query(text, (anchor, *random.sample(names, min(1, len(names)))), tuple(candidates))
    labels = tuple(pronouns[candidate] == entity for candidate in query.candidates)
    return Example(document.name, "corpus", query, labels)
