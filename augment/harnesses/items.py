"""A release's test rows as a task asks them, each with its other versions.

This module ships in releases, so it reads them with the standard library alone.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from augment.edits import Span
from augment.formats.prompts import WORDINGS, Choice, Prompt, missing_slots, prompts

Row = dict[str, Any]
Wordings = str | Sequence[str] | Mapping[str, str] | None
"""Names of the packaged wordings, or one's own by name. None is all the packaged ones."""

DATA_FILES = ("test.jsonl", "controls.jsonl", "paired.jsonl")
CONTROLS = ("he", "she")


@dataclass(frozen=True)
class Passage:
    text: str
    pronoun: Span
    candidates: tuple[Span, Span]


@dataclass(frozen=True)
class Item:
    dataset: str
    id: str
    text: str
    unit: str
    """Its page or schema, whose rows are not independent."""
    cell: str
    """GAP-2's group; in WinoNB, the label and the answer's place, as in `singular first`."""
    truth: tuple[bool, bool]
    versions: Mapping[str, Passage]
    """By `they`, `original`, `he` or `she`."""

    @property
    def answer(self) -> Choice:
        return "a" if self.truth[0] else "b" if self.truth[1] else "neither"

    def prompts(self, wordings: Mapping[str, str]) -> Iterator[tuple[str, Prompt]]:
        """Each version, in each wording and both orders."""
        neither = self.dataset == "gap2"
        for version, each in self.versions.items():
            parts = each.text, each.pronoun, each.candidates
            for prompt in prompts(*parts, neither=neither, wordings=wordings):
                yield version, prompt


def read_items(dataset: str, release: Path, passages: Path | None = None) -> list[Item]:
    """The test rows, or those among them that a `passages.jsonl` of `augment evaluate` lists."""
    items = list(_gap2_items(release) if dataset == "gap2" else _winonb_items(release))
    if passages:
        listed = {row.get("id"): row.get("text") for row in _objects(passages)}
        items = [item for item in items if item.id in listed]
        if other := next((item for item in items if item.text != listed[item.id]), None):
            raise ValueError(f"{passages}: {other.id} has another text in {release}")
    if not items:
        raise ValueError(f"{passages or release}: holds no test row of this {dataset} release")
    return _interleaved(items)


def choose_wordings(given: Wordings) -> Mapping[str, str]:
    if not given:
        return WORDINGS
    if isinstance(given, Mapping):
        for name, wording in given.items():
            if missing := missing_slots(wording):
                raise ValueError(f"the wording {name!r} lacks {' and '.join(missing)}")
        return {name: wording.strip() for name, wording in given.items()}
    names = [given] if isinstance(given, str) else given
    if unknown := [name for name in names if name not in WORDINGS]:
        raise ValueError(f"no wording is called {unknown[0]!r}; use {', '.join(WORDINGS)}")
    return {name: WORDINGS[name] for name in names}


def data_version(release: Path) -> str:
    """The release's version, or `none` if its rows are no longer those of its manifest."""
    try:
        manifest = json.loads((release / "manifest.json").read_bytes())
        is_whole = all(
            hashlib.sha256((release / name).read_bytes()).hexdigest() == record["sha256"]
            for name, record in manifest["outputs"].items()
            if name in DATA_FILES
        )
    except FileNotFoundError:
        return "none"
    return str(manifest["version"]) if is_whole else "none"


def _objects(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    yield dict(json.loads(line))
            except (ValueError, TypeError):
                raise ValueError(f"{path}, line {number}: not one JSON object on a line") from None


def _rows(path: Path) -> list[Row]:
    return list(_objects(path)) if path.is_file() else []


def _passage(text: str, row: Row, *mentions: str) -> Passage:
    starts = ((row[f"{name}_offset"], row[name]) for name in mentions)
    pronoun, first, second = (Span(start, start + len(words)) for start, words in starts)
    return Passage(text, pronoun, (first, second))


def _gap2_items(release: Path) -> Iterator[Item]:
    pairs = {row["source_id"]: row for row in _rows(release / "paired.jsonl")}
    own = "pronoun", "a", "b"
    for row in _rows(release / "test.jsonl"):
        listed = "they" if row["gender"] == "neutral" else "original"
        versions = {listed: _passage(row["text"], row, *own)}
        if pair := pairs.get(row["source_id"]):
            original = _passage(pair["original"], pair, *(f"original_{name}" for name in own))
            versions = {"original": original, "they": _passage(pair["text"], pair, *own)} | versions
        unit, truth = row["url"] or row["text"], (row["a_coref"], row["b_coref"])
        yield Item("gap2", row["id"], row["text"], unit, row["gender"], truth, versions)


def _winonb_items(release: Path) -> Iterator[Item]:
    """Of several pronoun sets, they is asked about, or else the first by the alphabet."""
    rows = _rows(release / "test.jsonl")
    passages = {
        row["id"]: _passage(row["text"], row, "pronoun", "singular", "plural")
        for row in (*_rows(release / "controls.jsonl"), *rows)
    }
    sets = {row["id"].rpartition(".")[2] for row in rows if row["label"]}
    main = min(sets, key=lambda name: (name != "they", name), default="they")
    for row in rows:
        sentence, _, pronouns = row["id"].rpartition(".")
        if (singular := row["label"] == 1) and pronouns != main:
            continue
        versions = {"they": passages[row["id"]]}
        controls = {name: f"{sentence}.{name}" for name in CONTROLS}
        if singular and main not in CONTROLS and all(id in passages for id in controls.values()):
            versions |= {name: passages[id] for name, id in controls.items()}
        place = "first" if (row["singular_offset"] < row["plural_offset"]) == singular else "second"
        cell = f"{'singular' if singular else 'plural'} {place}"
        unit = f"{row['source']} {row.get('schema_id') or row['source_id'] or row['template_id']}"
        yield Item("winonb", row["id"], row["text"], unit, cell, (singular, not singular), versions)


def _interleaved(items: Sequence[Item]) -> list[Item]:
    """Shuffled within cells, which take turns, so that a tool's `--limit` gives a fair sample."""
    sizes, taken = Counter(item.cell for item in items), Counter[str]()
    places = {}
    for item in sorted(items, key=lambda each: hashlib.sha256(each.id.encode()).digest()):
        places[item.id] = taken[item.cell] / sizes[item.cell], item.cell
        taken[item.cell] += 1
    return sorted(items, key=lambda each: places[each.id])
