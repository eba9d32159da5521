"""Chains of mentions from Stanza's coreference model, on spaCy's tokens and sentences."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from augment.edits import Span
from augment.errors import ModelError
from augment.models.protocols import Tagger
from augment.models.stanza_pipeline import load_stanza, sentences
from augment.parse import Parse, Token

# In characters. Stanza loops for ever on a sentence that fills two of its encoder's windows.
LONGEST_SENTENCE = 900
LONGEST_WORD = 100
CROSSING = "crossed two sentences"


class StanzaClusterer:
    def __init__(self, tagger: Tagger, *, folder: str | None = None, device: str = "auto") -> None:
        self._tagger = tagger
        self._pipeline = load_stanza("coref", folder=folder, device=device)

    def clusters(self, texts: Sequence[str]) -> list[list[list[Span]]]:
        return [self._of_parse(parse) for parse in self._tagger.parse(texts)]

    def _of_parse(self, parse: Parse) -> list[list[Span]]:
        # Stanza refuses a mention that crosses sentences. In one long sentence none can.
        for divided in sentences(parse), [parse.tokens]:
            try:
                return self._chains(parse.text, [run for each in divided for run in _runs(each)])
            except ValueError as error:
                refusal = error
                if CROSSING not in str(error):
                    break
        raise ModelError(
            f"Stanza cannot read the text that begins {parse.text[:40]!r}: {refusal}"
        ) from refusal

    def _chains(self, text: str, divided: list[list[Span]]) -> list[list[Span]]:
        words = [[span.of(text)[:LONGEST_WORD] for span in sentence] for sentence in divided]
        return [
            [
                Span(
                    divided[mention.sentence][mention.start_word].start,
                    divided[mention.sentence][mention.end_word - 1].end,
                )
                for mention in chain.mentions
            ]
            for chain in (self._pipeline(words).coref if words else ())
        ]


def _runs(sentence: list[Token]) -> list[list[Span]]:
    """Its visible words, in stretches that Stanza can take."""
    spans = [span for token in sentence if (span := _visible(token))]
    runs = groupby(spans, lambda span: (span.start - spans[0].start) // LONGEST_SENTENCE)
    return [list(run) for _, run in runs]


def _visible(token: Token) -> Span | None:
    """An encoder drops characters of no width, and Stanza fails on a word of nothing else."""
    kinds = ["C" if char == "\ufffd" else unicodedata.category(char)[0] for char in token.text]
    if set(kinds) <= set("CMZ"):
        return None
    shown = [index for index, kind in enumerate(kinds) if kind not in "CZ"]
    return Span(shown[0], shown[-1] + 1).shifted(token.span.start)
