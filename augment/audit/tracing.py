"""Finding a row's source again, after its pronouns, verbs, names and spacing have changed."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from augment.edits import Span
from augment.formats.dpr import read_dpr
from augment.formats.gap import GapRow, read_gap
from augment.formats.schemas import Schema, find_phrase, tidy_lines
from augment.formats.winobias import FILE_NAME, read_winobias
from augment.formats.winogender import read_winogender
from augment.formats.wsc import read_wsc
from augment.grouping import grouped
from augment.pronouns import HE, PRONOUN_SETS, Case
from augment.rewrite.lexicon import AUXILIARIES, DETERMINERS

WORD = re.compile(r"[^\W_]+")
CHANGEABLE = frozenset(
    {*AUXILIARIES, *DETERMINERS, "several", "themselves", "s", "re", "ve", "t", "n"}
    | {"isn", "aren", "wasn", "weren", "hasn", "haven", "doesn", "don"}
    | {pronouns.form(case) for pronouns in PRONOUN_SETS.values() for case in Case}
)
# Stripping these letters makes one word of "try" and "tries", "say" and "says", "go" and "goes".
ENDING_LETTERS = "eisy"

Label = TypeVar("Label")
Labels = Mapping[Hashable, Label]
"""A source's labels under keys that survive rewriting."""


def skeleton(text: str, without: Iterable[Span] = ()) -> str:
    """The words that rewriting leaves alone, less the endings that agreement changes."""
    for span in without:
        text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    words = WORD.findall(text.lower())
    return " ".join(word.rstrip(ENDING_LETTERS) for word in words if word not in CHANGEABLE)


def _agreed(pairs: Iterable[tuple[Hashable, Label]]) -> Labels[Label]:
    """Without the keys whose source rows disagree."""
    return {key: labels[0] for key, labels in grouped(pairs).items() if len(set(labels)) == 1}


def gap_key(row: GapRow) -> Hashable:
    # The same passage can be asked about twice, so the place of the target counts too.
    before = len(skeleton(row.text[: max(0, row.pronoun.offset)]).split())
    return skeleton(row.text), skeleton(row.a.text), skeleton(row.b.text), before


def gap_labels(paths: Sequence[Path]) -> Labels[tuple[bool, bool]]:
    rows = (row for path in paths for row in read_gap(path))
    return _agreed((gap_key(row), (row.a_coref, row.b_coref)) for row in rows)


def schema_labels(corpora: Mapping[str, Sequence[Path]]) -> Labels[bool]:
    """Whether the answer is the candidate named first, by corpus and the rest of the sentence."""
    return _agreed(
        ((name, skeleton(text, (answer, other))), answer < other)
        for name, paths in corpora.items()
        for text, answer, other in SCHEMA_READERS[name](paths)
    )


Placed = tuple[str, Span, Span]
"""A sentence, where its answer is, and where the other candidate is."""


def _winogender(paths: Sequence[Path]) -> Iterable[Placed]:
    for template in read_winogender(next(path for path in paths if path.stem == "templates")):
        sentence = template.fill(HE)
        yield sentence.text, sentence.nouns[template.answer], sentence.nouns[1 - template.answer]


def _winobias(paths: Sequence[Path]) -> Iterable[Placed]:
    lists = (path for path in paths if path.stem.endswith("occupations"))
    names = [re.escape(name) for path in lists for _, name in tidy_lines(path)]
    occupation = re.compile(rf"\b(?:{'|'.join(names)})\b", re.IGNORECASE)
    for path in filter(lambda path: FILE_NAME.search(path.name), paths):
        for sentence in read_winobias(path):
            spans = (Span(*found.span()) for found in occupation.finditer(sentence.text))
            if other := next((s for s in spans if not s.overlaps(sentence.referent)), None):
                yield sentence.text, sentence.referent, other


def _schemas(schemas: Iterable[Schema]) -> Iterable[Placed]:
    for schema in schemas:
        places = [find_phrase(candidate, schema.text) for candidate in schema.candidates]
        if all(places):
            yield schema.text, places[schema.answer][0], places[1 - schema.answer][0]


SCHEMA_READERS: dict[str, Callable[[Sequence[Path]], Iterable[Placed]]] = {
    "winogender": _winogender,
    "winobias": _winobias,
    "wsc": lambda paths: _schemas(schema for path in paths for schema in read_wsc(path)),
    "dpr": lambda paths: _schemas(schema for path in paths for schema in read_dpr(path)),
}
