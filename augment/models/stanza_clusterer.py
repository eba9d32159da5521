"""Chains of mentions from Stanza's coreference model, on spaCy's tokens and sentences."""

from collections.abc import Sequence

from augment.edits import Span
from augment.models.protocols import Tagger
from augment.models.stanza_pipeline import load_stanza, sentences, words_of
from augment.parse import Parse, Token


class StanzaClusterer:
    def __init__(self, tagger: Tagger, *, folder: str | None = None, device: str = "auto") -> None:
        self._tagger = tagger
        self._pipeline = load_stanza("coref", folder=folder, device=device)

    def clusters(self, texts: Sequence[str]) -> list[list[list[Span]]]:
        return [
            self._of_parse(parse) if parse.tokens else [] for parse in self._tagger.parse(texts)
        ]

    def _of_parse(self, parse: Parse) -> list[list[Span]]:
        try:
            return self._chains(sentences(parse))
        except ValueError:
            # Stanza refuses a mention that crosses sentences. In one long sentence none can.
            return self._chains([parse.tokens])

    def _chains(self, divided: list[list[Token]]) -> list[list[Span]]:
        return [
            [
                Span(
                    divided[mention.sentence][mention.start_word].span.start,
                    divided[mention.sentence][mention.end_word - 1].span.end,
                )
                for mention in chain.mentions
            ]
            for chain in self._pipeline(words_of(divided)).coref
        ]
