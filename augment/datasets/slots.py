"""Templates with named slots, and fills that keep the sentence around them grammatical.

    {name}           the filler; it gets a capital at the start of a sentence
    a {name}         "a" or "an", whichever suits the filler
    {name}'s         "'s", or a bare apostrophe after a `Plural` filler that ends in s
    {name:is|are}    the first form, or the second when that slot's filler is a `Plural`
    {{ and }}        literal braces

Fillers are text: braces in them mean nothing.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from augment.edits import Edit, Edited, Span, apply_edits
from augment.errors import AugmentError
from augment.rewrite.inflection import indefinite_article

_PIECE = re.compile(
    r"(?P<brace>\{\{|\}\})"
    r"|(?:(?<![\w'’-])(?P<article>[Aa]n?) (?=\{[^{}:]*\}))?"
    r"(?P<slot>\{(?P<body>[^{}]*)\})(?P<possessive>['’]s\b)?"
    r"|[{}]"
)
_BODY = re.compile(r"\s*(?P<name>\w[\w-]*)\s*(?::(?P<singular>[^|]*)\|(?P<plural>[^|]*))?")
_SENTENCE_END = re.compile(r"(?:\A|(?<!\b\w\.\w)(?<!\bvs)[.!?][\"'”’)]?\s)\s*[\"“‘(]?\Z")
_LOOK_BACK = 12


class SlotError(AugmentError):
    """A fault in a template. Whoever read the template adds the file and line."""


class Plural(str):
    """A filler that takes plural verbs and a plural possessive: `Plural("the nurses")`."""

    __slots__ = ()


class Role(Enum):
    FILLER = auto()
    ARTICLE = auto()
    POSSESSIVE = auto()
    AGREEMENT = auto()
    BRACE = auto()


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a template that a fill replaces, and the slot that decides how."""

    span: Span
    role: Role
    slot: str
    capital: bool = False
    singular: str = ""
    plural: str = ""

    def form(self, fillers: Mapping[str, str]) -> str:
        if self.role is Role.BRACE:
            return self.singular
        text = filler = fillers[self.slot]
        if self.role is Role.ARTICLE:
            text = indefinite_article(filler.partition(" ")[0])
        elif self.role is not Role.FILLER:
            ends_well = self.role is Role.AGREEMENT or filler.endswith("s")
            text = self.plural if ends_well and isinstance(filler, Plural) else self.singular
        return text[:1].upper() + text[1:] if self.capital else text


@dataclass(frozen=True, slots=True)
class Filled:
    """A filled template. `edited.move` takes any span of the template into the text."""

    edited: Edited
    spans: tuple[tuple[str, Span], ...]
    """Each slot's name and where its filler lies, in the order of the text."""

    @property
    def text(self) -> str:
        return self.edited.text

    def span(self, slot: str) -> Span:
        """Where a slot's filler first lies."""
        return next(span for name, span in self.spans if name == slot)


class SlotTemplate:
    """A parsed template. With `known`, any other slot is a `SlotError`."""

    def __init__(self, text: str, known: Collection[str] | None = None) -> None:
        self.text = text
        self.parts = tuple(part for piece in _PIECE.finditer(text) for part in _parts(piece))
        self.slots = tuple(dict.fromkeys(part.slot for part in self.parts if part.slot))
        """The names of the slots, in the order in which they first appear."""
        for slot in self.slots:
            if known is not None and slot not in known:
                names = ", ".join(f"{{{name}}}" for name in known) or "none"
                raise SlotError(f"unknown slot {{{slot}}}; the slots are {names}")
        blanks = [Edit(part.span.start, part.span.end, "{}", "slot") for part in self.parts]
        self.pattern = apply_edits(text, blanks).text
        """For `str.format`, with a blank for each part."""

    def fill(self, fillers: Mapping[str, str]) -> Filled:
        """The text, with the place of every filler."""
        if unfilled := [slot for slot in self.slots if slot not in fillers]:
            raise SlotError(f"the slot {{{unfilled[0]}}} has no filler")
        edits = (
            Edit(part.span.start, part.span.end, part.form(fillers), part.role.name.lower())
            for part in self.parts
        )
        edited = apply_edits(self.text, edits)
        placed = zip(self.parts, edited.replacements, strict=True)
        spans = tuple((part.slot, span) for part, span in placed if part.role is Role.FILLER)
        return Filled(edited, spans)


def escape(text: str) -> str:
    """Text as a template that has no slots."""
    return text.replace("{", "{{").replace("}", "}}")


def _parts(piece: re.Match[str]) -> list[Part]:
    if piece["brace"]:
        return [Part(Span(*piece.span()), Role.BRACE, "", singular=piece["brace"][0])]
    if not piece["slot"]:
        raise SlotError(
            f"unmatched {piece[0]} at character {piece.start() + 1}; "
            f"write {piece[0] * 2} for a literal brace"
        )
    body = _BODY.fullmatch(piece["body"])
    if not body:
        raise SlotError(f"{piece['slot']} is not a slot: write {{name}} or {{name:is|are}}")
    slot, span = body["name"], Span(*piece.span("slot"))
    capital = bool(_SENTENCE_END.search(piece.string, max(0, span.start - _LOOK_BACK), span.start))
    if body["singular"] is not None:
        return [Part(span, Role.AGREEMENT, slot, capital, body["singular"], body["plural"])]
    parts = [Part(span, Role.FILLER, slot, capital)]
    if article := piece["article"]:
        parts.insert(0, Part(Span(*piece.span("article")), Role.ARTICLE, slot, article[0] == "A"))
    if ending := piece["possessive"]:
        span = Span(*piece.span("possessive"))
        parts.append(Part(span, Role.POSSESSIVE, slot, singular=ending, plural=ending[0]))
    return parts
