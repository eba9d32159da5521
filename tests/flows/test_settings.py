"""Whose server a build reports to, and what it says when that goes wrong."""

import os
import socket
import subprocess
import sys
import threading
import urllib.request
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from prefect import context, flow
from prefect.settings import PREFECT_API_URL, get_current_settings, temporary_settings

from augment.atomic import atomic_text
from augment.errors import AugmentError
from flows import OWN_HOME, cli
from flows.server import _bypass_proxies
from flows.session import prefect_session
from flows.settings import own_server_settings, users_server

CHECKOUTS = (Path(__file__).parents[2] / "prefect.toml").read_text()
KEY = "pnu_never_shown"
PROFILE, OTHER = "http://127.0.0.1:1/profile/api", "http://127.0.0.1:1/other/api"


def profiles(url):
    return (
        f'active = "work"\n[profiles.work]\nPREFECT_API_URL = "{url}"\nPREFECT_API_KEY = "{KEY}"\n'
        f'[profiles.other]\nPREFECT_API_URL = "{OTHER}"\n'
    )


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Gives Prefect these files and variables alone, as if it had just been imported."""
    monkeypatch.chdir(tmp_path)
    names = [name for name in os.environ if name.startswith("PREFECT_")]
    for name in set(names) & {"PREFECT_API_URL", "PREFECT_PROFILES_PATH", "PREFECT_PROFILE"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path))

    def set_up(files, **variables):
        for name, text in files.items():
            Path(name).write_text(text)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        root = context.root_settings_context()
        monkeypatch.setattr(context, "GLOBAL_SETTINGS_CONTEXT", root)
        stack.enter_context(context.SettingsContext(profile=root.profile, settings=root.settings))

    with ExitStack() as stack:
        yield set_up


@pytest.fixture
def server(monkeypatch):
    """Answers `status`, except at the paths in `open`, and echoes the credentials."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    mock = SimpleNamespace(status=401, open=["/api/health"], credentials=set())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mock.credentials.add(credentials := self.headers["Authorization"])
            is_open = self.path in mock.open
            self.send_response(200 if is_open else mock.status)
            self.end_headers()
            self.wfile.write(b'"3.99.0"' if is_open else f'{{"detail": "{credentials}"}}'.encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        mock.url = f"http://127.0.0.1:{listener.server_port}/api"
        yield mock
        listener.shutdown()


@pytest.mark.parametrize(
    ("files", "variables", "expected"),
    [
        ({}, {}, PROFILE),
        ({}, {"PREFECT_PROFILE": "other"}, OTHER),
        ({}, {"PREFECT_API_URL": ""}, None),
        ({"prefect.toml": CHECKOUTS}, {}, PROFILE),
        ({"prefect.toml": CHECKOUTS, "profiles.toml": ""}, {}, None),
        ({"prefect.toml": CHECKOUTS}, {"PREFECT_API_URL": OTHER}, OTHER),
        ({"prefect.toml": CHECKOUTS, ".env": f"PREFECT_API_URL={OTHER}"}, {}, OTHER),
        ({"prefect.toml": CHECKOUTS.replace("4200", "1/other", 1)}, {}, OTHER),
        ({"prefect.toml": f'api.url = "{OTHER}"'}, {}, OTHER),
        ({"pyproject.toml": f'tool.prefect.api.url = "{OTHER}"'}, {}, OTHER),
    ],
)
def test_the_server_is_prefects_choice_but_for_the_checkouts_file(
    set_up, files, variables, expected
):
    set_up({"profiles.toml": profiles(PROFILE)} | files, **variables)
    assert users_server() == expected


def test_a_program_may_choose_the_server(set_up):
    set_up({"profiles.toml": profiles(PROFILE)})
    with temporary_settings({PREFECT_API_URL: OTHER}):
        assert users_server() == OTHER


def test_our_home_is_for_our_server_alone(set_up, tmp_path):
    project = f'home = "{tmp_path}"\napi = {{url = "{OTHER}", key = "{KEY}"}}'
    set_up({"prefect.toml": project}, PREFECT_HOME=str(OWN_HOME))
    assert users_server() == OTHER
    assert context.GLOBAL_SETTINGS_CONTEXT.settings.home == tmp_path
    with own_server_settings(PROFILE):
        assert (get_current_settings().home, get_current_settings().api.key) == (OWN_HOME, None)


def build_at_home(home, profile):
    (home / ".prefect").mkdir()
    (home / ".prefect/profiles.toml").write_text(profile)
    (home / "prefect.toml").write_text(CHECKOUTS)
    env = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
    recipe = Path(__file__).parents[2] / "configs/demo/winonb.yaml"
    command = [Path(sys.executable).with_name("augment"), "build", "winonb", "--config", recipe]
    run = subprocess.run(
        command, cwd=home, env=env | {"HOME": str(home)}, capture_output=True, text=True
    )
    [message] = run.stderr.splitlines()
    assert run.returncode == 2 and KEY not in message
    return message


@pytest.mark.slow
def test_a_build_in_the_checkout_uses_the_profile_and_its_key(server, tmp_path):
    message = build_at_home(tmp_path, profiles(server.url))
    assert f"{server.url} refused your credentials (HTTP 401)" in message
    assert server.credentials == {f"Bearer {KEY}"}


@pytest.mark.slow
def test_a_setting_that_prefect_refuses_gets_one_message(server, tmp_path):
    profile = profiles(server.url).replace(f'"{KEY}"', f'["{KEY}"]')
    assert "Prefect cannot read its settings" in build_at_home(tmp_path, profile)


def refusal(run=lambda: None):
    with pytest.raises(AugmentError) as caught, prefect_session():
        run()
    assert KEY not in str(caught.value) and "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("status", "said"), [(401, "refused"), (403, "refused"), (404, "answered with HTTP 404")]
)
def test_a_refusal_is_one_message_without_the_password(set_up, server, status, said):
    server.status = status
    set_up({}, PREFECT_API_URL=server.url.replace("//", f"//me:{KEY}@"))
    assert f"{server.url} {said}" in refusal()


def test_a_key_that_may_only_read_is_refused_in_the_same_words(set_up, server):
    server.status, server.open = 403, ["/api/hello", "/api/admin/version"]
    set_up({"profiles.toml": profiles(server.url)})
    assert "refused your credentials (HTTP 403)" in refusal(flow(lambda: None, name="refused"))


def test_a_key_that_cannot_be_sent_is_not_quoted(set_up, server):
    set_up({}, PREFECT_API_URL=server.url, PREFECT_API_KEY=f"{KEY}é\n")
    assert server.url in refusal()


def test_a_server_that_is_down_is_named(set_up, server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/api"
        set_up({".env": f"PREFECT_API_URL={url}"})
        assert f"no Prefect server answers at {url}" in refusal()


def test_another_servers_error_is_not_blamed_on_prefect(set_up, server):
    server.open = ["/api/hello", "/api/admin/version"]
    set_up({}, PREFECT_API_URL=server.url)
    with pytest.raises(httpx.HTTPStatusError), prefect_session():
        httpx.get(server.url.replace("/api", "/model")).raise_for_status()


@pytest.mark.parametrize(
    ("system", "variables", "expected"),
    [
        ({}, {}, {}),
        ({"https": "http://p"}, {}, {"https": "http://p", "no": ".local,127.0.0.1"}),
        ({}, {"HTTP_PROXY": "p", "NO_PROXY": "a"}, {"http": "p", "no": "a,127.0.0.1"}),
        ({}, {"http_proxy": "p", "no_proxy": "*"}, {"http": "p", "no": "*"}),
    ],
)
def test_only_loopback_leaves_the_proxy(monkeypatch, system, variables, expected):
    """Python on macOS reads the system's proxies only if no variable names one."""
    monkeypatch.setattr(os, "environ", dict(variables))
    monkeypatch.setattr(
        urllib.request, "getproxies", lambda: urllib.request.getproxies_environment() or {**system}
    )
    exceptions = {"exceptions": ("*.local", "169.254/16")}
    monkeypatch.setitem(
        sys.modules, "_scproxy", SimpleNamespace(_get_proxy_settings=lambda: exceptions)
    )
    _bypass_proxies()
    _bypass_proxies()
    assert urllib.request.getproxies() == expected


@pytest.mark.parametrize(
    "start",
    [
        lambda: cli.build("winonb"),
        cli.serve,
        lambda: prefect_session().__enter__(),
        lambda: atomic_text(Path("rewritten.txt")).__enter__(),
    ],
)
def test_windows_is_told_what_to_use(monkeypatch, tmp_path, start):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("augment.platforms.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(AugmentError, match=r"Windows is not supported.*WSL"):
        start()
    assert not list(tmp_path.iterdir())
