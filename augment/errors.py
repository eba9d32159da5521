"""The errors that a user can act on. The command line prints them without a traceback."""

from collections.abc import Sequence
from os import PathLike

from augment.messages import as_message


class AugmentError(Exception):
    """Something that the user can put right; the message says what."""

    def __str__(self) -> str:
        return as_message(super().__str__())


class InputError(AugmentError):
    """A fault in a file: `InputError(path, cause, where="line 7")`."""

    def __init__(self, path: str | PathLike[str], cause: str, where: str | None = None) -> None:
        # Passing all three on lets the error be pickled back from a worker.
        super().__init__(path, cause, where)
        self.path, self.cause, self.where = path, cause, where

    def __str__(self) -> str:
        # Each part has its own limit, so that a long one cannot push out the others.
        where = f", {as_message(self.where, 100)}" if self.where else ""
        return f"{as_message(self.path, 390)}{where}: {as_message(self.cause, 1000)}"


class NotTextError(AugmentError, TypeError):
    """Something else was given in Python where a text, or a list of texts, belongs."""


class ModelError(AugmentError):
    """A model or an optional package cannot be had; the message says how to get it."""


class DownloadError(AugmentError):
    """A download failed in a way that another try may mend."""


def some_of(items: Sequence[object], separator: str = "; ", shown: int = 5) -> str:
    """The first few, for one message about them all."""
    more = [f"and {len(items) - shown} more"] if len(items) > shown else []
    return separator.join([*map(str, items[:shown]), *more])
