"""Seeded, balanced samples of a template's pairs, drawn without listing the product of slots."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from random import Random

from augment.datasets.nli.quantities import Cell, cells
from augment.datasets.nli.templates import QUANTITY, Template
from augment.datasets.slots import Part, Role, SlotTemplate
from augment.edits import Edit, apply_edits
from augment.grouping import grouped

BATCH = 1000
NUMBER_NAMES = {-1: "_low_", 0: "_num_", 1: "_high_"}


@dataclass(frozen=True, slots=True)
class Batch:
    """Pairs as columns, which is several times faster than an object for each."""

    premises: list[str]
    hypotheses: list[str]
    forms: dict[str, list[str]]
    """Each slot's filler in each pair, and each word that agrees with one."""


class PairKind:
    """One premise template with one hypothesis template: a block of the published format."""

    def __init__(self, template: Template, form: int | Cell, numbers: range) -> None:
        """`form` is the position of a listed hypothesis, or a cell of the numerical table."""
        self.template, self.numbers = template, numbers
        self.cell = form if isinstance(form, Cell) else None
        self.premise = self.hypothesis = SlotTemplate(template.premise)
        if isinstance(form, Cell):
            self.label = form.label
            self.name = f"{form.premise} p, {form.hypothesis} h, h {'<=>'[form.side + 1]} p"
        else:
            listed = template.hypotheses[form]
            self.hypothesis = SlotTemplate(listed.text)
            self.label, self.name = listed.label, listed.name
        used = dict.fromkeys((*self.premise.slots, *self.hypothesis.slots))
        self.slots = {slot: template.slots[slot] for slot in used if slot != QUANTITY}
        parts = (p for p in (*self.premise.parts, *self.hypothesis.parts) if p.slot in self.slots)
        self.parts = {_name(part): part for part in parts}
        self._premise_numbers = form.premise_numbers(numbers) if isinstance(form, Cell) else [0]
        self.size = prod(map(len, self.slots.values())) * len(self._premise_numbers)

    def published_templates(self) -> tuple[str, str]:
        """The premise and the hypothesis, with slots as the published format marks them."""
        quantities = ("", "")
        if cell := self.cell:
            quantities = (
                f"<{cell.premise.prefix}_num_>",
                f"<{cell.hypothesis.prefix}{NUMBER_NAMES[cell.side]}>",
            )
        return _published(self.premise, quantities[0]), _published(self.hypothesis, quantities[1])

    def forms_of(self, part: Part) -> list[str]:
        """What a part of a template becomes with each filler of its slot."""
        return [part.form({part.slot: filler}) for filler in self.slots[part.slot]]

    def sample(self, count: int, random: Random) -> Iterator[Batch]:
        """`count` different pairs: one from each of that many equal stretches of the product."""
        for start in range(0, count, BATCH):
            edges = [self.size * n // count for n in range(start, min(count, start + BATCH) + 1)]
            yield self._batch(list(map(random.randrange, edges, edges[1:])), random)

    def _batch(self, indices: list[int], random: Random) -> Batch:
        first: list[str] = []
        second: list[str] = []
        if cell := self.cell:
            options, base = self._premise_numbers, len(self._premise_numbers)
            numbers = [options[index % base] for index in indices]
            indices = [index // base for index in indices]
            others = {n: cell.hypothesis_numbers(n, self.numbers) for n in set(numbers)}
            before, after = cell.premise.prefix, cell.hypothesis.prefix
            first = [f"{before}{number}" for number in numbers]
            second = [f"{after}{random.choice(others[number])}" for number in numbers]
        choices = {}
        for slot, fillers in reversed(self.slots.items()):
            base = len(fillers)
            choices[slot] = [index % base for index in indices]
            indices = [index // base for index in indices]
        return Batch(
            self._fill(self.premise, choices, first, len(indices)),
            self._fill(self.hypothesis, choices, second, len(indices)),
            {name: self._column(part, choices, []) for name, part in self.parts.items()},
        )

    def _fill(
        self, text: SlotTemplate, choices: Mapping[str, list[int]], quantities: list[str], size: int
    ) -> list[str]:
        columns = [
            self._column(part, choices, quantities) if part.slot else [part.form({})] * size
            for part in text.parts
        ]
        return list(map(text.pattern.format, *columns)) if columns else [text.text] * size

    def _column(
        self, part: Part, choices: Mapping[str, list[int]], quantities: list[str]
    ) -> list[str]:
        if part.slot == QUANTITY:
            return list(map(str.capitalize, quantities)) if part.capital else quantities
        return list(map(self.forms_of(part).__getitem__, choices[part.slot]))


def pair_kinds(template: Template, numbers: range) -> list[PairKind]:
    forms = cells() if template.is_numerical else range(len(template.hypotheses))
    return [PairKind(template, form, numbers) for form in forms]


def balance(kinds: Sequence[PairKind], limit: int) -> list[int]:
    """How many pairs of each kind give every label the same number, and `limit` at most in all."""
    by_label = grouped((kind.label, position) for position, kind in enumerate(kinds))
    available = (sum(kinds[position].size for position in group) for group in by_label.values())
    each = min(limit // len(by_label), *available)
    counts = [0] * len(kinds)
    for group in by_label.values():
        left = each
        # The smallest first, so that the larger kinds make up for what they lack.
        for done, position in enumerate(sorted(group, key=lambda at: kinds[at].size)):
            counts[position] = min(kinds[position].size, left // (len(group) - done))
            left -= counts[position]
    return counts


def _name(part: Part) -> str:
    """A word that agrees with a filler is a slot of its own, so that plain substitution works."""
    if part.role is Role.FILLER:
        return part.slot
    return f"{part.slot} {part.singular or 'a'}"


def _published(text: SlotTemplate, quantity: str) -> str:
    def mark(part: Part) -> str:
        if part.slot == QUANTITY:
            return quantity
        return f"*{_name(part)}*" if part.slot else part.form({})

    edits = (Edit(part.span.start, part.span.end, mark(part), "slot") for part in text.parts)
    return apply_edits(text.text, edits).text
