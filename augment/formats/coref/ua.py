"""Universal Anaphora's CoNLL-U Plus: markables in columns after CoNLL-U's ten."""

import logging
import re
from dataclasses import dataclass
from itertools import islice

from augment.formats.coref.conllu import NEWDOC, attributes_in
from augment.formats.coref.document import Document, Excerpt, Mention, split_at

IDENTITY, BRIDGING, DISCOURSE_DEIXIS = 10, 11, 12
ROWS_TO_MEASURE = 10
MINIMAL_SPAN = re.compile(r"(\d{1,9})(?:,(\d{1,9}))?")

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Markable:
    attributes: dict[str, str]
    line: int
    parts: list[Mention]
    """Several if it is discontinuous."""

    @property
    def mention(self) -> Mention:
        return Mention.joining(self.parts)


def parse(
    source: Excerpt, *, column: int = IDENTITY, minimal_spans: bool = False, bridges: bool = False
) -> Document:
    """Read one layer of markables, and the minimal spans and bridges only if they are wanted.

    Every token line is a word here, multiword tokens and empty nodes too, as `Min` counts them.
    """
    name = ""
    words: list[str] = []
    word_lines: list[int] = []
    sentence_ends: list[int] = []
    markables: dict[str, _Markable] = {}
    unfinished: dict[str, int] = {}
    width = _width(source)
    for index, fields in enumerate(map(str.split, source.lines)):
        if len(fields) > column and fields[0][0] != "#":
            if len(fields) > width:
                fields = _cells(source.lines[index], width)
            if fields[column] != "_":
                _read_cell(fields[column], len(words), source, index, markables, unfinished)
            words.append(fields[1])
            word_lines.append(index)
        elif not fields:
            sentence_ends.append(len(words))
        elif fields[0][0] != "#":
            raise source.error(index, f"found {len(fields)} columns, but {column + 1} are needed")
        elif newdoc := NEWDOC.match(source.lines[index]):
            name = newdoc[1]
    if unfinished:
        label, start = next(iter(unfinished.items()))
        raise source.error(word_lines[start], f"markable {label} opens but never closes")
    entities, members = _group(markables)
    return Document(
        name,
        words,
        split_at(sentence_ends, len(words)),
        entities,
        source,
        word_lines,
        members=members,
        non_referring=frozenset(entity for entity in entities if entity.endswith("-Pseudo")),
        minimal_spans=_minimal_spans(source, markables) if minimal_spans else {},
        bridges=_bridges(source, word_lines, markables) if bridges else {},
    )


def _width(source: Excerpt) -> int:
    """The number of columns, judged from the first words."""
    rows = (row for row in map(str.split, source.lines) if row and row[0][0] != "#")
    return min(map(len, islice(rows, ROWS_TO_MEASURE)), default=0)


def _cells(line: str, width: int) -> list[str]:
    """Any white space parts the columns, but between tabs a cell may hold "New York"."""
    cells = line.strip().split("\t")
    return cells if len(cells) == width else line.split()


def _read_cell(
    cell: str,
    position: int,
    source: Excerpt,
    index: int,
    markables: dict[str, _Markable],
    unfinished: dict[str, int],
) -> None:
    """`unfinished` has the first word of each open markable, by its id, the latest last."""
    closings, *openings = cell.split("(")
    *names, rest = closings.split(")")
    if rest:
        raise source.error(index, f"expected _ or brackets such as (EntityID=1|..., not {cell!r}")
    for name in names:
        closed = name or next(reversed(unfinished), "")
        if closed not in unfinished:
            which = f"markable {name}" if name else "a markable"
            raise source.error(index, f"{which} closes but never opened")
        markables[closed].parts.append(Mention(unfinished.pop(closed), position + 1))
    for opening in openings:
        body = opening.removesuffix(")")
        if ")" in body:
            raise source.error(index, f"closing brackets must come first in the cell {cell!r}")
        attributes = attributes_in(body)
        label = attributes.get("MarkableID")
        if not label or not attributes.get("EntityID"):
            raise source.error(index, f"({body} needs both an EntityID and a MarkableID")
        if (markable := markables.get(label)) is None:
            markables[label] = markable = _Markable(attributes, index, [])
        elif label in unfinished or markable.attributes["EntityID"] != attributes["EntityID"]:
            cause = f"the MarkableID {label} is used twice, but not for two parts of one mention"
            raise source.error(index, cause)
        else:
            markable.attributes = attributes | markable.attributes
        if body == opening:
            unfinished[label] = position
        else:
            markable.parts.append(Mention(position, position + 1))


def _group(
    markables: dict[str, _Markable],
) -> tuple[dict[str, list[Mention]], dict[str, list[str]]]:
    entities: dict[str, list[Mention]] = {}
    members: dict[str, list[str]] = {}
    for markable in markables.values():
        entity = markable.attributes["EntityID"]
        entities.setdefault(entity, []).append(markable.mention)
        if plurals := markable.attributes.get("ElementOf"):
            for plural in filter(None, plurals.split(",")):
                members.setdefault(plural, []).append(entity)
    return entities, members


def _minimal_spans(source: Excerpt, markables: dict[str, _Markable]) -> dict[Mention, Mention]:
    spans = {}
    for markable in markables.values():
        if value := markable.attributes.get("Min"):
            match = MINIMAL_SPAN.fullmatch(value)
            if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
                raise source.error(markable.line, f"Min={value} should be like Min=5 or Min=5,6")
            spans[markable.mention] = Mention(int(match[1]) - 1, int(match[2] or match[1]))
    return spans


def _bridges(
    source: Excerpt, word_lines: list[int], markables: dict[str, _Markable]
) -> dict[Mention, Mention]:
    bridges = {}
    width = _width(source)
    for index in word_lines:
        cell = "".join(_cells(source.lines[index], width)[BRIDGING : BRIDGING + 1])
        for item in cell.split("(")[1:]:
            attributes = attributes_in(item.rstrip(")"))
            labels = [attributes.get(name, "") for name in ("MarkableID", "MentionAnchor")]
            if all(label in markables for label in labels):
                bridges[markables[labels[0]].mention] = markables[labels[1]].mention
            else:
                cause = f"the bridge ({item} names an unknown markable, and is left out"
                logger.warning("%s", source.error(index, cause))
    return bridges
