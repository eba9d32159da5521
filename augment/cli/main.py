"""The `augment` command: its subcommands, logging and exit statuses."""

import atexit
import gc
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from augment.cli import audit, corpus, evaluate, parity, releases, rewrite, score
from augment.errors import AugmentError
from augment.messages import as_message

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for module in rewrite, corpus, audit, evaluate, score, parity, releases:
    app.add_typer(module.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"singular-they {version('singular-they')}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Rewrite people's pronouns, build singular-they datasets, and measure bias."""


class _OneLine(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return as_message(record.message)


@contextmanager
def console() -> Iterator[None]:
    """Log to standard error, and end a user's error with one message and exit status 2."""
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    for package in ("augment", "flows"):
        logger = logging.getLogger(package)
        logger.handlers = [handler]
        logger.setLevel(logging.INFO)
        logger.propagate = False  # Prefect and fastcoref both reconfigure the root logger
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (AugmentError, OSError) as error:
        print(f"error: {as_message(_message(error))}", file=sys.stderr)
        sys.exit(2)


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main() -> None:
    atexit.register(gc.freeze)  # or Python walks through all of spaCy and torch as it exits
    with console():
        app(prog_name="augment")
