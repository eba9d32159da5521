"""A Prefect server on loopback that cannot outlive the process that started it.

Prefect's own temporary server survives a killed build, and all of them share one database.
"""

import os
import socket
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path

from augment.errors import AugmentError

HOST = "127.0.0.1"
START_SECONDS = 600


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
        _bypass_proxies()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "flows.server_process", str(descriptor), str(state or "")],
            env={**os.environ, "PREFECT_API_URL": url},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            pass_fds=[descriptor],
            start_new_session=True,  # after Ctrl-C, runs must still report how they ended
        )
    with process:  # leaving closes its input, and waits
        try:
            _wait_until_ready(port)
        except OSError as error:
            cause = process.communicate()[0].strip() or str(error)
            raise AugmentError(f"the Prefect server did not start: {cause}") from None
        yield url


def _bypass_proxies() -> None:
    """Prefect's client would ask a proxy for this machine's loopback, unless `no_proxy` has it."""
    proxies = urllib.request.getproxies()
    hosts = [host for host in proxies.pop("no", "").split(",") if host]
    if not proxies or {"*", HOST} & set(hosts):
        return
    if not urllib.request.getproxies_environment():
        # These are macOS's. Python ignores them once any such variable is set, so they become
        # variables too, with the system's exceptions.
        os.environ.update({f"{scheme}_proxy": proxy for scheme, proxy in proxies.items()})
        exceptions = import_module("_scproxy")._get_proxy_settings().get("exceptions", ())
        hosts = [host.removeprefix("*") for host in exceptions if host and "/" not in host]
    os.environ["no_proxy"] = ",".join([*hosts, HOST])


def _wait_until_ready(port: int) -> None:
    # The socket already listens, so this one request waits for the server.
    with closing(HTTPConnection(HOST, port, timeout=START_SECONDS)) as connection:
        connection.request("GET", "/api/health")
        connection.getresponse()
