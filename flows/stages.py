"""A library function as a stage: a Prefect task of the same name."""

import logging
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from prefect import Task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State
from prefect.utilities.annotations import opaque

from augment.errors import AugmentError, DownloadError

RETRY_DELAYS = [1.0, 5.0]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _without_traceback(record: logging.LogRecord) -> bool:
    """A run's log gives a user's error as a message, as the command line does."""
    if record.exc_info and isinstance(record.exc_info[1], AugmentError):
        record.exc_info = None
    return True


for _name in "prefect.task_runs", "prefect.flow_runs", "prefect.engine":
    logging.getLogger(_name).addFilter(_without_traceback)


def stage(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """It always runs, since the library caches by content. Only a failed download is retried."""
    task: Task[..., Result] = Task(
        function,
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=len(RETRY_DELAYS),
        retry_delay_seconds=RETRY_DELAYS,
        retry_condition_fn=_download_failed,
    )

    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        # Prefect would otherwise walk through every row of every argument.
        return task(*map(opaque, args), **{name: opaque(each) for name, each in kwargs.items()})

    return run


def _download_failed(task: object, run: object, state: State[Any]) -> bool:
    return isinstance(state.data, DownloadError)
