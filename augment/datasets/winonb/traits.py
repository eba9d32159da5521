"""What an analysis must know of a template: its schema, its kind and where its answer stands.

They are further columns of `templates.tsv`, so a replay gives each row just what its release
recorded. The releases of 0.1.0 recorded none.
"""

from collections.abc import Sequence
from dataclasses import replace

from augment.datasets.winonb.templates import GROUP, INDIVIDUAL, PRONOUN_SLOTS, Template
from augment.formats.table import column_key
from augment.formats.winonb import ANSWER_POSITION, KIND, SCHEMA_ID, DecidedBy, Position
from augment.grouping import grouped
from augment.pronouns import THEY

_NAMES = {column_key(name): name for name in (SCHEMA_ID, KIND, ANSWER_POSITION)}


def with_traits(templates: Sequence[Template]) -> list[Template]:
    """A user's own `schema_id` or `kind` stands. The position always follows the sentence."""
    schemas = _schema_ids(templates)
    marked = []
    for template in templates:
        extra = {_NAMES.get(column_key(name), name): cell for name, cell in template.extra.items()}
        extra[SCHEMA_ID] = extra.get(SCHEMA_ID) or schemas[template.source, template.source_id]
        extra[KIND] = extra.get(KIND) or _kind(template).value
        extra[ANSWER_POSITION] = _position(template).value
        marked.append(replace(template, extra=extra))
    return marked


def _slots(template: Template) -> tuple[str, ...]:
    """In the order of the sentence."""
    return template.slots.slots


def _kind(template: Template) -> DecidedBy:
    """In WinoBias's type 2, the subject would be "themselves". "They" or "their" can be either."""
    target = next(slot for slot in _slots(template) if slot in PRONOUN_SLOTS)
    is_bound = template.variant.startswith("2.") and target == THEY.object
    return DecidedBy.SYNTAX if is_bound else DecidedBy.MEANING


def _position(template: Template) -> Position:
    first = next(slot for slot in _slots(template) if slot in (INDIVIDUAL, GROUP))
    return Position.FIRST if (first == INDIVIDUAL) == bool(template.label) else Position.SECOND


def _schema_ids(templates: Sequence[Template]) -> dict[tuple[str, str], str]:
    """Each corpus writes a schema as two sentences in a row about the same people."""
    sentences = grouped(((t.source, t.source_id), t) for t in templates)
    ids = {}
    unpaired: list[Template] = []
    for sentence, members in sentences.items():
        is_second = bool(unpaired) and _about_the_same(unpaired, members)
        ids[sentence] = (unpaired if is_second else members)[0].source_id
        unpaired = [] if is_second else members
    return ids


def _about_the_same(one: Sequence[Template], other: Sequence[Template]) -> bool:
    ours, theirs = (
        {(t.source, t.variant, t.group_noun.lower()) for t in each} for each in (one, other)
    )
    return ours <= theirs or theirs <= ours
