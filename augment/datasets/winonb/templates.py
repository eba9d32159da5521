"""A WinoNB template, and `templates.tsv`."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from augment.datasets.slots import Filled, Plural, Role, SlotError, SlotTemplate
from augment.datasets.winonb.recipe import GENERIC
from augment.formats.schemas import LONGEST_SCHEMA, tidy
from augment.formats.table import Record, format_tsv, read_table
from augment.formats.winonb import FIELDS
from augment.grouping import repeated
from augment.pronouns import THEY, Case, PronounSet

INDIVIDUAL, AGAIN, GROUP = "individual", "again", "group"
GENERIC_AGAIN = "that person"
"""A later mention of "someone". A second "someone" would be someone else."""
PRONOUN_SLOTS = {THEY.form(case): case for case in Case if case is not Case.REFLEXIVE}
SLOTS = (INDIVIDUAL, AGAIN, GROUP, *PRONOUN_SLOTS)
REQUIRED = ("label", "group", "template")
OPTIONAL = ("template_id", "source", "source_id", "variant")
_DETERMINERS = re.compile(r"(?i)^(?:(?:all|the|these|those|some|several|any|my|our|your) )+")


@dataclass(frozen=True)
class Template:
    """Every pronoun slot refers to the labelled referent, and the first is the target."""

    text: str
    group: str
    """With its determiner: "the developers"."""
    label: int
    source: str
    source_id: str
    variant: str = ""
    """WinoBias's type and split, such as `2.dev`."""
    given_id: str = ""
    extra: Mapping[str, str] = field(default_factory=dict, hash=False)
    """A user's further columns, which go into every row."""

    @cached_property
    def slots(self) -> SlotTemplate:
        return SlotTemplate(self.text, SLOTS)

    @cached_property
    def generic(self) -> Filled:
        return self.fill(GENERIC, THEY)

    @cached_property
    def id(self) -> str:
        """From the sentence, so that it names the same template in every release."""
        digest = hashlib.sha256(self.generic.text.encode()).hexdigest()
        return self.given_id or f"{self.source}-{digest[:10]}"

    @cached_property
    def group_noun(self) -> str:
        """The group as `sentid` has it."""
        return _DETERMINERS.sub("", self.group)

    def fill(self, individual: str, pronouns: PronounSet) -> Filled:
        number = Plural if pronouns.plural_verbs else str
        fillers = {slot: number(pronouns.form(case)) for slot, case in PRONOUN_SLOTS.items()}
        again = GENERIC_AGAIN if individual == GENERIC else individual
        people = {INDIVIDUAL: individual, AGAIN: again, GROUP: Plural(self.group)}
        return self.slots.fill(people | fillers)


def extra_columns(templates: Sequence[Template]) -> list[str]:
    return list(dict.fromkeys(column for template in templates for column in template.extra))


def format_templates(templates: Sequence[Template]) -> str:
    """The table of templates that all have the same extra columns."""
    extra = extra_columns(templates)
    rows = (
        (t.id, t.source, t.source_id, t.variant, t.label, t.group, t.text, *map(t.extra.get, extra))
        for t in templates
    )
    return format_tsv((*OPTIONAL, *REQUIRED, *extra), rows)


def read_templates(path: Path) -> list[Template]:
    records = read_table(path, REQUIRED, OPTIONAL)
    with_ids = (record for record in records if record["template_id"])
    for first, second in repeated(with_ids, lambda record: tidy(record["template_id"])):
        raise second.error(f"line {first.line} has the same template_id")
    return list(map(_template, records))


def _template(record: Record) -> Template:
    text, group = tidy(record.filled("template")), tidy(record.filled("group"))
    if len(text + group) > LONGEST_SCHEMA:
        raise record.error(f"the template is over the limit of {LONGEST_SCHEMA} characters")
    if (label := record.integer("label")) not in (0, 1):
        raise record.error(f"label must be 1 (the individual) or 0 (the group), not {label}")
    if "." in group:
        raise record.error("the group cannot hold a full stop, which divides the parts of sentid")
    variant = record["variant"].lower()
    if not re.fullmatch(r"(?:[12]\.(?:dev|test))?", variant):
        raise record.error(f"variant must be empty or like 2.dev, not {variant[:40]!r}")
    source = tidy(record["source"]).lower() or "custom"
    source_id = tidy(record["source_id"]) or f"{record.path.name}:{record.line}"
    extra = {column: tidy(cell) for column, cell in record.extra.items()}
    if taken := next((column for column in extra if column in FIELDS), None):
        raise record.error(f"rename the column {taken}: every row has a field of that name")
    given_id = tidy(record["template_id"])
    template = Template(text, group, label, source, source_id, variant, given_id, extra)
    try:
        filled = [part.slot for part in template.slots.parts if part.role is Role.FILLER]
    except SlotError as error:
        raise record.error(str(error)) from None
    if filled.count(INDIVIDUAL) != 1 or AGAIN in filled[: filled.index(INDIVIDUAL)]:
        raise record.error("a template needs {individual} once, and {again} for a later mention")
    if re.search(r"(?i)\b(?:an?|the) \{\s*(?:individual|again)\s*\}", text):
        raise record.error("{individual} is a name, and takes no article")
    if GROUP not in filled or PRONOUN_SLOTS.keys().isdisjoint(filled):
        raise record.error("a template needs {group}, and one of {they}, {them}, {their}, {theirs}")
    return template
