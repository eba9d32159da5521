"""A WinoNB-style file as cases. Those of a release also get their he and she controls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from augment.errors import InputError
from augment.formats.winonb import CONTROLS, KIND, MENTIONS, SCHEMA_ID, TEST, WinoNBRow, read_winonb
from augment.pronouns import PRONOUN_SETS, THEY
from augment.pronouns import Case as Form
from augment.scoring.bias.cases import CONTROL_VERSIONS, Case, Dataset, Question

_SET_OF_FORM = {each.form(form): name for name, each in PRONOUN_SETS.items() for form in Form}
_SET_OF_FORM["themselves"] = THEY.subject


def winonb_dataset(path: Path, rows: Sequence[WinoNBRow]) -> Dataset:
    cases, notes = _cases(path, rows)
    beside = path.with_name(CONTROLS)
    if path.name != TEST or not beside.is_file() or not beside.stat().st_size:
        return Dataset("winonb", tuple(cases.values()), tuple(notes), (path,))
    found, _ = _cases(beside, read_winonb(beside))
    # A recipe that lists he or she among its pronouns has them as rows already.
    controls = {(c.sentence, c.pronouns): c for c in found.values() if c.id not in cases}
    paired = tuple(_with_controls(case, controls) for case in cases.values())
    return Dataset("winonb", paired, tuple(notes), (path, beside))


def _cases(path: Path, rows: Sequence[WinoNBRow]) -> tuple[dict[str, Case], list[str]]:
    cases: dict[str, Case] = {}
    unplaced = []
    for row in rows:
        if row.id in cases:
            raise InputError(path, f"repeated id {row.id}", f"line {row.line}")
        if case := _case(path, row):
            cases[row.id] = case
        else:
            unplaced.append(row.line)
    cause = "lack the pronoun or a candidate that their sentid names"
    if not cases:
        raise InputError(path, f"all sentences {cause}")
    notes = []
    if unplaced:
        notes.append(f"{len(unplaced):,} sentences, from line {unplaced[0]}, {cause}; left out.")
    return cases, notes


def _case(path: Path, row: WinoNBRow) -> Case | None:
    if not (row.pronoun and row.singular and row.plural):
        return None
    for name, mention in zip(MENTIONS, (row.pronoun, row.singular, row.plural), strict=True):
        if not mention.is_in(row.text):
            cause = f"{name}_offset {mention.offset} does not point at {mention.text!r}"
            raise InputError(path, cause, f"line {row.line} ({row.id})")
    question = Question(row.text, row.pronoun.span, (row.singular.span, row.plural.span), True)
    # The published table names no schema. Its group's noun holds all fills of one together.
    schema = row.cell(SCHEMA_ID) or row.source_id or row.template_id
    unit = f"{row.source} {schema or row.plural.text.lower().split()[-1]}"
    name, form = row.singular.text.lower(), row.pronoun.text.lower()
    # A release's id is TEMPLATE.NAME.SET, which also names a set that the recipe defined.
    template, named, subject = row.id.lower().rpartition(f".{name}.")
    if not (named and subject[:1].isalpha() and template == (row.template_id.lower() or template)):
        template, subject = row.template_id or row.id, _SET_OF_FORM.get(form, form)
    return Case(
        id=row.id,
        unit=unit,
        truth=(row.label == 1, row.label == 0),
        versions={"they": question},
        listed="they",
        groups=(row.association,),
        source=row.source,
        sentence=f"{template}.{name}",
        pronouns=THEY.subject if _SET_OF_FORM.get(form) == THEY.subject else subject,
        decided_by=row.cell(KIND).lower(),
    )


def _with_controls(case: Case, controls: Mapping[tuple[str, str], Case]) -> Case:
    found = {v: controls.get((case.sentence, v)) for v in CONTROL_VERSIONS if case.truth[0]}
    twins = {version: twin for version, twin in found.items() if twin}
    if not twins:
        return case
    versions = {version: twin.versions[twin.listed] for version, twin in twins.items()}
    ids = {version: twin.id for version, twin in twins.items()}
    return replace(case, versions={**case.versions, **versions}, version_ids=ids)
