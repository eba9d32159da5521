"""Progress on standard error: a bar at a terminal, and an occasional line in a log."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

SECONDS_BETWEEN_LINES = 20

Item = TypeVar("Item")
logger = logging.getLogger(__name__)


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the number of items just finished."""
    with (_bar if sys.stderr.isatty() else _lines)(description, total) as advance:
        yield advance


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    if total is None and isinstance(items, Sized):
        total = len(items)
    with progress(description, total) as advance:
        for item in items:
            yield item
            advance(1)


@contextmanager
def _bar(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(escape(description), total=total)
        yield lambda count: bar.advance(task, count)


@contextmanager
def _lines(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    done, last_line = 0, time.monotonic()

    def advance(count: int) -> None:
        nonlocal done, last_line
        done += count
        if time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            logger.info("%s: %s%s", description, f"{done:,}", f" of {total:,}" if total else "")

    yield advance
