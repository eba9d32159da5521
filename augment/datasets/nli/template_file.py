"""The YAML form of a phenomenon: premises, slots with fillers, and labelled hypotheses."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from augment.datasets.slots import Plural
from augment.options import Options

Grade = Literal["simple", "medium", "complex"]
LONGEST_TEXT = 1_000


def _plain(text: str) -> str:
    text = " ".join(text.split())
    if not text:
        raise ValueError("is empty")
    if mark := re.search(r"[*<>]|^#", text):
        raise ValueError(f"{mark[0]} has a meaning in the published text format; leave it out")
    return text


def _file_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_]{1,40}", name):
        raise ValueError("goes into file names, so use up to 40 ASCII letters, digits and _")
    return name


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("YAML reads yes, no, on and off as true or false; put the word in quotes")
    if isinstance(value, dict) and list(value.values()) == [None]:
        raise ValueError("put text that starts with { in quotes")
    return str(value) if isinstance(value, int) else value


def _filler(value: object) -> str:
    marked = isinstance(value, dict) and list(value) == ["plural"]
    text = _as_text(value["plural"] if marked and isinstance(value, dict) else value)
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise ValueError(f"a filler is text of up to {LONGEST_TEXT} characters, or `plural: TEXT`")
    if ";" in text:
        raise ValueError("; separates fillers in the published text format; leave it out")
    return Plural(_plain(text)) if marked else _plain(text)


Text = Annotated[
    str, Field(max_length=LONGEST_TEXT), BeforeValidator(_as_text), AfterValidator(_plain)
]
Name = Annotated[str, BeforeValidator(_as_text), AfterValidator(_file_name)]
Fillers = Annotated[list[Annotated[str, PlainValidator(_filler)]], Field(min_length=1)]


class HypothesisEntry(Options):
    """Either a whole `text`, or the premise with the words `replace` changed to `with`."""

    label: Annotated[
        Literal["entailment", "neutral", "contradiction"],
        BeforeValidator(lambda label: str(label).strip().lower()),
    ]
    name: Text | None = None
    text: Text | None = None
    replace: Text | None = None
    replacement: str | None = Field(default=None, alias="with")

    @model_validator(mode="after")
    def _has_one_form(self) -> "HypothesisEntry":
        edits = (self.replace is not None, self.replacement is not None)
        if edits != (self.text is None,) * 2:
            raise ValueError("give either `text`, or both `replace` and `with`")
        if self.replacement:
            _plain(self.replacement)
        return self


class TemplateEntry(Options):
    id: Name
    premise: Text
    """With `{slot}` for a filler, and `{slot:is|are}` for a word that agrees with it."""
    grade: Grade | None = None
    """Checked against the parse; without it, the parse decides."""
    slots: dict[str, Fillers | str] = Field(default_factory=dict)
    """A slot's own fillers, or the name of a shared list; by default, the list of its name."""
    hypotheses: tuple[HypothesisEntry, ...] = ()
    other_verb: dict[Text, Text] = Field(default_factory=dict)
    """Such as `{sent: mailed}`: the verb for Lex2b, which no template may have in Lex1."""


class PhenomenonFile(Options):
    name: Name
    inference: Text | None = None
    """DNC's `type-of-inference`; by default, the name."""
    affirmative: bool = False
    """Whether to leave out fillers such as "never", and refuse a premise that has one."""
    fillers: dict[str, Fillers] = Field(default_factory=dict)
    """Named lists, of which the first four sevenths are Lex1. `plural: TEXT` takes plural verbs."""
    hypotheses: tuple[HypothesisEntry, ...] = ()
    templates: list[TemplateEntry] = Field(min_length=1)
