"""CoNLL-U with CorefUD's `Entity=` brackets in the last column."""

import re

from augment.formats.coref.brackets import Brackets
from augment.formats.coref.document import Document, Excerpt, Mention, split_at

NEWDOC = re.compile(r"\s*#\s*newdoc\b(?:\s*id\b)?\s*=?\s*(.*?)\s*$", re.IGNORECASE)
ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
BRACKET = re.compile(r"\(([^()-]+)[^()]*(\))?|([^()]+)\)|(.)")
PART = re.compile(r"(.+)\[(\d{1,3})/(\d{1,3})\]")
NOT_A_WORD = re.compile(r"\d+[-.]\d+")


def parse(source: Excerpt) -> Document:
    name = ""
    words: list[str] = []
    word_lines: list[int] = []
    sentence_ends: list[int] = []
    brackets = Brackets(source)
    for index, line in enumerate(source.lines):
        line = line.strip()
        if not line:
            sentence_ends.append(len(words))
        elif line[0] == "#":
            if newdoc := NEWDOC.match(line):
                name = newdoc[1]
        else:
            cells = line.split("\t")
            if len(cells) < 10:
                raise source.error(index, f"found {len(cells)} tab-separated columns, not 10")
            start = len(words)
            if cells[0].isdecimal():
                words.append(cells[1])
                word_lines.append(index)
            elif not NOT_A_WORD.fullmatch(cells[0]):
                raise source.error(index, f"{cells[0]!r} is not the number of a word")
            if entity := ENTITY.search(cells[9]):
                _read_brackets(entity[1], Mention(start, len(words)), source, index, brackets)
    sentences = split_at(sentence_ends, len(words))
    labelled = brackets.mentions()
    _require_all_parts(labelled, source)
    return Document(name, words, sentences, _join_parts(labelled), source, word_lines)


def attributes_in(cell: str) -> dict[str, str]:
    """The names and values of a cell such as `Case=Nom|Number=Sing`."""
    return dict(item.split("=", 1) for item in cell.split("|") if "=" in item)


def _read_brackets(
    value: str, word: Mention, source: Excerpt, index: int, brackets: Brackets
) -> None:
    for opening, single, closing, stray in BRACKET.findall(value):
        if stray:
            raise source.error(index, f"Entity={value} is not a run of brackets such as (e1 or e1)")
        if opening:
            brackets.open(opening, word.start, index)
        if single or closing:
            brackets.close(opening or closing, word.end, index)


def _parts(label: str) -> list[str]:
    """The labels of all parts of a discontinuous mention, given one of them."""
    part = PART.fullmatch(label)
    return [f"{part[1]}[{n + 1}/{part[3]}]" for n in range(int(part[3]))] if part else []


def _require_all_parts(labelled: dict[str, list[Mention]], source: Excerpt) -> None:
    for label, mentions in labelled.items():
        if any(len(labelled.get(other, ())) != len(mentions) for other in _parts(label)):
            index = next(n for n, line in enumerate(source.lines) if f"({label}" in line)
            raise source.error(index, f"the discontinuous mention {label} lacks one of its parts")


def _join_parts(labelled: dict[str, list[Mention]]) -> dict[str, list[Mention]]:
    """Make one mention of `e1[1/2]` and `e1[2/2]`. Mentions of empty nodes alone have no words."""
    entities: dict[str, list[Mention]] = {}
    for label, mentions in labelled.items():
        if parts := _parts(label):
            if label != parts[0]:
                continue
            label = label.rpartition("[")[0]
            pieces = zip(*(labelled[part] for part in parts), strict=True)
            mentions = list(map(Mention.joining, pieces))
        entities.setdefault(label, []).extend(m for m in mentions if m.start < m.end)
    return {label: sorted(mentions) for label, mentions in entities.items() if mentions}
