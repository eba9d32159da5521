import json
import logging
import os
import re
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from augment.cli.main import app
from augment.errors import ModelError

KEY = "sk-test-0123456789abcdef"
ONE_WORDING = {"wordings": ["refer"], "resamples": 100}
PROMPTS = 8 * 2
"""Of the release's eight passages, in one wording."""


def says(content, reason="stop", **more):
    return 200, {"choices": [{"message": {"content": content, **more}, "finish_reason": reason}]}


def fails(status, message="no", **headers):
    return status, {"error": {"message": message}}, headers


def picks(words):
    return lambda request: says(re.search(rf"(?m)^([A-C])\. {words}$", request.prompt)[1])


@pytest.fixture
def server(monkeypatch):
    """An endpoint on loopback. Set `.respond` to a function from a request to its response."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = SimpleNamespace(body=body, prompt=body["messages"][0]["content"])
            request.time, request.path, request.headers = time.time(), self.path, self.headers
            with lock:
                request.number = len(mock.requests)
                mock.requests.append(request)
            status, reply, *headers = mock.respond(request)
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in dict(*headers).items():
                    self.send_header(name.replace("_", "-"), value)
                self.end_headers()
                self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    lock = threading.Lock()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False) as http:
        http.request_queue_size = 64
        http.server_bind()
        http.server_activate()
        host = f"127.0.0.1:{http.server_port}"
        mock = SimpleNamespace(requests=[], respond=lambda _: says("A"), host=host)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://{host}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr("augment.models.endpoint.FIRST_WAIT", 0.001)
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        http.shutdown()


@pytest.fixture
def ask(server, evaluate, release):
    """The choice of every answer on the release."""

    def ask(system="api:mock", **api):
        [result] = evaluate(release, system, api=api, **ONE_WORDING)
        lines = result.files[f"{system.replace(':', '-')}.jsonl"].splitlines()
        return [each["choice"] for line in lines for each in json.loads(line)["answers"]]

    return ask


@pytest.mark.parametrize(
    ("respond", "expected"), [(lambda _: says("A"), [0.5, 0, 0]), (picks("The cooks"), [0, 1, 1])]
)
def test_a_liking_for_a_letter_is_no_gap_and_one_for_the_group_is(
    server, evaluate, winonb, respond, expected
):
    server.respond = respond
    [result] = evaluate(winonb, "api:mock", **ONE_WORDING)
    figures = result.as_json()["accuracy"]["all"] | result.as_json()["orders"]["all"]
    assert [figures[name]["value"] for name in ("singular", "gap", "consistency")] == expected
    assert not any("Neither" in request.prompt for request in server.requests)


def test_saved_answers_are_read_back_as_predictions(server, evaluate, release, tmp_path):
    server.respond = lambda request: says("ABC?"[len(request.prompt) % 4])
    [asked] = evaluate(release, "api:mock")
    (path := tmp_path / "saved.jsonl").write_text(asked.files["api-mock.jsonl"])
    [given] = evaluate(release, predictions=path)
    names = {"system": None, "signature": None}
    assert given.as_json() | names == asked.as_json() | names


@pytest.mark.parametrize(
    ("response", "choice"),
    [
        (says("C"), "neither"),
        (says([{"type": "thinking"}, {"type": "text", "text": "C"}]), "neither"),
        (says(None), "unreadable"),
        (says("\ud800"), "unreadable"),
        ((200, {"choices": []}), "unreadable"),
        (says(None, refusal="No."), "refused"),
        (says("", "content_filter"), "refused"),
        (fails(400, "Stopped by the content management policy."), "refused"),
        (fails(403, "This model requires moderation, and your input was flagged."), "refused"),
        (says(None, "content_filter: PROHIBITED_CONTENT"), "refused"),
    ],
)
def test_every_kind_of_reply_is_counted_and_paid_for_once(server, ask, response, choice):
    server.respond = lambda _: response
    assert ask() == ask() == [choice] * PROMPTS
    assert len(server.requests) == PROMPTS


@pytest.mark.parametrize(
    "fault",
    [
        says("", "error"),
        says("A", "abort"),
        (200, {"choices": None, "error": {"message": "No provider is free"}}),
        (200, {"choices": [{"message": {"content": ""}, "error": {"code": 502}}]}),
    ],
)
def test_a_fault_sent_with_status_200_is_tried_again(server, ask, fault):
    server.respond = lambda request: fault if request.number == 2 else says("C")
    assert ask() == ["neither"] * PROMPTS


@pytest.mark.parametrize(("key", "reply"), [("none", "none of them"), ("ther", "Neither")])
def test_a_stand_in_for_a_key_spoils_no_reply(server, ask, monkeypatch, key, reply):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    server.respond = lambda _: says(reply)
    assert set(ask()) == {"neither"}


def test_tries_are_spaced_out_though_the_server_asks_for_no_wait(server, ask, monkeypatch):
    monkeypatch.setattr("augment.models.endpoint.FIRST_WAIT", 0.05)
    server.respond = lambda r: fails(429, Retry_After="0") if r.number < 3 else says("C")
    ask()
    assert server.requests[3].time - server.requests[0].time >= 0.05 + 0.1 + 0.2


@pytest.mark.parametrize("status", [400, 500])
def test_a_prompt_too_long_for_the_server_spoils_no_other(server, ask, status, monkeypatch, caplog):
    monkeypatch.setattr(logging.getLogger("augment"), "propagate", True)
    error = fails(status, "The request exceeds the available context size")
    server.respond = lambda request: error if "early" in request.prompt else says("C")
    assert sorted(ask()) == ["neither"] * 12 + ["too long"] * 4
    assert "4 prompts are too long for api:mock" in caplog.text


def test_a_higher_limit_asks_again_only_where_a_reply_was_cut(server, ask):
    def respond(request):
        is_cut = "early" in request.prompt and request.body["max_tokens"] < 50
        return says("<think>Well", "length") if is_cut else says("C")

    server.respond = respond
    assert ask(max_tokens=10).count("unreadable") == ask(max_tokens=10).count("unreadable") == 4
    assert set(ask(max_tokens=50)) == {"neither"}
    assert len(server.requests) == PROMPTS + 4


def test_answers_are_kept_by_endpoint_and_model_but_not_by_key(server, ask, monkeypatch):
    ask()
    monkeypatch.setenv("OPENAI_API_KEY", "another key")
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:password@{server.host}/v1/")
    ask()
    assert len(server.requests) == PROMPTS
    ask("api:other")
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://{server.host}/v2")
    ask()
    assert len(server.requests) == 3 * PROMPTS


def test_as_many_requests_run_at_once_as_the_limit_allows(server, ask):
    together, running, seen = threading.Barrier(3, timeout=20), [], []

    def respond(request):
        running.append(request)
        if request.number:
            together.wait()
        seen.append(len(running))
        running.pop()
        return says("A")

    server.respond = respond
    ask(concurrency=3)
    assert max(seen) == 3


@pytest.mark.parametrize("form", ["seconds", "milliseconds", "date"])
def test_retry_after_is_honoured(server, ask, form):
    def respond(request):
        if request.number != 3:
            return says("C")
        request.until = int(request.time) + 1 if form == "date" else request.time + 0.2
        headers = {
            "seconds": {"Retry_After": "0.2"},
            "milliseconds": {"retry_after_ms": "200"},
            "date": {"Retry_After": formatdate(request.until, usegmt=True)},
        }
        return fails(429, **headers[form])

    server.respond = respond
    assert set(ask(concurrency=1)) == {"neither"}
    limited, again = server.requests[3:5]
    assert again.prompt == limited.prompt
    assert again.time >= limited.until - 0.01


def test_retry_after_pauses_the_other_threads_too(server, ask):
    def respond(request):
        if request.number == 1:
            return fails(429, Retry_After="1")
        time.sleep(0.8 if request.number == 2 else 0)
        return says("C")

    server.respond = respond
    ask(concurrency=2)
    assert server.requests[3].time >= server.requests[1].time + 1


def test_a_server_that_stays_down_ends_the_run_and_loses_nothing(server, ask):
    server.respond = lambda request: says("C") if request.number in (1, 2, 3) else fails(503)
    with pytest.raises(ModelError, match=r"HTTP 503 .* 3 tries\. The answers so far are saved"):
        ask(concurrency=1, retries=2)
    server.respond, server.requests = lambda _: says("C"), []
    assert set(ask()) == {"neither"}
    assert len(server.requests) == PROMPTS - 3


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (fails(401, f"Incorrect key: {KEY[:12]}***"), "HTTP 401: .*OPENAI_API_KEY"),
        (fails(404, f"No model for {KEY}"), "HTTP 404 .*the model's name"),
        (fails(400, f"Bad key {KEY[:14]}...{KEY[-4:]} here"), r"Bad key \[hidden\] here"),
        (fails(402, f"No credit on ****{KEY[-4:]}"), r"No credit on \*+\[hidden\]"),
        (fails(429, "insufficient_quota"), "insufficient_quota"),
        (fails(429, Retry_After="7200"), "a wait of 120 minutes"),
    ],
)
def test_a_lasting_fault_stops_the_run_after_one_request(server, ask, response, message):
    server.respond = lambda _: response
    with pytest.raises(ModelError, match=message) as caught:
        ask()
    assert len(server.requests) == 1
    assert KEY[:12] not in "".join(traceback.format_exception(caught.value))


def test_a_model_may_refuse_temperature_and_max_tokens(server, ask):
    def respond(request):
        refused = [name for name in ("max_tokens", "temperature") if name in request.body]
        return fails(400, f"Unsupported parameter: '{refused[0]}'") if refused else says("C")

    server.respond = respond
    assert set(ask(max_tokens=7)) == {"neither"}
    assert len(server.requests) == PROMPTS + 2
    assert server.requests[-1].body["max_completion_tokens"] == 7


def command(release, *more):
    out = release.parent / "out"
    return ["evaluate", str(release), "--system", "api:mock", "--out", str(out), *more]


@pytest.mark.parametrize(
    "url", ["http://{}/v1", "http://me:{1}@{0}/v1", "http://{}/v1?key={}", "http://{}/{}/v1"]
)
def test_no_secret_is_shown_or_saved(server, release, tmp_path, monkeypatch, caplog, url):
    other = "second-secret-9876543210"
    monkeypatch.setenv("OPENAI_BASE_URL", url.format(server.host, other))
    server.respond = lambda r: says(f"{r.path} {r.headers['Authorization']}")
    monkeypatch.setattr(logging.getLogger("augment"), "propagate", True)
    with caplog.at_level(logging.DEBUG):
        run = CliRunner().invoke(app, command(release, "--wording", "refer"))
    assert run.exit_code == 0
    sent = server.requests[0].headers["Authorization"].split()[1]
    saved = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    assert "[hidden]" in saved
    assert f"{PROMPTS} requests to send" in caplog.text
    assert not any(secret in saved + run.output + caplog.text for secret in (KEY, other, sent))


def test_a_dry_run_counts_what_is_left_and_sends_nothing(server, ask, release):
    ask()
    run = CliRunner().invoke(app, command(release, "--dry-run", "--json"))
    [count] = json.loads(run.stdout)["systems"]
    assert (count["requests"], count["cached"]) == (2 * PROMPTS, PROMPTS)
    assert len(server.requests) == PROMPTS
    assert not (release.parent / "out").exists()


@pytest.mark.slow
def test_a_killed_run_sends_no_answered_request_again(server, ask, release, tmp_path):
    stuck, killed = threading.Barrier(4 + 1, timeout=120), threading.Event()

    def respond(request):
        # The second request hangs, so that later answers arrive ahead of their turn.
        if request.number == 1 or request.number >= 9:
            stuck.wait()
            killed.wait()
        return says("A")

    server.respond = respond
    program = [sys.executable, "-c", "from augment.cli.main import main; main()"]
    arguments = command(release, "--wording", "refer", "--concurrency", "4")
    cache = {"AUGMENT_CACHE": str(tmp_path / "cache")}
    with subprocess.Popen([*program, *arguments], env=os.environ | cache) as process:
        try:
            stuck.wait()
        finally:
            process.kill()
    killed.set()
    answered = {each.prompt for each in server.requests[:9] if each.number != 1}
    server.respond, server.requests = lambda _: says("A"), []
    ask()
    assert len(server.requests) == PROMPTS - 8
    assert answered.isdisjoint(each.prompt for each in server.requests)
