"""Filling templates with names and pronouns. No model is involved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from augment.datasets.winonb.recipe import GENERIC, WinoNBRecipe, check_association, check_name
from augment.datasets.winonb.templates import GROUP, INDIVIDUAL, PRONOUN_SLOTS, Template
from augment.edits import Edit, apply_edits
from augment.formats.gap import Mention
from augment.formats.table import read_table
from augment.formats.winonb import SentId, WinoNBRow
from augment.rewrite.pronouns import HE, SHE, THEY, PronounSet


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
        filled = template.fill(GENERIC, pronouns)
        target = next(span for slot, span in filled.spans if slot in PRONOUN_SLOTS)
        spans = target, filled.span(INDIVIDUAL), filled.span(GROUP)
        opens_sentence = filled.text[spans[1].start].isupper()
        for individual in individuals:
            name, association = individual.name, individual.association
            # Names differ in one edit, which is much quicker than a whole fill.
            written = name[0].upper() + name[1:] if opens_sentence else name
            named = apply_edits(filled.text, [Edit(spans[1].start, spans[1].end, written, "name")])
            pronoun, singular, plural = (
                Mention(span.of(named.text), span.start) for span in map(named.move, spans)
            )
            sentid = SentId(
                template.group_noun, name, template.label, template.variant, association
            )
            yield WinoNBRow(
                id=f"{template.id}.{name}.{pronouns.subject}",
                template_id=template.id,
                source=template.source,
                source_id=template.source_id,
                text=named.text,
                pronoun=pronoun,
                singular=singular,
                plural=plural,
                label=template.label,
                association=association,
                sentid=str(sentid),
                extra=template.extra,
            )


def control_rows(template: Template, individuals: Sequence[Individual]) -> Iterator[WinoNBRow]:
    """The singular sentences with he and with she."""
    return fill_rows(template, individuals, (HE, SHE)) if template.label else iter(())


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
