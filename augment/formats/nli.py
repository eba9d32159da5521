"""NLI pairs from a file in any of the formats that a release holds."""

from pathlib import Path

from augment.formats.dnc import THREE_WAY, Pair, read_pairs
from augment.formats.variance import read_blocks

PEEK_BYTES = 2**16


def is_nli(path: Path) -> bool:
    """Whether a file looks like NLI pairs, by its first lines."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(PEEK_BYTES).lower()
    return b'"hypothesis":' in start.replace(b" ", b"") or b"### hypothesis:" in start


def read_nli(path: Path) -> list[Pair]:
    """DNC's JSON, JSON Lines, or controlled-variance `.txt`, whose pairs are numbered from 1."""
    if path.suffix.lower() != ".txt":
        return read_pairs(path)
    examples = [(e, block.label) for block in read_blocks(path) for e in block.examples]
    return [
        Pair(number, example.premise, example.hypothesis, label, THREE_WAY)
        for number, (example, label) in enumerate(examples, 1)
    ]
