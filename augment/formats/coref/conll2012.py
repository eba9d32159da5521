"""CoNLL-2012: a word a line, with coreference brackets in the last column. Also GUM's kind."""

import re

from augment.formats.coref.brackets import Brackets
from augment.formats.coref.constituents import dependencies
from augment.formats.coref.document import Document, Excerpt, split_at
from augment.formats.coref.lines import with_fields
from augment.formats.coref.segmenting import find_sentences
from augment.formats.coref.sentence import PENN_TAGS, Changes, Sentence, spaced_sentence
from augment.formats.text import line_end

BEGIN = re.compile(r"\s*#\s*begin document\b\s*(.*?)\s*$", re.IGNORECASE)
END = re.compile(r"\s*#\s*end document\b", re.IGNORECASE)
NOTHING = ("-", "_")
# The number alone tells entities apart. GICoref stars some mentions, as in (1*), and GUM adds a
# type and a Wikipedia title, as in (place-3-Mercury_(planet)).
ID = r"(?:[A-Za-z][A-Za-z_]*+-)?(\d++)\*?(?:-(?:_\([^()|]*\)|[^()|])*+)?"
BRACKET = re.compile(rf"\({ID}(\))?|{ID}\)")
CELL = re.compile(rf"(?>(?:{BRACKET.pattern})\|?)+")
NAME_AND_PART = re.compile(r"\((.*)\)\s*;.*")
WORD, TAG, PARSE_BIT, LEMMA = 3, 4, 5, 6


def parse(source: Excerpt, *, for_scoring: bool = False) -> Document:
    """Lines outside the document are passed over, but words there would miss their rewrite.

    For scoring they are passed over too, as by the Perl scorer, and no sentence is guessed.
    """
    name: str | None = None
    ended = False
    words: list[str] = []
    word_lines: list[int] = []
    sentence_ends: list[int] = []
    stray: list[int] = []
    brackets = Brackets(source)
    for index, line in enumerate(source.lines):
        fields = line.split()
        if not fields:
            sentence_ends.append(len(words))
        elif fields[0][0] == "#" and not _is_word_line(fields):
            if begin := BEGIN.match(line):
                name = begin[1]
            ended = name is not None and (ended or bool(END.match(line)))
        elif name is None or ended:
            if not for_scoring and len(fields) > 1 and _is_cell(fields[-1]):
                cause = "this word lies outside #begin document ... #end document"
                raise source.error(index, cause)
            stray.append(index)
        else:
            if fields[-1] not in NOTHING:
                _read_cell(source, index, len(words), brackets)
            words.append(fields[_word_column(fields)])
            word_lines.append(index)
    if name is None:
        raise source.error(0, "there is no #begin document line")
    if not ended:
        raise source.error(len(source.lines) - 1, f"document {name} has no #end document line")
    sentences = split_at(sentence_ends, len(words))
    if len(sentences) == 1 and not for_scoring and _is_numbered(source.lines[word_lines[0]]):
        sentences = find_sentences(words)
    entities = brackets.mentions()
    return Document(name, words, sentences, entities, source, word_lines, stray_lines=stray)


def _is_numbered(line: str) -> bool:
    """Whether this is GUM's `number word brackets`, where no blank line ends a sentence."""
    return _word_column(line.split()) == 1


def _is_cell(field: str) -> bool:
    return field in NOTHING or bool(CELL.fullmatch(field))


def _is_word_line(fields: list[str]) -> bool:
    """In the two-column layout, a word such as # or #MeToo starts its line."""
    return len(fields) == 2 and _is_cell(fields[1])


def _word_column(fields: list[str]) -> int:
    """The fourth as a rule, but short layouts start `word`, `number word` or `name number word`."""
    if len(fields) > 3 and fields[2].isdigit():
        return WORD
    if len(fields) > 2 and fields[0].isdigit():
        return 1
    return 2 if len(fields) > 3 and fields[1].isdigit() else 0


def _read_cell(source: Excerpt, index: int, position: int, brackets: Brackets) -> None:
    line = source.lines[index].rstrip("\r\n")
    cell = line.split()[-1]
    if not CELL.fullmatch(cell):
        if line.endswith("\t"):
            return  # the last column is empty, as in LitBank
        raise source.error(
            index, f"the last column should be - or brackets such as (7, 7) or (7), not {cell!r}"
        )
    for opening, single, closing in BRACKET.findall(cell):
        label = (opening or closing).lstrip("0") or "0"
        if opening:
            brackets.open(label, position, index)
        if single or closing:
            brackets.close(label, position + 1, index)


def sentence(document: Document, positions: range) -> Sentence:
    plain = spaced_sentence(document, positions)
    rows = [document.source.lines[document.word_lines[n]].split() for n in positions]
    tags = [tag if (tag := _annotation(row, TAG)) in PENN_TAGS else None for row in rows]
    words = [
        word._replace(tag=tag, lemma=_annotation(row, LEMMA))
        for word, tag, row in zip(plain.words, tags, rows, strict=True)
    ]
    bits = [_annotation(row, PARSE_BIT) or "" for row in rows]
    forms = document.words[positions.start : positions.stop]
    if all(tags) and (tree := dependencies(forms, [tag or "" for tag in tags], bits)):
        pairs = zip(words, tree, strict=True)
        words = [word._replace(head=head, dep=dep) for word, (head, dep) in pairs]
    return Sentence(plain.text, words)


def _annotation(fields: list[str], column: int) -> str | None:
    present = _word_column(fields) == WORD and column < len(fields) - 1
    return fields[column] if present and fields[column] not in NOTHING else None


def write(document: Document, changes: Changes, suffix: str = "") -> str:
    lines = list(document.source.lines)
    for position, change in changes.items():
        index = document.word_lines[position]
        fields = lines[index].split()
        new = {_word_column(fields): change.form}
        if tag := _annotation(fields, TAG):
            new[TAG] = change.new_tag(tag)
        if lemma := _annotation(fields, LEMMA):
            new[LEMMA] = change.new_lemma(lemma)
        lines[index] = with_fields(lines[index], new)
    if suffix:
        _rename(document, lines, suffix)
    return "".join(lines)


def _rename(document: Document, lines: list[str], suffix: str) -> None:
    """`(name); part 0` keeps its form, which readers match, and the first column follows."""
    parted = NAME_AND_PART.fullmatch(document.name)
    stem, at = (parted[1], parted.end(1)) if parted else (document.name, len(document.name))
    for index, line in enumerate(lines):
        if BEGIN.match(line) and not document.name:
            lines[index] = f"{line.rstrip()} {document.source.fresh_name}{suffix}{line_end(line)}"
        elif BEGIN.match(line) or END.match(line):
            if document.name and line.rstrip().endswith(document.name):
                cut = len(line.rstrip()) - len(document.name) + at
                lines[index] = line[:cut] + suffix + line[cut:]
        elif (fields := line.split()) and fields[0] == stem and _word_column(fields) == WORD:
            lines[index] = with_fields(line, {0: stem + suffix})
