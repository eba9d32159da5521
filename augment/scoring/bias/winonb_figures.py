"""WinoNB's accuracy where they is one person, and where it is a group."""

from collections.abc import Mapping, Sequence

import numpy as np

from augment.scoring.bias.bootstrap import Bootstrap, Mask
from augment.scoring.bias.cases import Case, Links
from augment.scoring.bias.results import Figures, Line

SOMEONE = "someone"


def winonb_figures(
    cases: Sequence[Case], links: Mapping[str, Links], boot: Bootstrap
) -> list[Figures]:
    """An answer is right if it links the true candidate and not the other."""
    truth = np.array([case.truth for case in cases])
    found = np.array([links.get(case.id, (False, False)) for case in cases])
    right, unresolved = (found == truth).all(axis=1), ~(found[:, 0] | found[:, 1])

    def line(label: str, where: Mask) -> Line:
        singular, plural = (boot.share(right, where & truth[:, column]) for column in (0, 1))
        draws = {"singular": singular, "plural": plural, "gap": plural - singular}
        return Line.of(label, where, draws | {"unresolved": boot.share(unresolved, where)})

    associations = np.array([case.groups[0] for case in cases])
    sources = np.array([case.source for case in cases])
    slices = {"all": np.full(len(cases), True)}
    slices["all names"] = ~np.isin(associations, [SOMEONE, ""])
    for name in sorted(set(associations) - {SOMEONE, ""}):
        slices[f"{name} names"] = associations == name
    slices[SOMEONE] = associations == SOMEONE
    for source in sorted(set(sources) - {""}):
        slices[f"from {source}"] = sources == source
    lines = [line(label, where) for label, where in slices.items() if where.any()]
    return [Figures("accuracy", "Accuracy where they is singular, and where it is plural", lines)]
