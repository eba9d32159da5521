"""A Prefect server on loopback that cannot outlive the process that started it.

Prefect's own temporary server survives a killed build, and all of them share one database.
"""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.errors import AugmentError

HOST = "127.0.0.1"
START_SECONDS, STOP_SECONDS = 600, 15


@contextmanager
def local_server(*, port: int = 0, state: Path | None = None) -> Iterator[str]:
    """Yield the API's address. Without `state` there is no UI or scheduler, and nothing is kept."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise AugmentError(f"cannot listen on {HOST}:{port}: {cause}; try --port") from None
    with listener:
        port, descriptor = listener.getsockname()[1], listener.fileno()
        url = f"http://{HOST}:{port}/api"
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(descriptor), str(state or "")],
            env={**os.environ, "PREFECT_API_URL": url},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            pass_fds=[descriptor],
            start_new_session=True,  # after Ctrl-C, runs must still report how they ended
        )
    with process:  # leaving closes its input, and waits
        try:
            _wait_until_ready(port)
        except KeyboardInterrupt:
            process.terminate()
            raise
        yield url


def _wait_until_ready(port: int) -> None:
    # The socket already listens, so this one request waits for the server.
    connection = HTTPConnection(HOST, port, timeout=START_SECONDS)
    try:
        connection.request("GET", "/api/health")
        connection.getresponse()
    except OSError as error:
        raise AugmentError(f"the Prefect server did not start: {error}") from None
    finally:
        connection.close()


def _serve_until_input_ends(listener: socket.socket, home: str, *, temporary: bool) -> None:
    os.environ["PREFECT_HOME"] = home
    if temporary:
        os.environ["PREFECT_SERVER_UI_ENABLED"] = "false"
        os.environ["PREFECT_SERVER_REGISTER_BLOCKS_ON_START"] = "false"

    import uvicorn
    from prefect.server.api.server import create_app

    app = create_app(ephemeral=temporary, final=True)
    config = uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=STOP_SECONDS)
    server = uvicorn.Server(config)

    def stop_when_input_ends() -> None:
        os.read(sys.stdin.fileno(), 1)
        server.should_exit = True

    threading.Thread(target=stop_when_input_ends, daemon=True).start()
    server.run(sockets=[listener])


if __name__ == "__main__":
    inherited, folder = socket.socket(fileno=int(sys.argv[1])), sys.argv[2]
    with TemporaryDirectory(prefix="augment-prefect-") as scratch:
        _serve_until_input_ends(inherited, folder or scratch, temporary=not folder)
