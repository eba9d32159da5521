"""The splits that test generalisation: across grades, templates, fillers, verbs and numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from augment.datasets.nli.grades import GRADES
from augment.datasets.nli.recipe import NumberRange, TemplateOptions
from augment.datasets.nli.templates import Phenomenon, Template
from augment.datasets.set_aside import SetAside

LEX1_SHARE = 4 / 7


@dataclass(frozen=True, slots=True)
class Split:
    experiment: str
    name: str
    role: str
    """DNC's name for it: train or test."""
    templates: tuple[Template, ...]
    numbers: range


@dataclass(frozen=True, slots=True)
class Lexicons:
    lex1: Mapping[str, Template]
    lex2: Mapping[str, Template]
    left_out: tuple[SetAside, ...]


def divide_fillers(phenomenon: Phenomenon) -> Lexicons:
    """Of each slot's fillers, the first four sevenths are Lex1 and the rest are Lex2.

    A slot with one filler is fixed text. A filler that is in Lex1 anywhere leaves Lex2 everywhere,
    and a template that is then left with an empty slot is not in Lex2.
    """
    name, templates = phenomenon.name, phenomenon.templates
    lex1 = {
        template.id: replace(
            template, slots={s: f[: round(len(f) * LEX1_SHARE)] for s, f in template.slots.items()}
        )
        for template in templates
    }
    trained = {f.lower() for t in templates for s in _varied(t) for f in lex1[t.id].slots[s]}
    lex2, left_out = {}, list[SetAside]()
    for template in templates:
        rest = {s: template.slots[s][len(lex1[template.id].slots[s]) :] for s in _varied(template)}
        shared = [f for fillers in rest.values() for f in fillers if f.lower() in trained]
        left_out += (SetAside(name, template.id, f, "Lex2 filler is also in Lex1") for f in shared)
        slots = {s: tuple(f for f in rest[s] if f.lower() not in trained) for s in rest}
        if slots and all(slots.values()):
            lex2[template.id] = replace(template, slots={**template.slots, **slots})
    return Lexicons(lex1, lex2, tuple(left_out))


def plan_splits(phenomenon: Phenomenon, options: TemplateOptions, seed: int) -> list[Split]:
    """Every split that the graded templates allow."""
    lexicons = divide_fillers(phenomenon)
    by_grade = {
        grade: templates
        for grade in GRADES
        if (templates := tuple(t for t in phenomenon.templates if t.grade == grade))
    }
    numbers = options.ranges[0].numbers
    splits = [
        Split(f"{phenomenon.name}_grades", grade, "test" if n else "train", templates, numbers)
        for n, (grade, templates) in enumerate(by_grade.items())
    ]
    for grade, templates in by_grade.items():
        random = Random(f"{seed} {phenomenon.name} {grade}")
        tests = [lexicons.lex2[t.id] for t in templates if t.id in lexicons.lex2]
        lex1, lex2 = tuple(lexicons.lex1[t.id] for t in tests), tuple(tests)
        experiments = {
            "templates": _across_templates(templates, options.test_share, random, numbers),
            "lexical": _across_fillers(lex1, lex2, numbers),
            "ranges": _across_ranges(lex1, lex2, options.ranges),
        }
        for kind, parts in experiments.items():
            name = f"{phenomenon.name}_{kind}_{grade}"
            splits += (replace(part, experiment=name) for part in parts if part.templates)
    return splits


def _varied(template: Template) -> list[str]:
    return [slot for slot, fillers in template.slots.items() if len(fillers) > 1]


def _across_templates(
    templates: Sequence[Template], test_share: float, random: Random, numbers: range
) -> Iterator[Split]:
    if len(templates) > 1:
        size = min(max(1, round(len(templates) * test_share)), len(templates) - 1)
        held_out = set(random.sample(sorted(template.id for template in templates), size))
        for role in ("train", "test"):
            chosen = tuple(t for t in templates if (t.id in held_out) == (role == "test"))
            yield Split("", role, role, chosen, numbers)


def _across_fillers(
    lex1: tuple[Template, ...], lex2: tuple[Template, ...], numbers: range
) -> Iterator[Split]:
    lex2b = tuple(template.with_other_verb() for template in lex2 if template.other_verb)
    yield Split("", "train_lex1", "train", lex1, numbers)
    yield Split("", "test_lex2", "test", lex2, numbers)
    yield Split("", "test_lex2b", "test", lex2b, numbers)


def _across_ranges(
    lex1: Sequence[Template], lex2: Sequence[Template], ranges: Sequence[NumberRange]
) -> Iterator[Split]:
    for role, templates in (("train", lex1), ("test", lex2)):
        numerical = tuple(template for template in templates if template.is_numerical)
        for each in ranges:
            if each.train or role == "test":
                yield Split("", f"{role}_{each.low}_{each.high}", role, numerical, each.numbers)
