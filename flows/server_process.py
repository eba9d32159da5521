"""The process behind `local_server`. It serves the socket that it inherits until its input ends."""

import asyncio
import gc
import gzip
import os
import shutil
import socket
import sqlite3
import sys
import threading
import zlib
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import gettempdir
from uuid import uuid4

import uvicorn

from augment.atomic import atomic_path
from flows import OWN_HOME


def main(descriptor: int, state: Path | None) -> None:
    gc.set_threshold(100_000)  # Prefect's start makes many objects and little garbage
    scratch = Path(gettempdir(), f"augment-prefect-{uuid4().hex}")
    threading.Thread(target=_exit_with_input, args=[scratch], daemon=True).start()
    try:
        _serve(socket.socket(fileno=descriptor), state or scratch, temporary=state is None)
    except Exception as error:  # the parent reports this line
        print(f"{state or scratch.parent}: {error}".splitlines()[0], flush=True)
    _exit(scratch)


def _serve(listener: socket.socket, home: Path, *, temporary: bool) -> None:
    home.mkdir(mode=0o700, exist_ok=True)
    database = home / "prefect.db"
    os.environ["PREFECT_HOME"] = str(home)
    os.environ.pop("PREFECT_PROFILE", None)  # this home has no profiles
    os.environ["PREFECT_SERVER_DATABASE_CONNECTION_URL"] = f"sqlite+aiosqlite:///{database}"
    if temporary:
        os.environ["PREFECT_SERVER_UI_ENABLED"] = "false"
        os.environ["PREFECT_SERVER_REGISTER_BLOCKS_ON_START"] = "false"
        os.environ["PREFECT_SERVER_DATABASE_MIGRATE_ON_START"] = "false"
    if not database.exists():
        _create_database(database)

    from prefect.server.api.server import create_app

    app = create_app(ephemeral=temporary, final=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run(sockets=[listener])


def _exit_with_input(scratch: Path) -> None:
    os.read(sys.stdin.fileno(), 1)
    _exit(scratch)


def _exit(scratch: Path) -> None:
    # Prefect's own shutdown can hang, and SQLite needs none to keep what was committed.
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _create_database(database: Path) -> None:
    """Prefect's migrations take longer than the rest of its start, so their result is cached."""
    cached = OWN_HOME / f"empty-{version('prefect')}.db.gz"
    empty = b""
    with suppress(OSError, EOFError, zlib.error):
        empty = gzip.decompress(cached.read_bytes())
    if empty:
        with atomic_path(database) as path:
            path.write_bytes(empty)
        return

    from prefect.server.database import provide_database_interface

    asyncio.run(provide_database_interface().create_db())
    with suppress(OSError), closing(sqlite3.connect(database)) as db, atomic_path(cached) as path:
        path.write_bytes(gzip.compress(db.serialize()))


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2] else None)
