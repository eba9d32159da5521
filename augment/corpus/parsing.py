"""A parse of a file's own words: its gold tags and trees, and a tagger's for what it lacks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from augment.corpus.people import pronoun_in
from augment.edits import Span
from augment.formats.coref.sentence import GoldWord, Sentence
from augment.models.loading import ModelOptions, load_tagger
from augment.parse import Parse, Word

CLITIC = re.compile(r"(?<=[^\W\d_])(?:n['’]t|['’](?:s|d|ll|re|ve|m))$", re.IGNORECASE)


def parse_sentences(sentences: Sequence[Sentence], models: ModelOptions) -> tuple[list[Parse], int]:
    """A parse of each sentence, and how many of them needed the tagger."""
    words = [_words_to_parse(sentence) for sentence in sentences]
    lacking = {
        number: (sentence.text, [word.span for word in words[number]])
        for number, sentence in enumerate(sentences)
        if any(word.tag is None or word.head is None for word in words[number])
    }
    tagged = load_tagger(models).parse_tokens(lacking.values()) if lacking else iter(())
    guesses = dict(zip(lacking, tagged, strict=True))
    parses = [
        Parse(sentence.text, _merge(words[number], guesses.get(number)))
        for number, sentence in enumerate(sentences)
    ]
    return parses, len(lacking)


def _words_to_parse(sentence: Sentence) -> list[GoldWord]:
    """The grammar sees "she's" as two words even where the file keeps it as one."""
    text = sentence.text
    if all(word.head is not None for word in sentence.words):
        pronouns = (word for word in sentence.words if pronoun_in(word.span.of(text)))
        if all(len(_pieces(word.span, text)) == 1 for word in pronouns):
            return sentence.words
    words: list[GoldWord] = []
    for word in sentence.words:
        pieces = _pieces(word.span, text)
        tag = word.tag if len(pieces) == 1 else None
        words += (GoldWord(word.position, piece, tag) for piece in pieces)
    return words


def _pieces(span: Span, text: str) -> list[Span]:
    word = span.of(text)
    # Marks of emphasis would come between "her" and what she owns.
    cuts = {0, len(word)} if word.strip().strip("_") else set()
    if not word.isalpha() or word.lower() in ("hes", "shes"):
        if pronoun := pronoun_in(word):
            cuts |= {pronoun.start, pronoun.end}
        if clitic := CLITIC.search(word):
            cuts.add(clitic.start())
    return [Span(start, end).shifted(span.start) for start, end in pairwise(sorted(cuts))]


def _merge(words: list[GoldWord], guess: Parse | None) -> Iterator[Word]:
    for index, word in enumerate(words):
        guessed = guess.words[index] if guess else Word(0, 0, "", "", index)
        dep, head = (guessed.dep, guessed.head) if word.head is None else (word.dep, word.head)
        yield Word(word.span.start, word.span.end, word.tag or guessed.tag, dep, head)
