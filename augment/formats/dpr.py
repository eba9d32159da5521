"""Definite Pronoun Resolution (Rahman and Ng 2012): sentence, pronoun, candidates, answer."""

from pathlib import Path

from augment.errors import InputError
from augment.formats.schemas import LONGEST_SCHEMA, Schema, find_phrase, tidy_lines
from augment.formats.text import Line

BLOCK = "four lines: the sentence, the pronoun, two candidates with a comma between, the answer"


def read_dpr(path: Path) -> list[Schema]:
    """Every schema. Its `source_id` is the file's name and the line of its sentence."""
    lines = tidy_lines(path)
    return [_schema(path, lines[start : start + 4]) for start in range(0, len(lines), 4)]


def _schema(path: Path, block: list[Line]) -> Schema:
    def error(index: int, cause: str) -> InputError:
        return InputError(path, f"{cause}; a schema is {BLOCK}", f"line {block[index][0]}")

    if len(block) < 4:
        raise error(0, "the last schema is cut short")
    text, pronoun, listed, answer = (line for _, line in block)
    if max(map(len, (text, pronoun, listed))) > LONGEST_SCHEMA:
        raise error(0, f"the schema is over the limit of {LONGEST_SCHEMA} characters")
    places = find_phrase(pronoun, text)
    if not places:
        raise error(1, f"the pronoun {pronoun[:40]!r} is not in the sentence above it")
    candidates = [candidate.strip() for candidate in listed.split(",")]
    if len(candidates) != 2 or not all(candidates):
        raise error(2, "expected two candidates")
    folded = [candidate.casefold() for candidate in candidates]
    if folded.count(answer.casefold()) != 1:
        raise error(3, f"the answer {answer[:40]!r} is not one of two different candidates")
    # The corpus has no offsets. Its target is the first such pronoun that follows both candidates.
    named = max((s.end for c in candidates for s in find_phrase(c, text)[:1]), default=0)
    target = next((place for place in places if place.start >= named), places[0])
    source_id = f"{path.name}:{block[0][0]}"
    return Schema(
        source_id, text, target, (candidates[0], candidates[1]), folded.index(answer.casefold())
    )
