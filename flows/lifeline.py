"""A run ends with the `augment serve` that started it, even if that is killed outright."""

import os
import threading
import time

SERVE_PROCESS = "AUGMENT_SERVE_PID"


def bind_runs() -> None:
    """From now on, a child of this process that imports `flows` cannot outlive it."""
    os.environ[SERVE_PROCESS] = str(os.getpid())


def end_with_serve() -> None:
    # Removed, because the run's own children, such as Dask's workers, have another parent.
    if serve := os.environ.pop(SERVE_PROCESS, None):
        threading.Thread(target=_watch, args=[int(serve)], daemon=True).start()


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.05)
    # An orderly exit would wait to report to a server that is gone. Publishing is atomic.
    os._exit(1)
