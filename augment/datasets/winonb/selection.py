"""Which templates are kept. Every schema that gives none gets a reason."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from augment.datasets.set_aside import SetAside, UnfitError
from augment.datasets.winonb.derivation import agreement_slots, derive
from augment.datasets.winonb.puzzles import Puzzle, Reason
from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.sources import Sources, Unit
from augment.datasets.winonb.templates import Template
from augment.edits import Edit, apply_edits
from augment.errors import AugmentError
from augment.grouping import grouped, repeated
from augment.parse import Parse
from augment.pronouns import THEY, pronoun_set
from augment.versions import digest


@dataclass(frozen=True, slots=True)
class Selection:
    templates: list[Template]
    rejected: list[SetAside]


@dataclass(frozen=True, slots=True)
class _Outcome:
    """Templates that are kept together, and what to record of their schemas either way."""

    templates: list[Template]
    schemas: list[SetAside]


def texts_to_parse(sources: Sources, recipe: WinoNBRecipe) -> list[str]:
    texts = [puzzle.text for unit in sources.units for plan in unit.plans for puzzle, _ in plan]
    texts += (t.generic.text for t in sources.templates if _lacks_verb_forms(t, recipe))
    return list(dict.fromkeys(texts))


def select(sources: Sources, parses: Mapping[str, Parse], recipe: WinoNBRecipe) -> Selection:
    outcomes = [_settle(unit, parses, recipe) for unit in sources.units]
    outcomes += (_adopt(template, parses, recipe) for template in sources.templates)
    labels = grouped((t.generic.text, t.label) for outcome in outcomes for t in outcome.templates)

    kept: dict[str, Template] = {}
    rejected = list(sources.rejected)
    for outcome in outcomes:
        texts = [template.generic.text for template in outcome.templates]
        if any(len(set(labels[text])) > 1 for text in texts):
            rejected += (replace(s, reason=Reason.CONFLICT) for s in outcome.schemas)
        elif earlier := next((kept[text].source_id for text in texts if text in kept), None):
            rejected += (
                replace(s, reason=Reason.DUPLICATE, detail=earlier) for s in outcome.schemas
            )
        else:
            kept.update(zip(texts, outcome.templates, strict=True))
            used = {template.source_id for template in outcome.templates}
            rejected += (schema for schema in outcome.schemas if schema.id not in used)
    for first, second in repeated(kept.values(), lambda template: template.id):
        places = f"{first.source_id} and {second.source_id}"
        raise AugmentError(f"{places} have the same template_id, {second.id}")
    return Selection(list(kept.values()), sorted(rejected, key=_place))


def _settle(unit: Unit, parses: Mapping[str, Parse], recipe: WinoNBRecipe) -> _Outcome:
    faults: dict[Puzzle, UnfitError] = {}
    noun = min(recipe.group_nouns, key=lambda n: digest(recipe.seed, unit.puzzles[0].text, n))
    for plan in unit.plans:
        templates = []
        for puzzle, group in plan:
            try:
                templates.append(derive(puzzle, group, parses[puzzle.text], noun))
            except UnfitError as unfit:
                faults.setdefault(puzzle, unfit)
        if len(templates) == len(plan):
            twin = templates[0].source_id
            return _Outcome(templates, [p.rejected(Reason.TWIN, twin) for p in unit.puzzles])
    # A twin in the same words has the same fault. One of a pair may have none of its own.
    shared = next(iter(faults.values())) if unit.spare else UnfitError(Reason.PARTNER)
    reasons = ((puzzle, faults.get(puzzle, shared)) for puzzle in unit.puzzles)
    return _Outcome([], [puzzle.rejected(fault.reason, fault.detail) for puzzle, fault in reasons])


def _lacks_verb_forms(template: Template, recipe: WinoNBRecipe) -> bool:
    """Whether a user's "{they} like" must also serve a pronoun that says "likes"."""
    singular = recipe.controls or not all(pronoun_set(p).plural_verbs for p in recipe.pronouns)
    is_subject = THEY.subject in template.slots.slots
    has_forms = any(p.slot == THEY.subject and p.plural for p in template.slots.parts)
    return singular and template.label == 1 and is_subject and not has_forms


def _adopt(template: Template, parses: Mapping[str, Parse], recipe: WinoNBRecipe) -> _Outcome:
    """A user's template, with both forms of the pronoun's verbs where they are needed."""
    schema = SetAside(template.source, template.source_id, template.text, Reason.DUPLICATE)
    if not _lacks_verb_forms(template, recipe):
        return _Outcome([template], [schema])
    filled = template.generic.edited
    subjects = [span for slot, span in template.generic.spans if slot == THEY.subject]
    edits = [
        Edit(span.start, span.end, edit.span.of(template.text), "slot")
        for edit, span in zip(filled.edits, filled.replacements, strict=True)
    ]
    try:
        for token in parses[filled.text].tokens:
            if token.span in subjects:
                edits += agreement_slots(token)
    except UnfitError as unfit:
        return _Outcome([], [replace(schema, reason=unfit.reason, detail=unfit.detail)])
    return _Outcome([replace(template, text=apply_edits(filled.text, edits).text)], [schema])


def _place(rejection: SetAside) -> tuple[str, int, str]:
    file, _, number = rejection.id.rpartition(":")
    return file, len(number), number
