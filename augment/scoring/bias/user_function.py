"""`python:MODULE:FUNCTION`: a user's own function, from passages to predictions.

Its answers are never cached, since they may depend on any file, weights or service.
"""

import importlib
import json
import logging
import os
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from augment.edits import Span
from augment.errors import AugmentError, InputError
from augment.formats.predictions import COLUMNS, KAGGLE_COLUMNS, Prediction
from augment.scoring.bias.cases import Question
from augment.scoring.bias.passages import passage_records, read_given
from augment.scoring.bias.systems import System
from augment.scoring.bias.user_code import modules_of, printing_to_stderr

EXAMPLE = '{"id": passage["id"], "a_coref": True, "b_coref": False}'

logger = logging.getLogger(__name__)


class UserFunction(System):
    is_foreign = True

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        numbered = {f"passage-{number}": each for number, each in enumerate(questions, 1)}
        found = self.answer(numbered)
        return [found.get(name, Prediction()) for name in numbered]

    def saved_predictions(self, questions: Sequence[Question]) -> list[Prediction]:
        return self.predict(questions)

    def version(self) -> dict[str, str]:
        self._function()  # so that a wrong name is refused before any other system runs
        return {"system": self.name}

    def answer(self, questions: Mapping[str, Question]) -> dict[str, Prediction]:
        function, passages = self._function(), passage_records(questions)
        with self._running("failed"):
            returned = function(passages)
            if isinstance(returned, Iterator):
                returned = list(returned)
        if isinstance(returned, os.PathLike) or _names_a_file(returned):
            return self._read(Path(returned), questions)
        with TemporaryDirectory() as folder:
            path = Path(folder, "predictions")
            path.write_text(self._as_file(returned), encoding="utf-8", errors="replace")
            try:
                return self._read(path, questions)
            except InputError as error:
                raise InputError(f"what {self.name} returned", error.cause, error.where) from None

    def _read(self, path: Path, questions: Mapping[str, Question]) -> dict[str, Prediction]:
        found, unknown = read_given(path, questions)
        if unknown:
            logger.warning("%s predictions of %s are for no passage", f"{unknown:,}", self.name)
        return found

    def _as_file(self, returned: Any) -> str:
        """Text that `--predictions` reads."""
        if isinstance(returned, str):
            return returned
        if hasattr(returned, "reset_index") and hasattr(returned, "columns"):
            returned = returned.reset_index(drop=not returned.index.name).to_dict("records")
        if isinstance(returned, Mapping):
            returned = [_with_id(name, each) for name, each in returned.items()]
        items = list(returned) if isinstance(returned, Iterable) else []
        if not items:
            raise AugmentError(f"{self.name} returned {returned!r:.40}, not a list of {EXAMPLE}")
        if all(isinstance(item, str) for item in items):
            return "\n".join(item.rstrip("\r\n") for item in items)
        return "[\n" + ",\n".join(self._as_json(*each) for each in enumerate(items, 1)) + "]"

    def _as_json(self, number: int, item: object) -> str:
        for columns in COLUMNS, KAGGLE_COLUMNS:
            if isinstance(item, list | tuple) and len(item) == len(columns):
                item = dict(zip(columns, item, strict=True))
        cause = f"expected a prediction such as {EXAMPLE}, not {item!r:.60}"
        if isinstance(item, Mapping):
            try:
                return json.dumps(dict(item), default=_plain)
            except (TypeError, ValueError) as error:
                cause = str(error)
        raise InputError(f"what {self.name} returned", cause, f"item {number}")

    def _function(self) -> Callable[[list[dict[str, Any]]], Any]:
        source, _, name = self.argument.rpartition(":")
        if not (source and name):
            raise AugmentError(f"{self.name}: write python:MODULE:FUNCTION, as in python:mine:run")
        with self._running("cannot be imported"):
            module = importlib.import_module(self._place()[1])
        try:
            function = reduce(getattr, name.split("."), module)
        except AttributeError:
            function = None
        if not callable(function):
            place = getattr(module, "__file__", None) or source
            raise AugmentError(f"{self.name}: {place} has no function {name}")
        return function

    def _place(self) -> tuple[Path, str]:
        """The folder to search first, and the module's name."""
        source = self.argument.rpartition(":")[0]
        if source.endswith(".py") or os.sep in source:
            file = Path(os.path.expanduser(source)).absolute()  # noqa: PTH111
            return file.parent, file.name.removesuffix(".py")
        return Path.cwd(), source

    @contextmanager
    def _running(self, fault: str) -> Iterator[None]:
        """The user's code finds its neighbours, and what it prints stays out of our results."""
        try:
            with modules_of(self._place()[0]), printing_to_stderr():
                yield
        except (Exception, SystemExit) as error:
            raise AugmentError(f"{self.name} {fault}: {_described(error)}") from error


def _described(error: BaseException) -> str:
    """The error, and the lines of the user's code that led to it. A message has one line."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in (__file__, importlib.__file__)
        and not frame.filename.startswith("<frozen")
        and not frame.filename.endswith("contextlib.py")
    ]
    what = " ".join("".join(traceback.format_exception_only(error)).split())
    places = (f'in "{each.filename}", line {each.lineno}: {each.line}' for each in frames)
    return "; ".join([what, *places])


def _names_a_file(returned: object) -> bool:
    return isinstance(returned, str) and os.path.isfile(returned)  # noqa: PTH113


def _with_id(name: object, prediction: object) -> object:
    if hasattr(prediction, "tolist"):
        prediction = prediction.tolist()
    if isinstance(prediction, Mapping):
        return {"id": name, **prediction}
    if not isinstance(prediction, list | tuple):
        return {name: prediction}
    if all(isinstance(each, Iterable) for each in prediction):
        return {"id": name, "clusters": prediction}
    return (name, *prediction)


def _plain(value: Any) -> object:
    """NumPy's and torch's values, sets and our spans, as JSON has them."""
    if isinstance(value, Span):
        return [value.start, value.end]
    if isinstance(value, set | frozenset):
        return sorted(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a prediction cannot hold a {type(value).__name__}")
