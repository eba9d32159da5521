"""Tags and trees from a spaCy pipeline."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import use_ops
from threadpoolctl import ThreadpoolController

from augment.edits import Span
from augment.errors import ModelError
from augment.models.attempts import attempt
from augment.models.spacy_download import locate_spacy_model, repair_advice
from augment.parse import Parse, Word
from augment.shards import batches

UNUSED_PIPES = ("ner", "lemmatizer", "attribute_ruler", "senter")
BATCH_SIZE = 64


class SpacyTagger:
    def __init__(self, model: str) -> None:
        folder = locate_spacy_model(model)
        what, remedy = f"the spaCy model {model}", repair_advice(model, folder)
        self.nlp = attempt(lambda: _load(folder), what=what, remedy=remedy, downloads=False)
        if not {"tagger", "parser"} <= set(self.nlp.pipe_names):
            raise ModelError(f"the spaCy model {model} needs a tagger and a parser")
        self._thread_pools = ThreadpoolController()

    def parse(self, texts: Iterable[str]) -> Iterator[Parse]:
        return self.parse_tokens((text, self.tokenize(text)) for text in texts)

    def tokenize(self, text: str) -> list[Span]:
        """spaCy's tokens, less its tokens of white space, which mislead the parser."""
        doc = self.nlp.make_doc(text)
        return [Span(token.idx, token.idx + len(token)) for token in doc if not token.is_space]

    def parse_tokens(self, texts: Iterable[tuple[str, Sequence[Span]]]) -> Iterator[Parse]:
        for batch in batches(texts, BATCH_SIZE):
            docs = (self._doc(text, spans) for text, spans in batch)
            # More threads are no faster on such small products, and spin while they wait.
            with self._thread_pools.limit(limits=1, user_api="blas"):
                parsed = list(self.nlp.pipe(docs, batch_size=BATCH_SIZE))
            for doc, (text, spans) in zip(parsed, batch, strict=True):
                words = (
                    Word(span.start, span.end, token.tag_, token.dep_, token.head.i)
                    for span, token in zip(spans, doc, strict=True)
                )
                yield Parse(text, words)

    def _doc(self, text: str, spans: Sequence[Span]) -> Doc:
        words = [span.of(text) for span in spans]
        spaces = [text[span.end : span.end + 1].isspace() for span in spans]
        return Doc(self.nlp.vocab, words=words, spaces=spaces)


def _load(folder: Path) -> Language:
    # The strings take half the time, and only spell out hashes, of which we read just the labels.
    # NumPy multiplies up to three times as fast as the BLIS that spaCy would use.
    with use_ops("numpy", use_blis=False):
        nlp = spacy.load(folder, exclude=[*UNUSED_PIPES, "strings"])
    for labels in nlp.pipe_labels.values():
        for label in labels:
            nlp.vocab.strings.add(label)
    # spaCy would go on without these files, and tag worse.
    has_vectors = spacy.util.get_model_meta(folder).get("vectors", {}).get("vectors")
    for name in ("lookups.bin", "vectors", "key2row") if has_vectors else ("lookups.bin",):
        if not (folder / "vocab" / name).is_file():
            raise FileNotFoundError(f"vocab/{name} is missing")
    return nlp
