"""Stanza's part-of-speech tags on spaCy's tokens and trees."""

from collections.abc import Iterable, Iterator, Sequence

from augment.edits import Span
from augment.models.protocols import Tagger
from augment.models.stanza_pipeline import load_stanza, sentences
from augment.parse import Parse
from augment.shards import batches

BATCH_SIZE = 64


class StanzaTagger:
    def __init__(self, base: Tagger, *, folder: str | None = None, device: str = "auto") -> None:
        self._base = base
        self._pipeline = load_stanza("pos", folder=folder, device=device)

    def parse(self, texts: Iterable[str]) -> Iterator[Parse]:
        return self._retag(self._base.parse(texts))

    def parse_tokens(self, texts: Iterable[tuple[str, Sequence[Span]]]) -> Iterator[Parse]:
        return self._retag(self._base.parse_tokens(texts))

    def _retag(self, parses: Iterator[Parse]) -> Iterator[Parse]:
        for batch in batches(parses, BATCH_SIZE):
            divided = [[t.text for t in tree] for parse in batch for tree in sentences(parse)]
            # Tags are paired with tokens by position: Stanza's offsets count in a re-spaced text.
            tagged = self._pipeline(divided).iter_words() if divided else iter(())
            for parse in batch:
                words = [word._replace(tag=next(tagged).xpos or word.tag) for word in parse.words]
                yield Parse(parse.text, words)
