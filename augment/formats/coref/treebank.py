"""The ten columns that CoNLL-U and CoNLL-U Plus share: their trees, and changing their words."""

import re
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from augment.edits import Edit, apply_edits
from augment.formats.coref.conllu import ENTITY, NEWDOC, NOT_A_WORD, attributes_in
from augment.formats.coref.document import Document
from augment.formats.coref.lines import with_fields
from augment.formats.coref.sentence import (
    PENN_TAGS,
    Change,
    Changes,
    GoldWord,
    Sentence,
    align,
    join_words,
)
from augment.formats.text import line_end

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
TEXT = re.compile(r"(\s*#\s*text\s*= ?)(.*?)([\r\n]*)")
IDENTIFIER = re.compile(r"\s*#\s*(?:sent_id|newpar\s+id)\s*=\s*\S")
COLUMNS = re.compile(r"\s*#\s*global\.columns\b")
FILE_WIDE_IDS = re.compile(r"\s*#\s*global\.Entity\s*=\s*eid\b")
# These describe the old spelling of a word.
SPELLING_NOTES = ("MSeg", "CorrectForm", "Translit", "LTranslit")
ENTITY_ID = re.compile(r"(\(|\)|^)([^()\[\]-]+)")
LINKED_ID = re.compile(r"(^|[<,])([^<,:]+)")


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def is_word(self) -> bool:
        return not NOT_A_WORD.fullmatch(self.cells[ID])

    def misc(self, name: str) -> str | None:
        return attributes_in(self.cells[MISC]).get(name)


@dataclass(frozen=True, slots=True)
class _Token:
    """What stands in the text: one word, or a multiword token such as "she's" and its words."""

    row: _Row
    words: list[_Row]


def sentence(document: Document, positions: range) -> Sentence:
    tokens = _tokens(_rows(document, _block(document, positions)))
    text, spans = join_words(
        (word.cells[FORM], word is token.words[-1] and token.row.misc("SpaceAfter") != "No")
        for token in tokens
        for word in token.words
    )
    rows = [word for token in tokens for word in token.words]
    position_of = {document.word_lines[position]: position for position in positions}
    words = [
        GoldWord(position_of[row.line], span, _tag(row), row.cells[LEMMA], head, row.cells[DEPREL])
        for row, span, head in zip(rows, spans, _heads(document, rows), strict=True)
    ]
    return Sentence(text, words)


def write(document: Document, changes: Changes, suffix: str = "") -> str:
    lines = list(document.source.lines)
    by_line = {document.word_lines[position]: change for position, change in changes.items()}
    for number in set(map(document.sentence_of, changes)):
        block = _block(document, document.sentences[number])
        _change_sentence(lines, block, _rows(document, block), by_line)
    return "".join(_renamed(document, lines, suffix) if suffix else lines)


def _block(document: Document, positions: range) -> range:
    """The sentence's lines, with its comments."""
    lines = document.source.lines
    start, end = document.word_lines[positions[0]], document.word_lines[positions[-1]]
    while start and lines[start - 1].strip():
        start -= 1
    while end < len(lines) and lines[end].strip():
        end += 1
    return range(start, end)


def _has_tabs(line: str) -> bool:
    """Tabs let a cell hold spaces. Universal Anaphora's files are often aligned with spaces."""
    cells = line.strip().split("\t")
    return len(cells) > MISC and all(cell and cell == cell.strip() for cell in cells[:MISC])


def _rows(document: Document, block: range) -> list[_Row]:
    rows = []
    for index in block:
        line = document.source.lines[index].strip()
        if not line.startswith("#"):
            rows.append(_Row(index, line.split("\t" if _has_tabs(line) else None)))
            if len(rows[-1].cells) <= MISC:
                raise document.source.error(index, "a column is empty; write _ for no value")
    return rows


def _with_cells(line: str, cells: dict[int, str]) -> str:
    if not _has_tabs(line):
        return with_fields(line, cells)
    old = line.strip().split("\t")
    new = "\t".join(cells.get(column, cell) for column, cell in enumerate(old))
    return line.replace(line.strip(), new)


def _tokens(rows: list[_Row]) -> list[_Token]:
    tokens: list[_Token] = []
    last_word = None
    for row in rows:
        if not row.is_word:
            if "-" in row.cells[ID]:
                tokens.append(_Token(row, []))
                last_word = row.cells[ID].partition("-")[2]
        elif last_word:
            tokens[-1].words.append(row)
            last_word = None if row.cells[ID] == last_word else last_word
        else:
            tokens.append(_Token(row, [row]))
    return tokens


def _tag(row: _Row) -> str | None:
    """The Penn tag; without one, what the features say about pronouns and finite verbs."""
    if row.cells[XPOS] in PENN_TAGS:
        return row.cells[XPOS]
    features = attributes_in(row.cells[FEATS])
    if features.get("PronType") == "Prs" and (features.keys() & {"Poss", "Case"}):
        return "PRP$" if "Poss" in features and row.cells[FORM].lower() != "hers" else "PRP"
    if features.get("VerbForm") != "Fin":
        return None
    if [features.get(name) for name in ("Tense", "Person", "Number")] == ["Pres", "3", "Sing"]:
        return "VBZ"
    return "VBD" if features.get("Tense") == "Past" else None


def _heads(document: Document, rows: list[_Row]) -> list[int] | list[None]:
    if any("_" in (row.cells[HEAD], row.cells[DEPREL]) for row in rows):
        return [None] * len(rows)
    indices = {row.cells[ID]: index for index, row in enumerate(rows)}
    heads = {}
    for index, row in enumerate(rows):
        if row.cells[HEAD] in indices:
            heads[index] = indices[row.cells[HEAD]]
        elif row.cells[HEAD] != "0":
            raise document.source.error(row.line, f"the head {row.cells[HEAD]} is not a word here")
    try:
        TopologicalSorter({index: [head] for index, head in heads.items()}).prepare()
    except CycleError as error:
        line = rows[error.args[1][0]].line
        raise document.source.error(line, "the heads run in a circle") from error
    return [heads.get(index, index) for index in range(len(rows))]


def _change_sentence(
    lines: list[str], block: range, rows: list[_Row], changes: dict[int, Change]
) -> None:
    by_id = {row.cells[ID]: row for row in rows}
    for row in rows:
        original = by_id.get(row.misc("CopyOf") or "", row)  # an empty node repeats a word
        if original.line in changes and original.cells[FORM] == row.cells[FORM]:
            lines[row.line] = _with_cells(lines[row.line], _new_cells(row, changes[original.line]))
        elif row.line in changes:
            lines[row.line] = _with_cells(lines[row.line], _new_cells(row, changes[row.line]))
    tokens = _tokens(rows)
    forms = [_new_form(token, changes) for token in tokens]
    for token, form in zip(tokens, forms, strict=True):
        if not token.row.is_word:
            lines[token.row.line] = _with_cells(lines[token.row.line], {FORM: form})
    for index in block:
        if text := TEXT.fullmatch(lines[index]):
            lines[index] = text[1] + _new_text(text[2], tokens, forms) + text[3]


def _new_form(token: _Token, changes: dict[int, Change]) -> str:
    old = [word.cells[FORM] for word in token.words]
    new = [changes[w.line].form if w.line in changes else w.cells[FORM] for w in token.words]
    return token.row.cells[FORM] if new == old else "".join(new)


def _new_text(text: str, tokens: list[_Token], forms: list[str]) -> str:
    """Edit the comment where it stands; rebuild it only if it never matched the tokens."""
    spans = align((token.row.cells[FORM] for token in tokens), text)
    if spans is None:
        spaces = (token.row.misc("SpaceAfter") != "No" for token in tokens)
        return join_words(zip(forms, spaces, strict=True))[0]
    edits = (Edit(s.start, s.end, form, "word") for s, form in zip(spans, forms, strict=True))
    return apply_edits(text, edits).text


def _new_cells(row: _Row, change: Change) -> dict[int, str]:
    cells = {
        FORM: change.form,
        LEMMA: change.new_lemma(row.cells[LEMMA]),
        XPOS: change.new_tag(row.cells[XPOS]),
    }
    if change.form != row.cells[FORM]:
        change = replace(change, features={**change.features, "Typo": None})
        notes = [n for n in row.cells[MISC].split("|") if n.split("=")[0] not in SPELLING_NOTES]
        cells[MISC] = "|".join(notes) or "_"
    cells[FEATS] = change.new_features(row.cells[FEATS])
    return cells


def _renamed(document: Document, lines: list[str], suffix: str) -> list[str]:
    """A copy that can follow its original in one file, where ids must not repeat."""
    newline = line_end(lines[0]) or "\n"
    # CorefUD's ids (e1) hold across the file; plain numbers are local to a document.
    file_wide = any(map(FILE_WIDE_IDS.match, lines)) or not all(map(str.isdigit, document.entities))
    opening = f"# newdoc id = {document.source.fresh_name}{suffix}{newline}"
    renamed = [] if document.name else [opening]
    for line in lines:
        if COLUMNS.match(line) or (NEWDOC.match(line) and not document.name):
            continue
        if NEWDOC.match(line) or IDENTIFIER.match(line):
            line = line.rstrip() + suffix + line_end(line)
        elif (
            file_wide and _has_tabs(line) and ENTITY.search(misc := line.strip().split("\t")[MISC])
        ):
            items = (_rename_entities(item, suffix) for item in misc.split("|"))
            line = _with_cells(line, {MISC: "|".join(items)})
        renamed.append(line)
    return renamed


def _rename_entities(item: str, suffix: str) -> str:
    name, equals, value = item.partition("=")
    pattern = {"Entity": ENTITY_ID, "Bridge": LINKED_ID, "SplitAnte": LINKED_ID}.get(name)
    return name + equals + pattern.sub(lambda id_: id_[0] + suffix, value) if pattern else item
