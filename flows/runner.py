"""Where a flow's shards are computed: in its own process, or on Dask."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.futures import PrefectFuture

from augment.errors import ModelError
from augment.recipe import DaskOptions, RunOptions
from augment.shards import RUNNER

if TYPE_CHECKING:
    from prefect_dask.task_runners import DaskTaskRunner

SHARDS_AHEAD_PER_WORKER = 4

Work = Callable[[], list[Any]]

_worker_lock = threading.Lock()


@contextmanager
def open_runner(options: RunOptions) -> Iterator[None]:
    """Keep one open across a flow's stages, so that each worker loads a model once."""
    if options.runner == "local":
        yield
        return
    with _dask_runner(options.dask) as dask:
        previous = RUNNER.set(
            partial(_submit, dask, SHARDS_AHEAD_PER_WORKER * options.dask.workers)
        )
        try:
            yield
        finally:
            RUNNER.reset(previous)


def _submit(dask: "DaskTaskRunner", ahead: int, shards: Iterable[Work]) -> Iterator[list[Any]]:
    pending: deque[PrefectFuture[list[Any]]] = deque()
    for work in shards:
        pending.append(dask.submit(shard, {"work": partial(_alone, work)}))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@task(cache_policy=NO_CACHE, persist_result=False)
def shard(work: Work) -> list[Any]:
    return work()


def _alone(work: Work) -> list[Any]:
    # A worker with several threads would load a model in each, and tokenizers cannot be shared.
    with _worker_lock:
        return work()


def _dask_runner(options: DaskOptions) -> "DaskTaskRunner":
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise ModelError("`runner: dask` needs: pip install 'singular-they[dask]'") from None
    # Prefect's handler would print sixty lines about a cluster's start and end.
    logging.getLogger("distributed").setLevel(logging.WARNING)
    if options.address:
        return DaskTaskRunner(address=options.address)
    return DaskTaskRunner(
        cluster_kwargs={
            "n_workers": options.workers,
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": None,
            # A worker may log a traceback for its last heartbeat, as the cluster closes.
            "silence_logs": logging.CRITICAL,
            # Dask cannot spill a model, and would pause a worker that holds one.
            "memory_limit": 0,
            # A worker's error is raised in the flow; it need not print it too.
            "env": {"PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL"},
        }
    )
