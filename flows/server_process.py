"""The process behind `local_server`. It serves the socket that it inherits until its input ends."""

import asyncio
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
from tempfile import mkdtemp

import uvicorn

from augment.atomic import atomic_path
from augment.paths import cache_dir


def serve(listener: socket.socket, state: Path | None) -> None:
    home = state or Path(mkdtemp(prefix="augment-prefect-"))
    threading.Thread(target=_exit_with_input, args=[None if state else home], daemon=True).start()
    database = home / "prefect.db"
    os.environ["PREFECT_HOME"] = str(home)
    os.environ["PREFECT_SERVER_DATABASE_CONNECTION_URL"] = f"sqlite+aiosqlite:///{database}"
    if state is None:
        os.environ["PREFECT_SERVER_UI_ENABLED"] = "false"
        os.environ["PREFECT_SERVER_REGISTER_BLOCKS_ON_START"] = "false"
        os.environ["PREFECT_SERVER_DATABASE_MIGRATE_ON_START"] = "false"
        _create_database(database)

    from prefect.server.api.server import create_app

    app = create_app(ephemeral=state is None, final=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run(sockets=[listener])


def _exit_with_input(scratch: Path | None) -> None:
    # Prefect's own shutdown can hang, and SQLite needs none to keep what was committed.
    os.read(sys.stdin.fileno(), 1)
    if scratch:
        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _create_database(database: Path) -> None:
    """Prefect's migrations take longer than the rest of its start, so their result is cached."""
    cached = cache_dir() / "prefect" / f"empty-{version('prefect')}.db.gz"
    with suppress(OSError, EOFError, zlib.error):
        if empty := gzip.decompress(cached.read_bytes()):
            database.write_bytes(empty)
            return

    from prefect.server.database import provide_database_interface

    asyncio.run(provide_database_interface().create_db())
    with suppress(OSError), closing(sqlite3.connect(database)) as db, atomic_path(cached) as path:
        path.write_bytes(gzip.compress(db.serialize()))


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), Path(sys.argv[2]) if sys.argv[2] else None)
