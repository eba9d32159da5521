"""Stages of a flow, and mapping one over shards in this process or on Dask."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from prefect import Task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State
from prefect.futures import PrefectFuture

from augment.errors import AugmentError, DownloadError, ModelError
from augment.recipe import RunOptions

if TYPE_CHECKING:
    from prefect_dask.task_runners import DaskTaskRunner

RETRY_DELAYS = [1.0, 5.0]
SHARDS_AHEAD_PER_WORKER = 4

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Item = TypeVar("Item")

_worker_lock = threading.Lock()


def _without_traceback(record: logging.LogRecord) -> bool:
    """A run's log gives a user's error as a message, as the command line does."""
    if record.exc_info and isinstance(record.exc_info[1], AugmentError):
        record.exc_info = None
    return True


for _name in "prefect.task_runs", "prefect.flow_runs", "prefect.engine":
    logging.getLogger(_name).addFilter(_without_traceback)


class Stage(Generic[Arguments, Result]):
    """A function that runs as a named Prefect task. `function` is the plain one."""

    def __init__(self, name: str, function: Callable[Arguments, Result]) -> None:
        self.function = function
        self.task = Task(
            _call,
            name=name,
            description=function.__doc__,
            cache_policy=NO_CACHE,
            persist_result=False,
            retries=len(RETRY_DELAYS),
            retry_delay_seconds=RETRY_DELAYS,
            retry_condition_fn=_download_failed,
        )

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        result: Result = self.task(partial(self.function, *args, **kwargs))
        return result


def stage(name: str) -> Callable[[Callable[Arguments, Result]], Stage[Arguments, Result]]:
    """Make a function a stage. It is tried again after a `DownloadError`, and nothing else."""
    return lambda function: Stage(name, function)


def _call(work: Callable[[], Any]) -> Any:
    # Prefect walks through every object in a task's arguments, but not into a partial.
    return work()


def _alone(function: Callable[..., Result], /, *args: object, **kwargs: object) -> Result:
    # A worker with several threads would load a model in each, and tokenizers cannot be shared.
    with _worker_lock:
        return function(*args, **kwargs)


def _download_failed(task: object, run: object, state: State[Any]) -> bool:
    return isinstance(state.data, DownloadError)


def shards(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while shard := list(islice(remaining, size)):
        yield shard


class Runner:
    def __init__(self, dask: "DaskTaskRunner | None", shards_ahead: int) -> None:
        self._dask, self._shards_ahead = dask, shards_ahead

    def map(
        self,
        stage: Stage[Concatenate[Item, Arguments], Result],
        shards: Iterable[Item],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Iterator[Result]:
        """Yield `stage(shard, *args, **kwargs)` for each shard in order, holding few at a time."""
        if self._dask is None:
            yield from (stage(shard, *args, **kwargs) for shard in shards)
            return
        pending: deque[PrefectFuture[Result]] = deque()
        for shard in shards:
            work = partial(_alone, stage.function, shard, *args, **kwargs)
            pending.append(self._dask.submit(stage.task, {"work": work}))
            if len(pending) > self._shards_ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def open_runner(options: RunOptions) -> Iterator[Runner]:
    """Keep one open across a flow's stages, so that each worker loads a model once."""
    if options.runner == "local":
        yield Runner(None, 0)
        return
    with _dask_runner(options) as dask:
        yield Runner(dask, SHARDS_AHEAD_PER_WORKER * options.dask.workers)


def _dask_runner(options: RunOptions) -> "DaskTaskRunner":
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise ModelError("`runner: dask` needs: pip install 'singular-they[dask]'") from None
    if options.dask.address:
        return DaskTaskRunner(address=options.dask.address)
    return DaskTaskRunner(
        cluster_kwargs={
            "n_workers": options.dask.workers,
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": None,
            # Dask cannot spill a model, and would pause a worker that holds one.
            "memory_limit": 0,
            # A worker's error is raised in the flow; it need not print it too.
            "env": {"PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL"},
        }
    )
