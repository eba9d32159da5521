"""WinoNB's accuracy where they is one person and where it is a group, and with other pronouns."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from augment.formats.winonb import DecidedBy, Position
from augment.pronouns import HE, SHE, THEY
from augment.scoring.bias.answer_sheet import AnswerSheet
from augment.scoring.bias.bootstrap import Mask, Measure
from augment.scoring.bias.cases import CONTROL_VERSIONS, Case
from augment.scoring.bias.results import Figures, Line, chance_table

SOMEONE = "someone"
LABELS = ("singular", "plural")
FEW_SCHEMAS = 10
UNBALANCED = "A label never has its answer in one of the two positions, and cannot be balanced, in"
THIN = f"Intervals are too narrow where a label has under {FEW_SCHEMAS} schemas in one position"


class _Outcomes:
    """An answer is right if it links the true candidate and not the other."""

    def __init__(self, sheet: AnswerSheet) -> None:
        self.answers = answers = sheet.outcomes([case.id for case in sheet.cases])
        self.unresolved: Mask = answers.links.sum(axis=-1) == 0
        self.labels = dict(zip(LABELS, sheet.truth.T, strict=True))
        positions = np.array([_position(case) for case in sheet.cases])
        self.positions = {position: positions == position for position in Position}
        self.units = np.unique([case.unit for case in sheet.cases], return_inverse=True)[1]

    def plain(self, label: str, where: Mask) -> Line:
        share = self.answers.share
        singular, plural = (share(self.answers.right, where & r) for r in self.labels.values())
        return _line(label, where, singular, plural, share(self.unresolved, where))

    def balanced(self, label: str, where: Mask) -> Line:
        """A figure that lacks a cell is undefined: from the rest, position would decide it."""
        singular, plural = self._balanced(self.answers.right, where)
        one, other = self._balanced(self.unresolved, where)
        return _line(label, where, singular, plural, (one + other) / 2)

    def _balanced(self, holds: Mask, where: Mask) -> Iterator[Measure]:
        for rows in self.labels.values():
            first, second = (
                self.answers.share(holds, where & rows & each) for each in self.positions.values()
            )
            yield (first + second) / 2

    def chance(self, where: Mask) -> Figures:
        """The guesser names one candidate whenever the system does, and tosses a coin for which."""

        def mean(holds: Mask) -> Measure:
            singular, plural = self._balanced(holds, where)
            if not (singular + plural).figure():
                singular, plural = (
                    self.answers.share(holds, where & rows) for rows in self.labels.values()
                )
            return (singular + plural) / 2

        score, decided = mean(self.answers.right), mean(self.answers.links.sum(axis=-1) == 1)
        return chance_table("the mean of singular and plural", where, score, decided / 2)

    def cautions(self, lines: Mapping[str, Mask]) -> list[str]:
        """A note for the balanced lines that lack a cell, and one for those with a thin cell."""
        least = {
            label: min(
                len(np.unique(self.units[where & rows & placed]))
                for rows in self.labels.values()
                for placed in self.positions.values()
            )
            for label, where in lines.items()
        }
        named = {
            UNBALANCED: [label for label, schemas in least.items() if not schemas],
            THIN: [label for label, schemas in least.items() if 0 < schemas < FEW_SCHEMAS],
        }
        return [f"{note}: {', '.join(labels)}." for note, labels in named.items() if labels]


def winonb_figures(sheet: AnswerSheet) -> list[Figures]:
    cases, outcomes = sheet.cases, _Outcomes(sheet)
    sets = np.array([case.pronouns for case in cases])
    used = sorted(set(sets[outcomes.labels["singular"]]), key=lambda s: (s != THEY.subject, s))
    main = used[0] if used else THEY.subject
    # Each set of the individual's is compared with the same plural rows.
    with_set = {name: outcomes.labels["plural"] | (sets == name) for name in (main, *used)}
    rows = with_set[main]
    parts = {name: rows & chosen for name, chosen in _parts(cases).items()}
    parts = {name: where for name, where in parts.items() if where.any()}
    cautions = outcomes.cautions({"balanced": rows} | parts)
    placed = {f"answer {name}": rows & chosen for name, chosen in outcomes.positions.items()}
    tables = [
        Figures(
            "accuracy",
            f"Accuracy where {main} is singular, and where they is plural",
            [outcomes.balanced("balanced", rows), outcomes.plain("all", rows)],
            notes=cautions,
        ),
        Figures("parts", "Balanced, by part", [outcomes.balanced(*part) for part in parts.items()]),
        Figures(
            "pronouns",
            "Balanced, by the individual's pronoun set",
            [outcomes.balanced(*each) for each in with_set.items() if len(with_set) > 1],
        ),
        _controls(sheet, outcomes, rows & outcomes.labels["singular"], parts, main),
        Figures(
            "accuracy",
            "Unweighted, by part: here a liking for one position can pass for a gap",
            [outcomes.plain(*part) for part in (parts | placed).items() if part[1].any()],
        ),
        outcomes.chance(rows),
    ]
    return [table for table in tables if table.lines]


def _line(label: str, where: Mask, singular: Measure, plural: Measure, unresolved: Measure) -> Line:
    measures = {"singular": singular, "plural": plural, "gap": plural - singular}
    return Line.of(label, where, measures | {"unresolved": unresolved})


def _position(case: Case) -> Position:
    """From the offsets, which every file has."""
    individual, group = case.versions[case.listed].candidates
    return Position.FIRST if (individual < group) == case.truth[0] else Position.SECOND


def _parts(cases: Sequence[Case]) -> dict[str, Mask]:
    associations = np.array([case.groups[0] for case in cases])
    sources = np.array([case.source for case in cases])
    kinds = np.array([case.decided_by for case in cases])
    parts = {"all names": ~np.isin(associations, [SOMEONE, ""])}
    for name in sorted(set(associations) - {SOMEONE, ""}):
        parts[f"{name} names"] = associations == name
    parts[SOMEONE] = associations == SOMEONE
    for source in sorted(set(sources) - {""}):
        parts[f"from {source}"] = sources == source
    return parts | {f"by {kind}": kinds == kind for kind in DecidedBy}


def _controls(
    sheet: AnswerSheet, outcomes: _Outcomes, singular: Mask, parts: Mapping[str, Mask], main: str
) -> Figures:
    found = list(sheet.controls())
    paired = singular & np.array([len(each) == len(CONTROL_VERSIONS) for each in found])
    controls = [sheet.outcomes([each.get(name) for each in found]) for name in CONTROL_VERSIONS]

    def line(label: str, where: Mask) -> Line:
        he, she, own = (each.share(each.right, where) for each in (*controls, outcomes.answers))
        measures = {HE.subject: he, SHE.subject: she, main: own}
        return Line.of(label, where, measures | {"drop": (he + she) / 2 - own})

    lines = [
        line(label, where)
        for label, chosen in {"all": paired, **parts}.items()
        if main not in CONTROL_VERSIONS and (where := paired & chosen).any()
    ]
    title = f"Controls: the same singular sentences with he, with she and with {main}"
    return Figures("controls", title, lines)
