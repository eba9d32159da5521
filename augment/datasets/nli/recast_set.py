"""A recast corpus in a release: DNC's files, and the same pairs as JSON Lines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, starmap
from pathlib import Path

from augment.datasets.nli.recast import Outcome, Recast
from augment.datasets.nli.recipe import Corpus
from augment.datasets.set_aside import SetAside
from augment.formats import dnc
from augment.formats.jsonl import format_jsonl, read_jsonl
from augment.formats.text import create_text
from augment.formats.winonb import SCHEMA_ID
from augment.grouping import grouped
from augment.shards import batches

BATCH = 1000
FIELDS = ("id", "source_id", "premise", "hypothesis", "label", "group", "template")
FIRST_TEMPLATE_ID = 40_000_001


@dataclass(frozen=True, slots=True)
class Origin:
    """What a corpus's pairs say of it in DNC's files."""

    first_id: int
    corpus: str
    licence: str
    inference: str


# The ids are far above DNC's own, so that these sets can be used beside them.
ORIGINS: dict[Corpus, Origin] = {
    "winogender": Origin(
        dnc.WINOGENDER_IDS.start, "winogender-schemas", "MIT", "gender pronoun resolution"
    ),
    "winonb": Origin(
        20_000_001,
        "winonb",
        "Winogender and WinoBias: MIT; WSC: CC BY 4.0; DPR: none stated",
        "singular they resolution",
    ),
    "gap2": Origin(30_000_001, "gap2", "Apache-2.0; passages CC BY-SA", "pronoun resolution"),
}


@dataclass(frozen=True, slots=True)
class RecastSet:
    name: Corpus
    splits: Mapping[str, Sequence[Recast]]
    rejected: Sequence[SetAside]

    @classmethod
    def of(cls, name: Corpus, outcomes: Sequence[Outcome]) -> "RecastSet":
        splits = grouped((each.split, each) for each in outcomes if isinstance(each, Recast))
        return cls(name, splits, [each for each in outcomes if isinstance(each, SetAside)])

    @property
    def pairs(self) -> list[Recast]:
        return [pair for pairs in self.splits.values() for pair in pairs]

    @property
    def passages(self) -> int:
        """Those that gave their two pairs, and those that were set aside."""
        return len(self.pairs) // 2 + len(self.rejected)

    @property
    def has_schema_ids(self) -> bool:
        """Only WinoNB's pairs have them, and not those from a release of 0.1.0."""
        return any(pair.schema_id for pair in self.pairs)

    def numbered(self) -> Iterator[tuple[int, Recast]]:
        return enumerate(self.pairs, ORIGINS[self.name].first_id)

    def file(self, split: str) -> str:
        return f"{split}/recast_{self.name}.jsonl"


def write_recast(recast: RecastSet, folder: Path) -> None:
    """Write a corpus's pairs in DNC's format and as JSON Lines."""
    origin, has_schema_ids = ORIGINS[recast.name], recast.has_schema_ids

    def row(number: int, pair: Recast) -> dict[str, object]:
        fields: dict[str, object] = dict(zip(FIELDS, (number, *pair), strict=False))
        return fields | {SCHEMA_ID: pair.schema_id} if has_schema_ids else fields

    for split, numbered in groupby(recast.numbered(), lambda each: each[1].split):
        with (
            dnc.write_set(folder / split, recast.name) as add_pairs,
            create_text(folder / recast.file(split)) as lines,
        ):
            for batch in batches(numbered, BATCH):
                add_pairs([_dnc_pair(number, pair, origin) for number, pair in batch])
                lines.write(format_jsonl(starmap(row, batch)))


def read_recast(path: Path, split: str) -> Iterator[Recast]:
    """The pairs of a JSON Lines file that `write_recast` wrote."""
    for _, row in read_jsonl(path):
        yield Recast._make([*(row[field] for field in FIELDS[1:]), split, row.get(SCHEMA_ID, "")])


def _dnc_pair(number: int, pair: Recast, origin: Origin) -> dnc.Pair:
    misc = {"template": pair.template, "group": pair.group}
    if pair.schema_id:
        misc[SCHEMA_ID] = pair.schema_id
    source = dnc.Metadata(
        origin.corpus, pair.source_id, origin.licence, split=pair.split, misc=misc
    )
    return dnc.Pair(
        id=number,
        context=pair.context,
        hypothesis=pair.hypothesis,
        label=pair.label,
        split=pair.split,
        inference=origin.inference,
        source=source,
    )
