"""A million template pairs: flat memory, and at most 3 times the cost of just serialising them.

Only JSON Lines are written. That is the hardest case, since each further format adds to both sides.
"""

import json
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.datasets.nli.generate import write_split
from augment.datasets.nli.recipe import NliRecipe, TemplateOptions
from augment.datasets.nli.splits import Split
from augment.datasets.nli.templates import read_phenomenon
from benchmarks.measure import Cost, measure, report

PAIRS = 1_000_000
SAMPLE = 5_000


def generate(pairs: int, folder: Path) -> None:
    """Fill the packaged templates: all the dative ones can give, up to half, then numerical."""
    written, files = 0, NliRecipe().template_files
    for done, phenomenon in enumerate(map(read_phenomenon, files)):
        # Each template rounds its share down, to balance its labels.
        limit = (pairs - written) // (len(files) - done) + 3 * len(phenomenon.templates)
        options = TemplateOptions(pairs_per_split=limit, formats=())
        split = Split(phenomenon.name, "all", "train", phenomenon.templates, range(1000, 10000))
        written += write_split(phenomenon, split, folder, options, seed=0).labels.total()
    if written < pairs:
        sys.exit(f"the templates gave only {written:,} pairs")


def serialise(pairs: int, folder: Path) -> None:
    """Write as many ready-made rows, of the same kinds, with one reused encoder."""
    generate(SAMPLE, folder)
    lines = (line for path in folder.rglob("*.jsonl") for line in path.read_bytes().splitlines())
    rows = list(map(json.loads, lines))
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with (folder / "copy").open("w", encoding="utf-8") as file:
        file.writelines(encode(row) + "\n" for row in islice(cycle(rows), pairs))


def cost(job: str, pairs: int) -> Cost:
    with TemporaryDirectory() as folder:
        return measure([sys.executable, "-m", "benchmarks.nli", job, str(pairs), folder])


def main() -> bool:
    start = cost("generate", SAMPLE).cpu_seconds
    tenth, whole = cost("generate", PAIRS // 10), cost("generate", PAIRS)
    baseline = cost("serialise", PAIRS).cpu_seconds - start
    filling = whole.cpu_seconds - start
    print(
        f"{PAIRS:,} pairs: {filling:.1f} CPU seconds and {whole.megabytes:.0f} MB; "
        f"serialising alone: {baseline:.1f} seconds; a tenth: {tenth.megabytes:.0f} MB"
    )
    results = [
        report("template pairs, against serialising them", filling / baseline, at_most=3),
        report("memory at ten times the pairs", whole.megabytes / tenth.megabytes, at_most=1.1),
    ]
    return all(results)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(not main())
    {"generate": generate, "serialise": serialise}[sys.argv[1]](int(sys.argv[2]), Path(sys.argv[3]))
