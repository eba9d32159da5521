"""The grade of a template: how many finite clauses with a subject of their own its premise has.

One is simple, two are medium, and three or more are complex.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import median_low

from augment.datasets.nli.template_file import Grade
from augment.datasets.nli.templates import QUANTITY, Phenomenon, Template
from augment.datasets.slots import Plural, SlotTemplate
from augment.parse import Parse
from augment.rewrite.clauses import SUBJECTS, finite_verb

GRADES: tuple[Grade, ...] = ("simple", "medium", "complex")
FILLS = 7

Parser = Callable[[Sequence[str]], Iterable[Parse]]


def count_clauses(parse: Parse) -> int:
    return sum(bool(token.dependents(*SUBJECTS) and finite_verb(token)) for token in parse.tokens)


def with_grades(phenomenon: Phenomenon, parse: Parser) -> Phenomenon:
    """The phenomenon with every template graded. A stated grade that is wrong is an error."""
    graded = []
    for template in phenomenon.templates:
        # The median of several fills, so that one bad parse decides nothing.
        clauses = median_low(map(count_clauses, parse(_premises(template))))
        grade = GRADES[min(max(clauses, 1), len(GRADES)) - 1]
        if template.grade not in (None, grade):
            cause = f"is marked {template.grade}, but {clauses} clause(s) make it {grade}"
            raise phenomenon.error(template.id, cause)
        graded.append(replace(template, grade=grade))
    return replace(phenomenon, templates=tuple(graded))


def _premises(template: Template) -> list[str]:
    premise = SlotTemplate(template.premise)
    slots = {**template.slots, QUANTITY: (Plural("40"), Plural("more than 40"))}
    return [
        premise.fill({slot: fillers[fill % len(fillers)] for slot, fillers in slots.items()}).text
        for fill in range(FILLS)
    ]
