"""Which columns of a table hold what, and reading one of its rows as an `Example`."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from augment.errors import AugmentError, InputError, some_of
from augment.formats.coref.sentence import align, join_words
from augment.formats.rows.cells import (
    CellError,
    decode,
    find_answers,
    find_marks,
    is_list,
    is_missing,
    is_offset,
    offset_mark,
)
from augment.formats.rows.record import Annotation, Example, Mark, Text, Tokens
from augment.formats.table import column_key
from augment.pronouns import GENDERS

SQUAD = ("context", "question", "answers")
ANSWERS = ("answers", "plausible_answers")
TOKEN_COLUMNS = ("tokens", "words")
ID_COLUMNS = "id uid guid qid idx pairid exampleid rowid sentenceid sentid docid dockey".split()
# The other columns that an edit can make untrue. No more are read: a column may hold images.
RELATED = re.compile(
    "tag|pos|lemma|feat|morph|token|span|entit|label|answer|annot|offset|start|mention|cluster"
    "|ner|qas|parse|^words$",
    re.IGNORECASE,
)
TAG_COLUMN = re.compile("(?:ner|pos|chunk|bio)?tags")
COPY_COLUMN = re.compile("tokens|^words$|parse", re.IGNORECASE)
GENDERED = re.compile(rf"\b(?:{'|'.join(GENDERS)})\b", re.IGNORECASE)
OFFSET_COLUMN = re.compile(r"(?:offset|start|startchar)s?$")
OFFSETS = re.compile(r"""[\[(]\s*\[?['"]?\d+['"]?,\s*['"]?\d|(?:start|begin|offset)\w*['"]:""")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Request:
    """The columns that the user named. Each of `spans` is `COLUMN` or `COLUMN:TEXT_COLUMN`."""

    columns: tuple[str, ...] = ()
    spans: tuple[str, ...] = ()
    person: str | None = None

    def __bool__(self) -> bool:
        return bool(self.columns or self.spans or self.person)


@dataclass(frozen=True)
class Columns:
    """A `Request` in a table's own names."""

    source: Path | str
    texts: tuple[Any, ...]
    spans: Mapping[Any, Any]
    """The text column of each column of spans."""
    quotes: Mapping[Any, Any]
    """For a column of single offsets, such as answer_start, the column of the words there."""
    person: Any
    id: Any
    related: tuple[Any, ...]
    has_questions: bool = False
    running_text: Any = None
    """A column that repeats the tokens as one string."""
    tokens: Any = None
    """A column that was not named, but may hold the tokens of a text that was."""

    @cached_property
    def names(self) -> list[Any]:
        """All that `read` looks at."""
        named = (
            *self.texts,
            *self.spans,
            *self.quotes.values(),
            self.person,
            self.id,
            self.running_text,
            *self.related,
        )
        return [name for name in dict.fromkeys(named) if name is not None]

    def read(self, row: Mapping[Any, Any], where: str) -> Example:
        reader = _RowReader(self, row, where)
        texts = [text for column in self.texts for text in reader.texts(column)]
        name = row.get(self.id)
        ids = {} if is_missing(name) or name == "" else {(self.id,): name}
        # The same id is "007" in a CSV file and 7 once pandas has read it.
        key = (*(text.text for text in texts), *(str(n).lstrip("0") for n in ids.values()))
        has_questions = self.has_questions and isinstance(row.get(self.texts[0]), str)
        return Example(
            where,
            texts,
            key[:1] if has_questions else key,
            ids,
            None if self.person is None else reader.person(),
            has_questions,
            reader.spells_text and all(map(quotes_match, texts)),
            reader.encoded,
            reader.other_offsets(),
        )


def quotes_match(text: Text) -> bool:
    return all(quote == mark.span.of(text.text) for mark in text.marks for _, quote in mark.quotes)


def find_columns(source: Path | str, names: Sequence[Any], request: Request) -> Columns | None:
    """None if the request names no text, and the table is neither SQuAD nor tokens."""
    header = _Header(source, names)
    texts = list(dict.fromkeys(map(header.named, request.columns)))
    context, question, answers = map(header.find, SQUAD)
    has_questions = None not in (context, question, answers) and (not texts or context in texts)
    if has_questions:
        texts = list(dict.fromkeys([context, question, *texts]))
    tokens, running_text = header.find(*TOKEN_COLUMNS), None
    if tokens is not None and (not texts or tokens in texts):
        running_text = header.find("text", "sentence")
        texts = [text for text in texts or [tokens] if text != running_text]
    if not texts:
        return None
    owners = [*texts, running_text] if running_text else texts
    spans = {name: context for name in map(header.find, ANSWERS) if name and has_questions}
    for wanted in request.spans:
        column, owner = header.spans(wanted, owners, spans)
        spans[column] = tokens if owner == running_text else owner
    person = None if request.person is None else header.named(request.person)
    if twice := [name for name in (*spans, person) if name in texts]:
        raise AugmentError(f"the column {twice[0]} is text to rewrite, so it cannot be more")
    others = (name for name in names if name not in (*owners, *spans, person))
    related = tuple(name for name in others if RELATED.search(str(name)))
    id_ = header.find(*ID_COLUMNS)
    id_ = None if id_ in (*owners, person) else id_
    stems = {name: OFFSET_COLUMN.sub("", column_key(str(name))) for name in spans}
    quoting = {name: header.find(f"{stem}text", stem) for name, stem in stems.items() if stem}
    quotes = {name: q for name, q in quoting.items() if q not in (None, name, *owners)}
    return Columns(
        source,
        tuple(texts),
        spans,
        quotes,
        person,
        id_,
        related,
        has_questions,
        running_text,
        tokens if tokens in related else None,
    )


class NoTextError(InputError):
    """A table in which no column was named, and none is known by its name."""

    @classmethod
    def among(cls, source: Path | str, names: Sequence[Any], option: str = "--column") -> Self:
        return cls(source, f"say with {option} which text to rewrite ({_found(names)})")


def _words(name: Any) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+", str(name).lower()))


def _found(names: Sequence[Any]) -> str:
    return "found: " + some_of([str(name).strip()[:30] for name in names], ", ", shown=20)


@dataclass(frozen=True, slots=True)
class _Header:
    source: Path | str
    names: Sequence[Any]

    def find(self, *wanted: Any) -> Any:
        """The first of these that the table has, however it spells it."""
        for name in wanted:
            key = column_key(str(name))
            found = [own for own in self.names if own == name]
            found = found or [own for own in self.names if column_key(str(own)) == key]
            if len(found) > 1:
                raise InputError(self.source, f"two columns are called {name}")
            if found:
                return found[0]
        return None

    def named(self, name: Any) -> Any:
        if (found := self.find(name)) is None:
            raise InputError(self.source, f"missing column {name} ({_found(self.names)})")
        return found

    def spans(self, wanted: str, texts: Sequence[Any], known: Mapping[Any, Any]) -> tuple[Any, Any]:
        """A column of spans, and the column whose characters they count."""
        name, _, owner = re.sub("=", ":", wanted).rpartition(":")
        if name and wanted not in self.names:
            if self.named(owner) not in texts:
                raise AugmentError(f"{wanted} puts spans on {owner}, which is not being rewritten")
            return self.named(name), self.named(owner)
        column = self.named(wanted)
        if len(texts) == 1 or column in known:
            return column, known.get(column, texts[0])
        # premise_spans goes with premise, and spans_2 with text_2.
        telling = _words(column) - set.intersection(*map(_words, texts))
        if len(alike := [text for text in texts if _words(text) & telling]) == 1:
            return column, alike[0]
        advice = f"write {wanted}:{texts[0]} to confirm that, or name another column"
        logger.warning("warning: taking %s as spans on %s; %s", column, texts[0], advice)
        return column, texts[0]


class _RowReader:
    def __init__(self, columns: Columns, row: Mapping[Any, Any], where: str) -> None:
        self._columns, self._row, self._where = columns, row, where
        self._spans = dict(columns.spans)
        self._has_characters = False
        self.encoded: dict[str, str] = {}
        self.spells_text = True
        self._followed: set[Any] = set()

    def texts(self, column: Any) -> Iterator[Text]:
        value: Any = self._row.get(column)
        is_tokens = column_key(str(column)) in TOKEN_COLUMNS
        if isinstance(value, str) and is_tokens and value.lstrip().startswith("["):
            value = self._decoded(column)
        if isinstance(value, str):
            self._has_characters = True
            self._adopt_tokens(column)
            yield Text(value, (column,), self._marks(column, value), self._tokens_of(value))
        elif is_list(value) and all(isinstance(item, str) for item in value):
            if is_tokens or not any(" " in item for item in value):
                yield self._tokens(column, list(value))
            else:
                self._refuse_spans(column, "it holds several texts")
                yield from (Text(item, (column, n)) for n, item in enumerate(value))
        elif is_list(value) or isinstance(value, Mapping | bytes):
            raise self._error(column, f"should be a text or a list of tokens, not {value!r:.40}")

    def person(self) -> tuple[str, ...]:
        value = self._row.get(self._columns.person)
        if isinstance(value, str) and value.lstrip().startswith("["):
            value = self._decoded(self._columns.person)
        names: Any = value if is_list(value) else [value]
        if not all(isinstance(name, str) or is_missing(name) for name in names):
            raise self._error(self._columns.person, f"should be a name, not {value!r:.40}")
        # SQuAD's titles are written as Ada_Obi.
        names = (name.replace("_", " ").strip() for name in names if isinstance(name, str))
        return tuple(filter(None, names))

    def other_offsets(self) -> list[str]:
        known = {*self._spans, *self._followed}
        others = (name for name in self._columns.related if name not in known)
        return [str(name) for name in others if self._is_offsets(name) or self._is_copy(name)]

    def _is_copy(self, column: Any) -> bool:
        """Whether a column repeats a pronoun, as a parse tree or word pieces do."""
        value = self._row.get(column)
        return bool(COPY_COLUMN.search(str(column)) and GENDERED.search(str(value)))

    def _is_offsets(self, column: Any) -> bool:
        value: Any = self._row.get(column)
        if not self._has_characters or is_missing(value) or (is_list(value) and not len(value)):
            return False
        if OFFSET_COLUMN.search(column_key(str(column))):
            return True
        first = value[0] if is_list(value) else value
        if isinstance(first, str):  # a flat list of numbers is a tag for each token
            return first.lstrip()[1:].lstrip().startswith(tuple("[({\"'")) and _has_offsets(first)
        return (is_list(first) or isinstance(first, Mapping)) and _has_offsets(first)

    def _tokens(self, column: Any, words: list[str]) -> Text:
        annotations = list(self._annotations(len(words)))
        twin = self._columns.running_text
        if isinstance(text := self._row.get(twin), str) and text:
            if (spans := align(words, text)) is not None:
                self._has_characters = True
                tokens = Tokens((column,), spans, annotations)
                return Text(text, (twin,), self._marks(column, text), tokens)
            self.spells_text = False
        else:
            self._refuse_spans(column, "it holds tokens, whose numbers never change")
        text, spans = join_words((word, True) for word in words)
        return Text(text, None, tokens=Tokens((column,), spans, annotations))

    def _tokens_of(self, text: str) -> Tokens | None:
        """The row's tokens, if they spell this text."""
        column = self._columns.tokens
        if column is None or column in self._followed:
            return None
        words: Any = self._row.get(column)
        if isinstance(words, str) and words.lstrip().startswith("["):
            with suppress(InputError):  # the column is then reported as one that did not follow
                words = self._decoded(column)
        if not (is_list(words) and all(isinstance(word, str) for word in words)):
            return None
        if not (spans := align(words, text)) or text[spans[-1].end :].strip():
            return None
        self._followed.add(column)
        return Tokens((column,), spans, list(self._annotations(len(spans), besides=column)))

    def _annotations(self, count: int, besides: Any = None) -> Iterator[Annotation]:
        for name in (name for name in self._columns.related if name != besides):
            key, values = column_key(str(name)), self._row.get(name)
            is_parallel = TAG_COLUMN.fullmatch(key)
            if isinstance(values, str) and values.startswith("[") and ("pos" in key or is_parallel):
                values = self._decoded(name)
            elif isinstance(values, str) and values.startswith("[") and key in ("ner", "labels"):
                with suppress(CellError):  # these names need not mean a list
                    values = decode(values)
            size = len(values) if values is not None and is_list(values) else 0
            if is_parallel and size not in (0, count):
                raise self._error(name, f"has {size} tags for {count} tokens")
            if values is not None and size == count > 0:
                if "lemma" in key:
                    yield Annotation(name, "lemma", values)
                else:
                    is_features = "feat" in key or "morph" in key
                    yield Annotation(name, "features" if is_features else "tag", values)

    def _adopt_tokens(self, column: Any) -> None:
        """Prodigy lists a text's tokens as spans."""
        tokens: Any = self._row.get("tokens")
        is_spans = is_list(tokens) and len(tokens) and isinstance(tokens[0], dict)
        if is_spans and len(self._columns.texts) == 1 and {"start", "end"} <= tokens[0].keys():
            self._spans.setdefault("tokens", column)

    def _marks(self, column: Any, text: str) -> list[Mark]:
        marks: list[Mark] = []
        for name in (name for name, owner in self._spans.items() if owner == column):
            value: Any = self._row.get(name)
            is_answers = self._columns.has_questions and column_key(str(name)) == "answers"
            if isinstance(value, str) and (not is_answers or value.lstrip().startswith(("[", "{"))):
                value = self._decoded(name)
            try:
                if is_offset(value) and not is_answers:
                    quoting = self._columns.quotes.get(name)
                    quote = (quoting, self._row.get(quoting)) if quoting else None
                    marks += [offset_mark(name, value, text, quote)] if int(value) != -1 else []
                else:
                    marks += (find_answers if is_answers else find_marks)(value, (name,), text)
            except CellError as error:
                raise self._error(name, str(error)) from error
        return marks

    def _refuse_spans(self, column: Any, cause: str) -> None:
        if column in self._spans.values():
            raise self._error(column, f"can have no character spans: {cause}")

    def _decoded(self, column: Any) -> Any:
        self.encoded[column] = self._row[column]
        try:
            return decode(self._row[column])
        except CellError as error:
            raise self._error(column, str(error)) from error

    def _error(self, column: Any, cause: str) -> InputError:
        return InputError(self._columns.source, f"{column} {cause}", self._where)


def _has_offsets(value: Any) -> bool:
    return bool(OFFSETS.search(str(list(value) if is_list(value) else value)))
