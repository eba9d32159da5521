"""Filling templates with names and pronouns. No model is involved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from augment.datasets.slots import Filled
from augment.datasets.winonb.recipe import GENERIC, WinoNBRecipe, check_association, check_name
from augment.datasets.winonb.templates import AGAIN, GROUP, INDIVIDUAL, PRONOUN_SLOTS, Template
from augment.edits import Edit, Span, apply_edits
from augment.formats.gap import Mention
from augment.formats.table import read_table
from augment.formats.winonb import WinoNBRow, format_sentid
from augment.pronouns import HE, SHE, THEY, PronounSet


@dataclass(frozen=True, slots=True)
class Individual:
    name: str
    association: str


def list_individuals(recipe: WinoNBRecipe) -> list[Individual]:
    """The generic someone, then the recipe's names."""
    named = [Individual(name, kind) for kind, names in recipe.names.items() for name in names]
    named = _read_names(recipe.names_file) if recipe.names_file else named
    return [Individual(GENERIC, GENERIC), *named]


def fill_rows(
    template: Template, individuals: Sequence[Individual], sets: Sequence[PronounSet]
) -> Iterator[WinoNBRow]:
    """A row for each individual: in each set if the pronoun is theirs, or else in they."""
    for pronouns in sets if template.label else (THEY,):
        sentences = _Sentences(template.fill(GENERIC, pronouns))
        for individual in individuals:
            name, association = individual.name, individual.association
            text, pronoun, singular, plural = sentences.about(name)
            sentid = format_sentid(
                template.group_noun, name, template.label, template.variant, association
            )
            yield WinoNBRow(
                id=f"{template.id}.{name}.{pronouns.subject}",
                template_id=template.id,
                source=template.source,
                source_id=template.source_id,
                text=text,
                pronoun=pronoun,
                singular=singular,
                plural=plural,
                label=template.label,
                association=association,
                sentid=sentid,
                extra=template.extra,
            )


def control_rows(template: Template, individuals: Sequence[Individual]) -> Iterator[WinoNBRow]:
    """The singular sentences with he and with she."""
    return fill_rows(template, individuals, (HE, SHE)) if template.label else iter(())


class _Sentences:
    """A "someone" sentence with names put in, which is much quicker than a whole fill for each."""

    def __init__(self, filled: Filled) -> None:
        self._text = filled.text
        self._places = [span for slot, span in filled.spans if slot in (INDIVIDUAL, AGAIN)]
        target = next(span for slot, span in filled.spans if slot in PRONOUN_SLOTS)
        self._spans = target, filled.span(INDIVIDUAL), filled.span(GROUP)
        self._moved: dict[tuple[int, ...], list[Span]] = {}

    def about(self, name: str) -> tuple[str, Mention, Mention, Mention]:
        """The text, and its pronoun, individual and group."""
        capital = name[0].upper() + name[1:]
        edits = [
            Edit(at.start, at.end, capital if self._text[at.start].isupper() else name, "name")
            for at in self._places
            if name != GENERIC
        ]
        named = apply_edits(self._text, edits)
        lengths = tuple(len(edit.replacement) for edit in edits)
        if lengths not in self._moved:
            self._moved[lengths] = list(map(named.move, self._spans))
        pronoun, one, group = (Mention(s.of(named.text), s.start) for s in self._moved[lengths])
        return named.text, pronoun, one, group


def _read_names(path: Path) -> list[Individual]:
    individuals = []
    lines: dict[str, int] = {}
    for record in read_table(path, ("association", "name")):
        try:
            name = check_name(record.filled("name"))
            individuals.append(Individual(name, check_association(record.filled("association"))))
        except ValueError as error:
            raise record.error(str(error)) from None
        if name.casefold() in lines:
            raise record.error(f"{name} is also on line {lines[name.casefold()]}")
        lines[name.casefold()] = record.line
    return individuals
