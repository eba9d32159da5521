"""A phenomenon's templates, read from YAML and checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from augment.datasets.nli.template_file import (
    Grade,
    HypothesisEntry,
    PhenomenonFile,
    TemplateEntry,
)
from augment.datasets.set_aside import SetAside
from augment.datasets.slots import Role, SlotError, SlotTemplate
from augment.errors import InputError
from augment.recipe import load_recipe

QUANTITY = "quantity"
# Under these words, "more than 140" no longer entails "more than 136".
NEGATION = re.compile(
    r"n['’]t\b|\b(?:no|not|never|none|nobody|nothing|nowhere|neither|nor|cannot|without|hardly"
    r"|scarcely|barely|rarely|seldom|(?<!a )few|only|at most|if|unless|unable|unlikely|impossible"
    r"|(?:refus|declin)(?:e[sd]?|ing) to|fail(?:s|ed|ing)? to|forg[eo]t(?:s|ten)? to"
    r"|den(?:y|ies|ied)|doubt(?:s|ed)?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Hypothesis:
    name: str
    text: str
    label: str


@dataclass(frozen=True, slots=True)
class Template:
    id: str
    grade: Grade | None
    premise: str
    hypotheses: tuple[Hypothesis, ...]
    """None in a numerical template, whose hypotheses and labels are computed."""
    slots: Mapping[str, tuple[str, ...]]
    other_verb: Mapping[str, str]

    @property
    def is_numerical(self) -> bool:
        return not self.hypotheses

    def with_other_verb(self) -> "Template":
        def swap(text: str) -> str:
            return _word(*self.other_verb).sub(lambda verb: self.other_verb[verb[0]], text)

        hypotheses = tuple(replace(each, text=swap(each.text)) for each in self.hypotheses)
        return replace(self, premise=swap(self.premise), hypotheses=hypotheses)


@dataclass(frozen=True, slots=True)
class Phenomenon:
    path: Path
    name: str
    inference: str
    templates: tuple[Template, ...]
    left_out: tuple[SetAside, ...] = ()

    def error(self, template: str, cause: str) -> InputError:
        return InputError(self.path, cause, f"template {template}")


def read_phenomenon(path: Path) -> Phenomenon:
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(path, "NLI templates are written in YAML, in a file named .yaml")
    file = load_recipe(path, PhenomenonFile)
    phenomenon = Phenomenon(path, file.name, file.inference or file.name, ())
    templates: list[Template] = []
    left_out: list[SetAside] = []
    seen: dict[str, str] = {}
    for entry in file.templates:
        try:
            template = _template(entry, file)
            if file.affirmative or template.is_numerical:
                template = _affirmative(template, file.name, left_out)
        except SlotError as error:
            raise phenomenon.error(entry.id, str(error)) from error
        for what, key in (("id", entry.id.lower()), ("premise", entry.premise)):
            if key in seen:
                raise phenomenon.error(entry.id, f"has the same {what} as template {seen[key]}")
            seen[key] = entry.id
        templates.append(template)
    trained_verbs = {verb for template in templates for verb in template.other_verb}
    for template in templates:
        if verbs := sorted(trained_verbs.intersection(template.other_verb.values())):
            raise phenomenon.error(template.id, f"the other verb {verbs[0]!r} is also in Lex1")
    return replace(phenomenon, templates=tuple(templates), left_out=tuple(left_out))


def _template(entry: TemplateEntry, file: PhenomenonFile) -> Template:
    known = [*dict.fromkeys([*entry.slots, *file.fillers, QUANTITY])]
    premise = SlotTemplate(entry.premise, known)
    listed = entry.hypotheses or file.hypotheses
    quantities = [part.role for part in premise.parts if part.slot == QUANTITY]
    if quantities and listed:
        raise SlotError("labels for {quantity} are computed, so list no hypotheses with it")
    if not listed and quantities != [Role.FILLER]:
        raise SlotError("give hypotheses, or put {quantity} once in the premise")
    hypotheses = tuple(_hypothesis(each, n, entry.premise) for n, each in enumerate(listed))
    if len({each.text for each in hypotheses}) < len(hypotheses):
        raise SlotError("two hypotheses are the same")
    names = [name for name in premise.slots if name != QUANTITY]
    for hypothesis in hypotheses:
        names += SlotTemplate(hypothesis.text, [n for n in known if n != QUANTITY]).slots
    if unused := [name for name in entry.slots if name not in names]:
        raise SlotError(f"the slot {{{unused[0]}}} has fillers, but is not used")
    for verb in entry.other_verb:
        if not _word(verb).search(entry.premise):
            raise SlotError(f"other_verb replaces {verb!r}, which is not in the premise")
    slots = {name: _fillers(name, entry, file) for name in names}
    return Template(entry.id, entry.grade, entry.premise, hypotheses, slots, entry.other_verb)


def _hypothesis(entry: HypothesisEntry, number: int, premise: str) -> Hypothesis:
    text = entry.text or premise
    if entry.replace is not None:
        if premise.count(entry.replace) != 1:
            raise SlotError(f"the premise must hold {entry.replace!r} once, to replace it")
        before, after = premise.split(entry.replace)
        text = (before + entry.replacement if entry.replacement else before.rstrip()) + after
    return Hypothesis(entry.name or f"hypothesis {number}", " ".join(text.split()), entry.label)


def _fillers(slot: str, entry: TemplateEntry, file: PhenomenonFile) -> tuple[str, ...]:
    given = entry.slots.get(slot, slot)
    if isinstance(given, str):
        if given not in file.fillers:
            raise SlotError(f"no list of fillers is called {given!r}; write one filler as [text]")
        given = file.fillers[given]
    return tuple(dict.fromkeys(given))


def _affirmative(template: Template, part: str, left_out: list[SetAside]) -> Template:
    """The template less its negative fillers, which are added to `left_out`."""
    if word := NEGATION.search(re.sub(r"\{[^{}:]*:?", " ", template.premise)):
        raise SlotError(f"{word[0]!r} in the premise may reverse the labels; reword it")
    slots = {}
    for slot, fillers in template.slots.items():
        negative = [filler for filler in fillers if NEGATION.search(filler)]
        left_out += (
            SetAside(part, template.id, f, "filler may reverse the label") for f in negative
        )
        slots[slot] = tuple(filler for filler in fillers if not NEGATION.search(filler))
        if not slots[slot]:
            raise SlotError(f"every filler of {{{slot}}} is negative, and may reverse the labels")
    return replace(template, slots=slots)


def _word(*words: str) -> re.Pattern[str]:
    """Any of these words, except as the name of a slot."""
    return re.compile(rf"(?<![{{\w])(?:{'|'.join(map(re.escape, words))})\b")
