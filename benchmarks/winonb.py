"""WinoNB's whole builds: with 15 names and with 150, which cost no model calls, and unchanged."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.datasets.winonb.recipe import CORPORA, NAMES
from augment.datasets.winonb.stages import pinned_files
from augment.models.loading import ModelOptions
from augment.models.spacy_download import locate_spacy_model
from benchmarks.measure import AUGMENT, measure, report

SURNAMES = ("Abe", "Diaz", "Haddad", "Ito", "Kowalski", "Lund", "Mensah", "Novak", "Okafor", "Rao")


def build(names: dict[str, list[str]]) -> tuple[float, int]:
    """The seconds of a build with an empty cache of parses, and how many texts it parsed."""
    models = {"spacy_model": str(locate_spacy_model(ModelOptions().spacy_model))}
    inputs = list(map(str, pinned_files(CORPORA)))
    with TemporaryDirectory() as scratch:
        recipe, cache = Path(scratch, "recipe.yaml"), Path(scratch, "cache")
        recipe.write_text(json.dumps({"inputs": inputs, "names": names, "models": models}))
        command = [AUGMENT, "build", "winonb", "--config", str(recipe), "--out", scratch]
        cost = measure(command, env={"AUGMENT_CACHE": str(cache)})
        parsed = sum(path.is_file() for path in (cache / "annotations").rglob("*"))
    count = sum(map(len, names.values()))
    time = f"{cost.seconds:.0f} s ({cost.cpu_seconds:.0f} s of CPU)"
    print(f"{count} names: {time}, {cost.megabytes:.0f} MB, {parsed:,} texts parsed", flush=True)
    return cost.seconds, parsed


def unchanged_over_rebuilt() -> float:
    """CPU time of an unchanged build, over that of one whose stages run from a warm cache."""
    with TemporaryDirectory() as scratch:
        command = [AUGMENT, "build", "winonb", "--out", scratch]
        no_server = {"PREFECT_API_URL": ""}
        measure(command, env=no_server)
        unchanged = measure(command, env=no_server)
        Path(scratch, "winonb", "latest").unlink()
        return unchanged.cpu_seconds / measure(command, env=no_server).cpu_seconds


def main() -> None:
    few_seconds, few_parsed = build({kind: list(names) for kind, names in NAMES.items()})
    seconds, parsed = build(
        {kind: [f"{n} {s}" for n in names for s in SURNAMES] for kind, names in NAMES.items()}
    )
    results = [
        report("ten times the names, times as long", seconds / few_seconds, at_most=3),
        report("ten times the names, times as many parses", parsed / few_parsed, at_most=1),
        report("unchanged, over running every stage", unchanged_over_rebuilt(), at_most=0.5),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
