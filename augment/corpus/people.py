"""The people of a document, read off its gold chains, and the seeded choice among them."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache

from augment.corpus.options import CorpusOptions
from augment.edits import Span
from augment.formats.coref.document import Document, Mention
from augment.formats.coref.sentence import spaced_sentence
from augment.grouping import grouped
from augment.pronouns import Target
from augment.rewrite.mentions import PRONOUN, find_pronouns, gender_of
from augment.rewrite.phrases import fixed_phrases

AFTER_PRONOUN = re.compile(r"(?:['’]?s|['’](?:d|ll))?[\W_]*", re.IGNORECASE)
# A mention that starts with a pronoun and one of these is headed by the pronoun.
MODIFIERS = frozenset("who whom whose that which of i we you alone too himself herself".split())
CONJUNCTIONS = frozenset(["and", "or", "nor"])
LONGEST_APPOSITION = 20
REFLEXIVES = ("himself", "herself")
OPENING_WORDS = 50


@dataclass(frozen=True, slots=True)
class Person:
    """An entity with he or she pronouns."""

    entity: str
    pronouns: list[int]
    """Positions in the document's words."""
    mentions: list[Mention]


@lru_cache(maxsize=4096)
def pronoun_in(word: str) -> Span | None:
    """The he or she form that a word is, perhaps with a clitic or marks left on: she's, _he_."""
    for span in find_pronouns(word)[:1]:
        if not any(map(str.isalnum, word[: span.start])) and AFTER_PRONOUN.fullmatch(
            word, span.end
        ):
            return span
    return None


def find_people(document: Document) -> list[Person]:
    """In the order of their first pronouns."""
    owners = _owners(document)
    words = document.words
    pronouns: dict[int, str] = {}
    for mention, entity in owners.items():
        if (position := _head_pronoun(words, mention)) is not None:
            pronouns.setdefault(position, entity)
    # Corpora seldom give the "himself" of "the mayor himself" a mention of its own.
    genders = {(entity, gender_of(words[n])) for n, entity in pronouns.items()}
    marked = {mention.start for mention in owners if mention.end == mention.start + 1}
    for mention, entity in owners.items():
        for n in range(mention.end - 1, min(mention.end + 1, len(words))):
            emphatic = words[n].lower() in REFLEXIVES and n not in marked
            if emphatic and (entity, gender_of(words[n])) in genders:
                pronouns.setdefault(n, entity)
    chains = grouped((entity, position) for position, entity in sorted(pronouns.items()))
    referring = (entity for entity in chains if entity not in document.non_referring)
    mentions = grouped((entity, mention) for mention, entity in owners.items())
    return [Person(entity, chains[entity], sorted(mentions[entity])) for entity in referring]


def find_phrases(document: Document, to: Target) -> list[range]:
    """The positions of the words of each phrase that stays whole, such as "he or she"."""
    phrases = []
    for positions in document.sentences:
        if not any(map(_has_pronoun, document.words[positions.start : positions.stop])):
            continue
        sentence = spaced_sentence(document, positions)
        for span in fixed_phrases(sentence.text, to):
            first = bisect_right(sentence.words, span.start, key=lambda word: word.span.end)
            last = bisect_left(sentence.words, span.end, key=lambda word: word.span.start)
            phrases.append(positions[first:last])
    return phrases


@lru_cache(maxsize=2**16)
def _has_pronoun(word: str) -> bool:
    return bool(PRONOUN.search(word))


def _head_pronoun(words: list[str], mention: Mention) -> int | None:
    """The pronoun that a mention is: "she", "_ she _", "he who laughs" or "she , the mayor"."""
    opening = range(mention.start, min(mention.end, mention.start + LONGEST_APPOSITION))
    spoken = [n for n in opening if any(map(str.isalnum, words[n]))]
    if not spoken or not pronoun_in(words[spoken[0]]):
        return None
    head, *rest = spoken
    if not rest or words[rest[0]].lower() in MODIFIERS:
        return head
    apposition = words[head + 1] in (",", "(", "-LRB-") and mention.end == opening.stop
    return head if apposition and CONJUNCTIONS.isdisjoint(words[n] for n in rest) else None


def _owners(document: Document) -> dict[Mention, str]:
    """Each mention's entity, the shortest mentions first.

    Entities that share a mention go by one name, or its pronoun would contradict one of them.
    """
    joined = {entity: entity for entity in document.entities}

    def name_of(entity: str) -> str:
        while joined[entity] != entity:
            joined[entity] = entity = joined[joined[entity]]
        return entity

    owners: dict[Mention, str] = {}
    for entity in sorted(document.entities, key=lambda name: name in document.non_referring):
        for mention in document.entities[entity]:
            other = owners.setdefault(mention, entity)
            if other != entity and entity not in document.non_referring:
                joined[name_of(entity)] = name_of(other)
    shortest_first = sorted(owners, key=lambda mention: mention.end - mention.start)
    return {mention: name_of(owners[mention]) for mention in shortest_first}


def choose(document: Document, person: Person, options: CorpusOptions) -> Target | None:
    """The person's new pronouns, or None to leave them."""
    return options.draw(document.name, document.words[:OPENING_WORDS], person.pronouns[0])
