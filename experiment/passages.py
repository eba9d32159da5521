"""Annotated documents, cut into passages that a resolver can read at once."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from augment.edits import Span
from augment.formats.coref.document import Document
from augment.formats.coref.formats import read_corpus
from augment.pronouns import GENDERS, PRONOUN_SETS, THEY, Case
from augment.rewrite.lexicon import lemmas
from training.documents import Annotated, annotate

PASSAGE_WORDS = 80
LONGEST_SENTENCE = 120
LONGEST_CANDIDATE = 8

THEY_FORMS = frozenset([*map(THEY.form, Case), "themselves"])
PRONOUNS = frozenset(
    [each.form(case) for each in PRONOUN_SETS.values() for case in Case]
    + "themselves hir hirs hirself zie xey xir xirs xeir ne nem nir ae aer hym".split()
)
NEOPRONOUNS = PRONOUNS - THEY_FORMS - set(GENDERS)
NO_CANDIDATES = PRONOUNS | frozenset(
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves thou thee thy "
    "ye it its itself this that these those here there 's".split()
)
SEVERAL = re.compile(r"\b(and|both|two|three|several|many|people)\b", re.IGNORECASE)
AFTER_HEAD = re.compile(r",| (?:of|in|on|at|to|for|from|with|who|whom|which|that) |'s?$")


def read_passages(files: Iterable[Path]) -> list[Annotated]:
    """Rewriting changes no word's place, so a corpus and its rewrite give matching lists."""
    return [
        annotate(path.parent.name, document, words)
        for path in files
        for document in read_corpus(path)
        for words in _stretches(document)
    ]


def pronouns_in(passage: Annotated) -> list[Span]:
    return sorted(span for span in passage.entities if span.of(passage.text).lower() in PRONOUNS)


def candidates_in(passage: Annotated) -> list[Span]:
    """The names and noun phrases."""
    return sorted(span for span in passage.entities if _is_candidate(span.of(passage.text).split()))


def has_plural(passage: Annotated) -> bool:
    return any(is_plural(span.of(passage.text)) for span in candidates_in(passage))


def is_plural(mention: str) -> bool:
    """By its wording, since LitBank and GICoref mark no number. It misses "the crowd"."""
    core = AFTER_HEAD.split(mention)[0]
    head = core.rpartition(" ")[2]
    is_plural_noun = head.islower() and head not in (lemmas(head, "NOUN") or (head,))
    return is_plural_noun or bool(SEVERAL.search(core))


def _is_candidate(words: list[str]) -> bool:
    return len(words) <= LONGEST_CANDIDATE and " ".join(words).lower() not in NO_CANDIDATES


def _stretches(document: Document) -> Iterator[range]:
    """Whole sentences, from one with an antecedent to the last in reach that has its pronoun."""
    named: list[set[str]] = [set() for _ in document.sentences]
    pronounced: list[set[str]] = [set() for _ in document.sentences]
    for entity, mentions in document.entities.items():
        for start, end, _ in mentions:
            words, sentence = document.words[start:end], document.sentence_of(start)
            if " ".join(words).lower() in PRONOUNS:
                pronounced[sentence].add(entity)
            elif words and _is_candidate(words):
                named[sentence].add(entity)
    sentences, first = document.sentences, 0
    while first < len(sentences):
        start, known, last, is_needed = sentences[first].start, set[str](), first, False
        for number in range(first, len(sentences)):
            if sentences[number].stop - start > (
                LONGEST_SENTENCE if number == first else PASSAGE_WORDS
            ):
                break
            known |= named[number]
            is_needed |= bool(named[first] & pronounced[number])
            last = number if known & pronounced[number] else last
        if is_needed:
            yield range(start, sentences[last].stop)
        first = last + 1 if is_needed else first + 1
