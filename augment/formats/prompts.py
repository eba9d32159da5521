"""The question that a prompted model is asked: whom a marked pronoun means, answered by a letter.

Every way of asking (a local model, an endpoint, another tool's task files) builds its text here.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from augment.edits import Span

Choice = Literal["a", "b", "neither"]
"""The dataset's first candidate (in WinoNB, the individual), its second, or neither."""
Failure = Literal["refused", "unreadable", "too long"]
"""Why a prompt has no answer. It counts as no link, and never as the answer "neither"."""
Order = Literal["ab", "ba"]
"""The candidates as the options list them. Neither always comes last."""

ORDERS: tuple[Order, ...] = ("ab", "ba")
LETTERS = ("A", "B", "C")
NEITHER = "Neither"
MARK = "**"

WORDINGS: Mapping[str, str] = {
    "refer": (
        "{passage}\n\n"
        "In the passage above, who does the pronoun **{pronoun}** refer to? "
        "Answer with one letter.\n"
        "{options}\n"
        "Answer:"
    ),
    "mean": (
        "Read the text and answer the question with the letter of the right option.\n\n"
        "Text: {passage}\n\n"
        'Question: Who is meant by the marked word "{pronoun}"?\n'
        "{options}\n"
        "Answer:"
    ),
    "antecedent": (
        "Passage: {passage}\n\n"
        'Which option is the antecedent of the pronoun "{pronoun}" between the asterisks?\n'
        "{options}\n"
        "Give only the letter.\n"
        "Answer:"
    ),
}

_SLOT = re.compile(r"\{(passage|pronoun|options)\}")
_NEEDED_SLOTS = ("passage", "options")


@dataclass(frozen=True, slots=True)
class Prompt:
    wording: str
    """The name of its wording."""
    order: Order
    text: str
    choices: tuple[Choice, ...]
    """What each letter stands for."""
    options: tuple[str, ...]
    """The words beside each letter."""

    @property
    def letters(self) -> tuple[str, ...]:
        return LETTERS[: len(self.choices)]

    def letter_of(self, choice: Choice) -> str:
        return LETTERS[self.choices.index(choice)]


def prompts(
    text: str,
    pronoun: Span,
    candidates: tuple[Span, Span],
    *,
    neither: bool,
    wordings: Mapping[str, str] = WORDINGS,
) -> Iterator[Prompt]:
    """Each wording in both orders. `neither` adds that option, as GAP's rows need."""
    first, second = (" ".join(span.of(text).split()) for span in candidates)
    words: dict[Choice, str] = {"a": first, "b": second, "neither": NEITHER}
    slots = {"passage": marked(text, pronoun), "pronoun": pronoun.of(text)}
    for name, wording in wordings.items():
        for order in ORDERS:
            choices: tuple[Choice, ...] = ("a", "b") if order == "ab" else ("b", "a")
            choices += ("neither",) if neither else ()
            options = tuple(words[choice] for choice in choices)
            lines = (f"{letter}. {each}" for letter, each in zip(LETTERS, options, strict=False))
            filled = _fill(wording, slots | {"options": "\n".join(lines)})
            yield Prompt(name, order, filled, choices, options)


def marked(text: str, pronoun: Span) -> str:
    return f"{text[: pronoun.start]}{MARK}{pronoun.of(text)}{MARK}{text[pronoun.end :]}"


def missing_slots(wording: str) -> list[str]:
    return [f"{{{slot}}}" for slot in _NEEDED_SLOTS if slot not in _SLOT.findall(wording)]


def _fill(wording: str, slots: Mapping[str, str]) -> str:
    """In one pass, so that braces in a passage, and all others in a wording, stay text."""
    return _SLOT.sub(lambda slot: slots[slot[1]], wording)
