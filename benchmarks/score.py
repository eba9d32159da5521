"""All metrics on a large corpus, against the least that any scorer must do."""

import sys
from tempfile import TemporaryDirectory

from benchmarks.measure import AUGMENT, SHARED, measure, report

FILES = [SHARED / "scorer-cases/big" / name for name in ("big.key", "big.response")]
FLOOR = """
import sys, scipy.optimize
for path in sys.argv[1:]:
    for line in open(path, encoding="utf-8"):
        line.split()
"""
ROUNDS = 5


def main() -> bool:
    with TemporaryDirectory() as cache:
        # Without cached bytecode, compiling SciPy would swamp the floor and flatter the scorer.
        env = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        rounds = [
            (
                measure([sys.executable, "-c", FLOOR, *FILES], env=env).cpu_seconds,
                measure([AUGMENT, "score", *FILES], env=env).cpu_seconds,
            )
            for _ in range(ROUNDS + 1)
        ]
    floor, scorer = map(min, zip(*rounds, strict=True))
    print(f"CPU seconds: {scorer:.2f} to score, {floor:.2f} to import SciPy and split the lines")
    return report("scoring time over the floor", scorer / floor, at_most=2)


if __name__ == "__main__":
    sys.exit(not main())
