"""Running flows from a command or a script, with or without a Prefect server of one's own."""

import logging
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from augment.errors import AugmentError
from flows.server import local_server
from flows.settings import own_server_settings, users_server

ANSWER_SECONDS = 10


@contextmanager
def prefect_session() -> Iterator[str]:
    """Flows called inside report to the user's server, or else to a private, temporary one."""
    url = users_server()
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker
    from prefect.settings import PREFECT_API_URL, temporary_settings

    with ExitStack() as stack:
        stack.enter_context(_off_the_console())
        if url:
            stack.enter_context(temporary_settings({PREFECT_API_URL: url}))
            _require_answer(url)
        else:
            url = stack.enter_context(local_server())
            stack.enter_context(own_server_settings(url))
        for worker in (EventsWorker, APILogWorker):
            # These log under their bare names, outside the "prefect" logger.
            logging.getLogger(worker.__name__).addFilter(_is_not_queue_length)
            stack.callback(worker.drain_all)
        try:
            yield url
        except Exception as error:
            if _is_from_server(error, url):
                raise _server_error(url, error) from None
            raise


def _require_answer(url: str) -> None:
    from prefect.client.orchestration import get_client
    from prefect.settings import PREFECT_CLIENT_MAX_RETRIES, temporary_settings

    try:
        with (
            temporary_settings({PREFECT_CLIENT_MAX_RETRIES: 1}) as settings,
            get_client({"timeout": ANSWER_SECONDS}, sync_client=True) as client,
        ):
            client.hello().json()  # the health check would pass without credentials
            if settings.client.server_version_check_enabled:
                client.raise_for_api_version_mismatch_once()
    except Exception as error:
        raise _server_error(url, error) from None


def _is_from_server(error: Exception, url: str) -> bool:
    import httpx

    with suppress(RuntimeError):  # an error may have no request
        if isinstance(error, httpx.HTTPError):
            return str(error.request.url).startswith(str(httpx.URL(url)))
    return False


def _server_error(url: str, error: Exception) -> AugmentError:
    """An address, a reply and an error about a header can each hold a key, so none is quoted."""
    import httpx

    if isinstance(error, RuntimeError) and isinstance(error.__cause__, Exception):
        error = error.__cause__
    address = re.sub(r"[^/]*@|\?.*", "", url)
    remedy = "start it, or correct PREFECT_API_URL"
    if isinstance(error, httpx.HTTPStatusError):
        status = error.response.status_code
        cause = f"the Prefect server at {address} answered with HTTP {status}"
        remedy = "check that PREFECT_API_URL is the address of its API, and that it is well"
        if status in (401, 403):
            cause = f"the Prefect server at {address} refused your credentials (HTTP {status})"
            remedy = "run `prefect cloud login`, or set PREFECT_API_KEY or PREFECT_API_AUTH_STRING"
    else:
        is_safe = isinstance(error, httpx.NetworkError | httpx.TimeoutException | RuntimeError)
        detail = (is_safe and str(error)) or type(error).__name__
        cause = f"no Prefect server answers at {address} ({detail})"
    return AugmentError(
        f"{cause}; {remedy}. `prefect config view` shows where each setting comes from. "
        "To run without that server, set PREFECT_API_URL to nothing."
    )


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
