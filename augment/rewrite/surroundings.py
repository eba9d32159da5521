"""The words around a span of plain text, for decisions that are made with no parse."""

import re
from dataclasses import dataclass

from augment.edits import Span

REACH = 150
SENTENCE_END = re.compile(r"[.!?…:;\n|]|--|—|\s[-–*]\s|https?://")
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
MINOR_WORDS = frozenset(
    "a an and as at but by for from in into n nor of off on or out over s t the to up "
    "vs with".split()
)


@dataclass(frozen=True, slots=True)
class Surroundings:
    before: str
    word: str
    after: str

    @classmethod
    def of(cls, text: str, span: Span) -> "Surroundings":
        before = text[max(0, span.start - REACH) : span.start]
        return cls(before, span.of(text), text[span.end : span.end + REACH])

    @property
    def sentence_before(self) -> str:
        return SENTENCE_END.split(self.before)[-1]

    @property
    def sentence_after(self) -> str:
        return SENTENCE_END.split(self.after, maxsplit=1)[0]

    @property
    def previous(self) -> str:
        """The word before, if only a space comes between."""
        last = self.before.split()[-1:] if self.before.endswith(" ") else []
        return "".join(WORD.findall(last[0])[-1:]) if last and last[0][-1].isalpha() else ""

    @property
    def next(self) -> str:
        """The word after, if only a space comes between."""
        word = WORD.match(self.after, 1) if self.after.startswith(" ") else None
        return word[0] if word else ""

    @property
    def mid_sentence(self) -> bool:
        return bool(re.search(r"[^\W_](?:[,&)]|,[\"”’'])? (?:& )?$", self.before[-8:]))

    @property
    def in_headline(self) -> bool:
        return is_title_case(self.sentence_before + self.word + self.sentence_after, least_words=3)


def is_title_case(phrase: str, *, least_words: int) -> bool:
    words = WORD.findall(re.sub(r"[@#]\w+", "", phrase))
    return len(words) >= least_words and all(w[0].isupper() or w in MINOR_WORDS for w in words)
