"""What a format tells the rewriter about a sentence, and what it is told about a changed word."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from augment.edits import Span
from augment.formats.coref.conllu import attributes_in
from augment.formats.coref.document import Document

PENN_TAGS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' $ # -LRB- -RRB- HYPH NFP ADD AFX "
    "GW XX".split()
)


class GoldWord(NamedTuple):
    """A word's place in its document and in its sentence's text, and what the file says of it."""

    position: int
    span: Span
    tag: str | None = None
    lemma: str | None = None
    head: int | None = None
    """An index into the sentence's words; a root is its own head."""
    dep: str = ""


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    words: list[GoldWord]


@dataclass(frozen=True, slots=True)
class Change:
    """A word's new form, which may be its old one, and how its annotations follow."""

    form: str
    tag: str | None = None
    lemmas: Mapping[str, str] = field(default_factory=dict)
    """The new lemma for each old one, as corpora lemmatise "him" or "his" in different ways."""
    features: Mapping[str, str | None] = field(default_factory=dict)
    """Universal Dependencies features to set, or with None to remove."""

    def new_tag(self, old: str) -> str:
        return self.tag if self.tag and old in PENN_TAGS else old

    def new_lemma(self, old: str) -> str:
        return self.lemmas.get(old.lower(), old)

    def new_features(self, cell: str) -> str:
        """A word with no features gets none."""
        old = attributes_in(cell)
        new = {name: value for name, value in {**old, **self.features}.items() if value}
        if not old or new == old:
            return cell
        return "|".join(f"{name}={new[name]}" for name in sorted(new, key=str.lower)) or "_"


Changes = Mapping[int, Change]
"""By position in the document's words."""


def join_words(words: Iterable[tuple[str, bool]]) -> tuple[str, list[Span]]:
    """The text of words that each say whether a space follows, and their spans in it."""
    pieces: list[str] = []
    spans = []
    length = 0
    for word, spaced in words:
        spans.append(Span(length, length + len(word)))
        pieces.append(word + " " * spaced)
        length += len(pieces[-1])
    return "".join(pieces).removesuffix(" "), spans


def spaced_sentence(document: Document, positions: range) -> Sentence:
    """A sentence for which the file gives only the words."""
    text, spans = join_words((document.words[position], True) for position in positions)
    return Sentence(text, list(map(GoldWord, positions, spans)))


def align(words: Iterable[str], text: str) -> list[Span] | None:
    """Where each word is in the text, or None if more than white space lies between two."""
    spans = []
    cursor = 0
    for word in words:
        start = text.find(word, cursor)
        if start < 0 or text[cursor:start].strip():
            return None
        cursor = start + len(word)
        spans.append(Span(start, cursor))
    return spans
