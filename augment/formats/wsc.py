"""The Winograd Schema Challenge's `WSCollection.xml` (Levesque et al. 2012)."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from augment.edits import Span
from augment.errors import InputError
from augment.formats.schemas import LONGEST_SCHEMA, Schema, tidy
from augment.formats.text import open_bytes

_JOINS_LEFT = re.compile(r"[.,;:!?)]|['’]\w")


def read_wsc(path: Path) -> list[Schema]:
    """Every schema. Its `source_id` is the file's name and its number there, from 1."""
    elements = _load(path).iter("schema")
    schemas = [_schema(path, number, element) for number, element in enumerate(elements, 1)]
    if not schemas:
        raise InputError(path, "there is no <schema> in the file")
    return schemas


def _load(path: Path) -> Element:
    """The tree, with each element's line number as its one attribute."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = lambda tag, _: builder.start(
        tag, {"line": str(parser.CurrentLineNumber)}
    )
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        with open_bytes(path) as file:
            parser.ParseFile(file)
    except (expat.ExpatError, LookupError, ValueError) as error:
        where = f"line {parser.CurrentLineNumber}"
        raise InputError(path, f"this is not well-formed XML: {error}", where) from error
    return builder.close()


def _schema(path: Path, number: int, element: Element) -> Schema:
    def error(cause: str) -> InputError:
        return InputError(path, cause, f"line {element.get('line')} (schema {number})")

    def content(tag: str) -> list[str]:
        return [tidy("".join(found.itertext())) for found in element.iterfind(tag)]

    before, after = (" ".join(content(f"text/{tag}")) for tag in ("txt1", "txt2"))
    pronouns, answers = content("text/pron"), content("answers/answer")
    if len(pronouns) != 1 or not pronouns[0] or not before + after:
        raise error("<text> needs <txt1>, one <pron> and <txt2>")
    if len(answers) != 2 or not all(answers):
        raise error("<answers> needs two of <answer>")
    letter = "".join(content("correctAnswer")).rstrip(". ").upper()
    if letter not in ("A", "B"):
        raise error(f"<correctAnswer> must be A or B, not {letter[:40]!r}")
    start = f"{before} " if before else ""
    text = start + pronouns[0] + (after if not after or _JOINS_LEFT.match(after) else f" {after}")
    if len(text) > LONGEST_SCHEMA:
        raise error(f"the schema is over the limit of {LONGEST_SCHEMA} characters")
    pronoun = Span(0, len(pronouns[0])).shifted(len(start))
    candidates = (answers[0], answers[1])
    return Schema(f"{path.name}:{number}", text, pronoun, candidates, "AB".index(letter))
