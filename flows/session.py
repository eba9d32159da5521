"""Running flows from a command or a script, with or without a Prefect server of one's own."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from augment.errors import AugmentError
from flows.server import local_server


@contextmanager
def prefect_session() -> Iterator[str]:
    """Flows called inside report to PREFECT_API_URL, or else to a private, temporary server."""
    from prefect.client.orchestration import get_client
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker
    from prefect.settings import PREFECT_API_URL, temporary_settings

    with ExitStack() as stack:
        url = os.environ.get("PREFECT_API_URL") or stack.enter_context(local_server())
        stack.enter_context(temporary_settings({PREFECT_API_URL: url}))
        stack.enter_context(_off_the_console())
        with get_client(sync_client=True) as client:
            if error := client.api_healthcheck():
                raise AugmentError(f"no Prefect server answers at PREFECT_API_URL={url}: {error}")
        for worker in (EventsWorker, APILogWorker):
            # These log under their bare names, outside the "prefect" logger.
            logging.getLogger(worker.__name__).addFilter(_is_not_queue_length)
            stack.callback(worker.drain_all)
        yield url


def _is_not_queue_length(record: logging.LogRecord) -> bool:
    return not record.getMessage().startswith("Still processing")


@contextmanager
def _off_the_console() -> Iterator[None]:
    """Prefect logs a failure's traceback at every level it passes. The caller still gets it."""
    logger, handler = logging.getLogger("prefect"), logging.NullHandler()
    propagated, logger.propagate = logger.propagate, False
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.propagate = propagated
