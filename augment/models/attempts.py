"""Loading a model that may have to be downloaded: tries again, and ends in one message."""

import errno
import logging
import re
import socket
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from augment.errors import AugmentError, DownloadError, ModelError

RETRY_DELAYS = (1.0, 4.0)
PASSING_REFUSALS = (408, 429)
LOCAL_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS, errno.ENOENT)
NO_NETWORK = (errno.ECONNREFUSED, errno.ENETUNREACH, errno.EHOSTUNREACH)

Loaded = TypeVar("Loaded")
logger = logging.getLogger(__name__)


class ModelDownloadError(ModelError, DownloadError):
    """A flow tries the whole stage again after it."""


def attempt(load: Callable[[], Loaded], *, what: str, remedy: str, downloads: bool) -> Loaded:
    """`what` names the model, and `downloads` says whether `load` may use the network."""
    delays = list(RETRY_DELAYS)
    while True:
        try:
            return load()
        except AugmentError:
            raise
        except Exception as error:  # for a damaged file, each library raises whatever it meets
            said = re.split(r"\n|\. ", str(error).strip())[0].rstrip(".")
            failure = f"cannot load {what} ({said or type(error).__name__})"
            causes = list(_causes(error))
            if not (downloads and _may_pass(causes)):
                raise ModelError(f"{failure}. {remedy}") from error
            # Hugging Face's client has itself waited for a network that is not there.
            if not delays or any(map(_is_no_network, causes)):
                raise ModelDownloadError(f"{failure}. {remedy}") from error
            logger.warning("warning: %s; trying again", failure)
            time.sleep(delays.pop(0))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _may_pass(causes: list[BaseException]) -> bool:
    from huggingface_hub import constants

    for cause in causes:
        status = getattr(getattr(cause, "response", None), "status_code", 0)
        if 400 <= status < 500 and status not in PASSING_REFUSALS:
            return False
        if getattr(cause, "errno", None) in LOCAL_FAULTS:
            return False
    # transformers passes over a tokenizer's file that did not come, and then trips over None.
    return not constants.HF_HUB_OFFLINE and any(
        isinstance(cause, OSError | TypeError) or type(cause).__module__.startswith("http")
        for cause in causes
    )


def _is_no_network(cause: BaseException) -> bool:
    return isinstance(cause, socket.gaierror) or getattr(cause, "errno", None) in NO_NETWORK
