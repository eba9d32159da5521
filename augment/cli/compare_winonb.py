"""Compare templates with published ones: `python -m augment.cli.compare_winonb RELEASE FILE`."""

from pathlib import Path

import typer

from augment.cli.main import console
from augment.datasets.winonb.comparison import compare
from augment.formats.winonb import read_winonb


def main(release: Path, published: Path) -> None:
    counts = compare(read_winonb(release / "winonb_someone.tsv"), read_winonb(published))
    sources = sorted({source for _, source in counts})
    print("", *sources, "all", sep="\t")
    for verdict in sorted({verdict for verdict, _ in counts}):
        cells = [counts[verdict, source] for source in sources]
        print(verdict, *cells, sum(cells), sep="\t")


if __name__ == "__main__":
    with console():
        typer.run(main)
