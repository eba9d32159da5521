"""Writes a split of template pairs in each format, a batch at a time, so memory stays flat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count, repeat
from pathlib import Path
from random import Random
from typing import Any

from augment.datasets.nli.recipe import TemplateOptions
from augment.datasets.nli.sampling import Batch, PairKind, balance, pair_kinds
from augment.datasets.nli.splits import Split
from augment.datasets.nli.templates import Phenomenon, Template
from augment.formats import dnc, variance
from augment.formats.jsonl import format_jsonl
from augment.formats.text import create_text

CORPUS = "singular-they templates"


@dataclass(frozen=True, slots=True)
class WrittenSplit:
    experiment: str
    name: str
    file: str
    """The JSON Lines file, within the release."""
    labels: Counter[str]
    examples: tuple[dict[str, Any], ...]
    """A row for each template and label, for the report."""


@dataclass(frozen=True, slots=True)
class TemplateSet:
    phenomenon: Phenomenon
    splits: Sequence[WrittenSplit]

    @property
    def pairs(self) -> int:
        return sum(split.labels.total() for split in self.splits)


def write_split(
    phenomenon: Phenomenon,
    split: Split,
    folder: Path,
    options: TemplateOptions,
    seed: int,
    first_id: int = 1,
) -> WrittenSplit:
    """Write at most `pairs_per_split` pairs, shared by the templates, with balanced labels."""
    file = f"templates/{split.experiment}/{split.name}.jsonl"
    home = (folder / file).parent
    labels: Counter[str] = Counter()
    examples: dict[tuple[str, str], dict[str, Any]] = {}
    limit = options.pairs_per_split // len(split.templates)
    with ExitStack() as files:
        lines = files.enter_context(create_text(folder / file))
        name = f"{split.experiment}_{split.name}"
        add_pairs = None
        if "dnc" in options.formats:
            add_pairs = files.enter_context(dnc.write_set(home / split.role, name))
        for template in split.templates:
            drawn = _draw(phenomenon, split, template, limit, seed)
            if "text" in options.formats:
                drawn = _copy_as_text(drawn, home / split.name / f"{template.id}.txt")
            for kind, batch in drawn:
                rows = _rows(kind, batch, first_id + labels.total())
                lines.write(format_jsonl(rows))
                if add_pairs:
                    add_pairs([_pair(row, phenomenon, split.role) for row in rows])
                labels[kind.label] += len(rows)
                examples[template.id, kind.label] = rows[-1]
    return WrittenSplit(split.experiment, split.name, file, labels, tuple(examples.values()))


def _draw(
    phenomenon: Phenomenon, split: Split, template: Template, limit: int, seed: int
) -> Iterator[tuple[PairKind, Batch]]:
    kinds = pair_kinds(template, split.numbers)
    sizes = balance(kinds, limit)
    if not any(sizes):
        cause = f"pairs_per_split leaves it {limit} pairs in {split.experiment}: not one a label"
        raise phenomenon.error(template.id, cause)
    random = Random(f"{seed} {split.experiment} {split.name} {template.id}")
    for kind, size in zip(kinds, sizes, strict=True):
        yield from ((kind, batch) for batch in kind.sample(size, random))


def _rows(kind: PairKind, batch: Batch, first_id: int) -> list[dict[str, Any]]:
    label, name, template, grade = kind.label, kind.name, kind.template.id, kind.template.grade
    return [
        {
            "id": number,
            "premise": premise,
            "hypothesis": hypothesis,
            "label": label,
            "kind": name,
            "template": template,
            "grade": grade,
        }
        for number, premise, hypothesis in zip(count(first_id), batch.premises, batch.hypotheses)
    ]


def _pair(row: dict[str, Any], phenomenon: Phenomenon, role: str) -> dnc.Pair:
    misc = {"template": row["template"], "grade": row["grade"], "group": row["kind"]}
    sentence_id = f"{phenomenon.name}.{row['template']}"
    return dnc.Pair(
        *(row["id"], row["premise"], row["hypothesis"], row["label"], dnc.THREE_WAY, role),
        inference=phenomenon.inference,
        source=dnc.Metadata(CORPUS, sentence_id, None, misc=misc),
    )


def _copy_as_text(
    drawn: Iterator[tuple[PairKind, Batch]], path: Path
) -> Iterator[tuple[PairKind, Batch]]:
    """Pass the batches on, and write them in the published format, which is in lower case."""
    sections: dict[object, list[PairKind]] = {}
    with create_text(path) as file:
        for kind, batch in drawn:
            relations = kind.cell and (kind.cell.premise, kind.cell.hypothesis)
            section = sections.setdefault(relations, [])
            if kind not in section:
                opens = [variance.template_banner(len(sections) - 1)] if kind.cell else []
                file.write(_header(kind, len(section), () if section else opens))
                section.append(kind)
            columns = [zip(repeat(name), forms) for name, forms in batch.forms.items()]
            arguments = zip(*columns, strict=True) if columns else repeat(())
            examples = map(variance.Example, arguments, batch.premises, batch.hypotheses)
            file.write(variance.format_examples(examples, kind.label).lower())
            yield kind, batch


def _header(kind: PairKind, number: int, banners: Sequence[str]) -> str:
    premise, hypothesis = (text.lower() for text in kind.published_templates())
    slots = tuple(
        (name.lower(), tuple(dict.fromkeys(form.lower() for form in kind.forms_of(part))))
        for name, part in kind.parts.items()
    )
    block = variance.Block(number, premise, hypothesis, kind.label, slots, tuple(banners))
    return variance.format_header(block)
