"""Work cut into shards. They run in this process, unless a flow has opened another runner."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Runner = Callable[[Iterable[Callable[[], list[Any]]]], Iterable[list[Any]]]
"""Calls each piece of work, wherever it likes, and yields the results in order."""

RUNNER: ContextVar[Runner] = ContextVar("runner", default=lambda work: (each() for each in work))


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def in_shards(
    function: Callable[[list[Item]], list[Result]], items: Iterable[Item], size: int
) -> Iterator[Result]:
    """The function's results for all items, in order. It must be one that pickle can send."""
    work = (partial(function, shard) for shard in batches(items, size))
    return chain.from_iterable(RUNNER.get()(work))
