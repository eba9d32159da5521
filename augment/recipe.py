"""Recipes: YAML files read into typed models, with errors that name the file and the key."""

import os
import re
import reprlib
from collections.abc import Hashable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from datetime import date as Day
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from cronsim import CronSim, CronSimError
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    JsonValue,
    PlainSerializer,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from augment.errors import InputError
from augment.formats.text import read_text
from augment.grouping import repeated
from augment.options import Options
from augment.paths import CONFIGS

MAX_YAML_BYTES = 2**20

Model = TypeVar("Model", bound=BaseModel)


def _beside_recipe(path: Path, info: ValidationInfo) -> Path:
    context = info.context or {}
    folder: Path = context.get("folder", Path())
    if context.get("is_recorded") and path.is_relative_to(CONFIGS.name) and not path.exists():
        packaged = CONFIGS.parent / path
        folder = CONFIGS.parent if packaged.exists() else folder
    # Path.expanduser raises on `~name` where there is no such user.
    return (folder / os.path.expanduser(path)).resolve()  # noqa: PTH111


def _portable(path: Path) -> str:
    """A packaged file is `configs/NAME`, wherever the package is and the build runs."""
    with suppress(ValueError):
        return (CONFIGS.name / path.relative_to(CONFIGS.resolve())).as_posix()
    with suppress(ValueError):
        path = path.relative_to(Path.cwd())
    return path.as_posix()


RecipePath = Annotated[
    Path, AfterValidator(_beside_recipe), PlainSerializer(_portable, when_used="json")
]
"""A file that a recipe names, relative to the recipe's own folder."""


class DaskOptions(Options):
    workers: int = Field(default=2, ge=1)
    address: str | None = None
    """A running scheduler to use instead of a local cluster."""

    @field_validator("address")
    @classmethod
    def _has_a_port(cls, address: str | None) -> str | None:
        if address is not None and not re.fullmatch(r"((tcp|tls|wss?)://)?[^\s/]+:\d+", address):
            raise ValueError("a scheduler's address looks like tcp://127.0.0.1:8786")
        return address


class RunOptions(Options):
    """Where shards are computed. It never changes a result."""

    runner: Literal["local", "dask"] = "local"
    dask: DaskOptions = DaskOptions()


def _is_web_address(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s{}<>\\`\"]+", address):
        raise ValueError("expected an address such as https://example.org/data, with no spaces")
    return address


WebAddress = Annotated[str, AfterValidator(_is_web_address)]


class Publication(Options):
    """What a release's citation and Croissant metadata say of it. It decides no data."""

    creator: str = Field(default="The singular-they contributors", pattern=r"\S")
    date: Day = Day(2026, 12, 29)
    """That of the packaged editions. Today's date would give one recipe different files."""
    url: WebAddress | None = None
    licence: WebAddress | None = None
    """The terms of the user's own inputs."""


class DatasetRecipe(RunOptions):
    """What the recipes of all datasets share."""

    inputs: tuple[RecipePath, ...] = ()
    """The user's own files, which `--input` replaces."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    out: Path = Path("outputs")
    """Relative to the working folder."""
    schedule: str | None = None
    """When `augment serve` rebuilds the dataset: a cron expression, in UTC."""
    publication: Publication = Publication()

    @field_validator("schedule")
    @classmethod
    def _is_cron(cls, schedule: str | None) -> str | None:
        if schedule is None:
            return None
        if len(schedule.split()) != 5:
            raise ValueError("a cron expression has five fields, as in '0 3 * * 1'")
        try:
            CronSim(schedule, datetime.now(UTC))
        except CronSimError as error:
            raise ValueError(f"{schedule!r} is not a cron expression: {error}") from None
        return schedule

    def recorded(self) -> dict[str, JsonValue]:
        """The settings that decide the files, as a manifest keeps them."""
        return self.model_dump(mode="json", exclude={"out", "schedule", *RunOptions.model_fields})


class _StrictLoader(yaml.SafeLoader):
    """PyYAML lets a repeated key replace the first, and a few aliases stand for gigabytes."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._size = 0  # of what has been read, were its aliases written out
        self._anchor_sizes: dict[str, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event: Any = self.peek_event()  # type: ignore[no-untyped-call]
        is_alias, before = isinstance(event, yaml.AliasEvent), self._size
        node = super().compose_node(parent, index)
        if is_alias:
            # An anchor has no size yet where its own value uses it, which would never end.
            self._size += self._anchor_sizes.get(event.anchor, MAX_YAML_BYTES + 1)
            if self._size > MAX_YAML_BYTES:
                problem = f"with *{event.anchor} written out, the file passes the limit of 1 MB"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        else:
            self._size += len(f"{getattr(event, 'value', '')!r}, ")
            self._anchor_sizes[event.anchor] = self._size - before
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        keys = (key for key, _ in node.value if isinstance(key, yaml.ScalarNode))
        for _, key in repeated(keys, lambda key: key.value):
            problem = f"the key {key.value!r} is repeated"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> object:
    text = read_text(path, limit=MAX_YAML_BYTES)
    try:
        return yaml.load(text, _StrictLoader)
    except yaml.MarkedYAMLError as error:
        where = f"line {error.problem_mark.line + 1}" if error.problem_mark else None
        raise InputError(path, f"not valid YAML: {error.problem}", where) from None
    except Exception as error:  # PyYAML lets the errors of int, date and others through
        raise InputError(path, f"not valid YAML: {' '.join(str(error).split())}") from None


def load_recipe(path: Path, model: type[Model], **overrides: object) -> Model:
    """Read a YAML file. Overrides other than None replace its top-level keys.

    An override for a `RecipePath` must be absolute.
    """
    values = read_yaml(path)
    if not isinstance(values, dict | None):
        raise InputError(path, "expected lines of the form `key: value`")
    return validate_recipe(values or {}, model, path, folder=path.parent, overrides=overrides)


def validate_recipe(
    values: Mapping[str, object],
    model: type[Model],
    source: Path,
    *,
    folder: Path = Path(),
    overrides: Mapping[str, object] | None = None,
    is_recorded: bool = False,
) -> Model:
    """`is_recorded` is for a manifest's values, whose paths may be those of packaged files."""
    given = {key: value for key, value in (overrides or {}).items() if value is not None}
    try:
        context = {"folder": folder, "is_recorded": is_recorded}
        return model.model_validate({**values, **given}, context=context)
    except ValidationError as error:
        raise InputError(source, describe_invalid(error)) from None


def describe_invalid(error: ValidationError) -> str:
    """One line for the first few faults that pydantic found."""
    faults = []
    for fault in error.errors()[:3]:
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            faults.append(f"unknown key `{key}`")
        elif fault["type"] in ("tuple_type", "list_type"):
            faults.append(f"`{key}`: expected a list, as in [a, b]")
        elif fault["type"] in ("model_type", "dict_type"):
            faults.append(f"`{key}`: expected keys of its own, as in {{a: 1, b: 2}}")
        elif fault["type"] == "literal_error":
            expected = fault["ctx"]["expected"]
            faults.append(f"`{key}`: expected {expected}, not {reprlib.repr(fault['input'])}")
        else:
            cause = fault["msg"].removeprefix("Value error, ")
            faults.append(f"`{key}`: {cause}" if key else cause)
    return "; ".join(faults)
