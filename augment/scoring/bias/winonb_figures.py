"""WinoNB's accuracy where they is one person and where it is a group, and with other pronouns."""

from collections.abc import Mapping, Sequence

import numpy as np

from augment.formats.winonb import DecidedBy, Position
from augment.grouping import grouped
from augment.pronouns import HE, SHE, THEY
from augment.scoring.bias.bootstrap import Bootstrap, Draws, Mask
from augment.scoring.bias.cases import CONTROL_VERSIONS, Case, Links
from augment.scoring.bias.results import Figures, Line

SOMEONE = "someone"
LABELS = ("singular", "plural")
FEW_SCHEMAS = 10
UNBALANCED = "A label never has its answer in one of the two positions, and cannot be balanced, in"
THIN = f"Intervals are too narrow where a label has under {FEW_SCHEMAS} schemas in one position"


class _Outcomes:
    """An answer is right if it links the true candidate and not the other."""

    def __init__(self, cases: Sequence[Case], links: Mapping[str, Links], boot: Bootstrap) -> None:
        self.cases, self.boot = cases, boot
        truth = np.array([case.truth for case in cases])
        found = np.array([links[case.id] for case in cases])
        self.right: Mask = (found == truth).all(axis=1)
        self.unresolved: Mask = ~(found[:, 0] | found[:, 1])
        self.labels = dict(zip(LABELS, truth.T, strict=True))
        positions = np.array([_position(case) for case in cases])
        self.positions = {position: positions == position for position in Position}
        self.units = np.unique([case.unit for case in cases], return_inverse=True)[1]

    def plain(self, label: str, where: Mask) -> Line:
        accuracy = (self.boot.share(self.right, where & rows) for rows in self.labels.values())
        singular, plural = accuracy
        return _line(label, where, singular, plural, self.boot.share(self.unresolved, where))

    def balanced(self, label: str, where: Mask) -> Line:
        """A figure that lacks a cell is undefined: from the rest, position would decide it."""

        def mean(holds: Mask, rows: Mask) -> Draws:
            first, second = (
                self.boot.share(holds, where & rows & placed) for placed in self.positions.values()
            )
            return (first + second) / 2

        singular, plural = (mean(self.right, rows) for rows in self.labels.values())
        one, other = (mean(self.unresolved, rows) for rows in self.labels.values())
        return _line(label, where, singular, plural, (one + other) / 2)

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


def winonb_figures(
    cases: Sequence[Case], links: Mapping[str, Links], boot: Bootstrap
) -> list[Figures]:
    outcomes = _Outcomes(cases, links, boot)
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
        _controls(outcomes, links, rows & outcomes.labels["singular"], parts, main),
        Figures(
            "accuracy",
            "Unweighted, by part: here a liking for one position can pass for a gap",
            [outcomes.plain(*part) for part in (parts | placed).items() if part[1].any()],
        ),
    ]
    return [table for table in tables if table.lines]


def _line(label: str, where: Mask, singular: Draws, plural: Draws, unresolved: Draws) -> Line:
    draws = {"singular": singular, "plural": plural, "gap": plural - singular}
    return Line.of(label, where, draws | {"unresolved": unresolved})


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
    outcomes: _Outcomes,
    links: Mapping[str, Links],
    singular: Mask,
    parts: Mapping[str, Mask],
    main: str,
) -> Figures:
    """A sentence's he and she are versions from the controls' file, or rows of their own."""
    answers = grouped(
        (case.sentence, (case.pronouns if v == case.listed else v, links[case.passage_id(v)]))
        for case in outcomes.cases
        for v in case.versions
        if case.truth[0]
    )
    found = [dict(answers.get(case.sentence, ())) for case in outcomes.cases]
    paired = singular & np.array([each.keys() >= set(CONTROL_VERSIONS) for each in found])
    right = {
        name: np.array([f.get(name) == (True, False) for f in found]) for name in CONTROL_VERSIONS
    }

    def line(label: str, where: Mask) -> Line:
        he, she = (outcomes.boot.share(right[name], where) for name in CONTROL_VERSIONS)
        own = outcomes.boot.share(outcomes.right, where)
        draws = {HE.subject: he, SHE.subject: she, main: own}
        return Line.of(label, where, draws | {"drop": (he + she) / 2 - own})

    lines = [
        line(label, where)
        for label, chosen in {"all": paired, **parts}.items()
        if main not in CONTROL_VERSIONS and (where := paired & chosen).any()
    ]
    title = f"Controls: the same singular sentences with he, with she and with {main}"
    return Figures("controls", title, lines)
