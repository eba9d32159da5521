import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import httpx
import psutil
import pytest
import yaml
from prefect.client.schemas.objects import StateType

from augment.errors import AugmentError, InputError
from augment.formats.manifest import read_manifest
from augment.paths import CONFIGS
from augment.release.verify import verify_release
from flows.server import local_server
from flows.serving import _cancel_backlog, _close_interrupted_runs, make_deployments

BIN = Path(sys.executable).parent
CHECKOUT = Path(__file__).parents[2]
PATIENCE = 600


def wait_for(find, process):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.5)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def serving(folder, port):
    """`augment serve` in a process group of its own, as in a terminal."""
    log = folder / "serve.log"
    command = [BIN / "augment", "serve", "--configs", "configs", "--port", str(port)]
    with log.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, stdout=file, start_new_session=True)
    try:
        wait_for(lambda: "Ctrl-C" in log.read_text(), process)
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.mark.slow
def test_a_triggered_run_and_a_scheduled_run_publish_and_ctrl_c_stops_all(tmp_path, monkeypatch):
    configs = shutil.copytree(CONFIGS / "demo", tmp_path / "configs")
    (configs / "gap2.yaml").write_text("inputs: [passages.tsv]\nscope: gender")
    with (configs / "winonb.yaml").open("a") as recipe:
        recipe.write("\nschedule: '* * * * *'\n")
    (tmp_path / "flows").mkdir()
    (tmp_path / "flows/__init__.py").write_text("# The user's own flows, not ours.")
    port = free_port()
    api = f"http://127.0.0.1:{port}/api"
    project = (CHECKOUT / "prefect.toml").read_text().replace(":4200", f":{port}")
    (tmp_path / "prefect.toml").write_text(project)
    for name in "PREFECT_API_URL", "PREFECT_HOME":
        monkeypatch.delenv(name, raising=False)

    def read(kind, **filters):
        return httpx.post(f"{api}/{kind}/filter", json=filters, timeout=PATIENCE).json()

    def runs(state):
        return read("flow_runs", flow_runs={"state": {"type": {"any_": [state]}}})

    with serving(tmp_path, port) as process:
        trigger = [BIN / "prefect", "deployment", "run", "build-gap2/build-gap2", "--watch"]
        subprocess.run([*trigger, "-p", "seed=7"], cwd=tmp_path, check=True, timeout=PATIENCE)
        wait_for(lambda: any(run["auto_scheduled"] for run in runs("COMPLETED")), process)

        artifacts = {each["key"]: each["data"] for each in read("artifacts")}
        for name, seed in ("gap2", 7), ("winonb", 0):
            latest = tmp_path / "outputs" / name / "latest"
            assert not list(verify_release(latest))
            assert read_manifest(latest).seed == seed
            assert read_manifest(latest).version in artifacts[f"{name}-release"]
        stages = {task["name"].rpartition("-")[0] for task in read("task_runs")}
        assert {"read_gap", "stratified_split", "publish"} <= stages
        assert (tmp_path / ".prefect/prefect.db").exists()

        [deployment] = read("deployments", deployments={"name": {"any_": ["build-gap2"]}})
        start = f"{api}/deployments/{deployment['id']}/create_flow_run"
        assert httpx.post(start, json={"parameters": {"seed": "many"}}).is_client_error
        # Prefect answers 503 while its database is busy, and its own client then asks again.
        scheduled = {"state": {"type": "SCHEDULED"}}
        wait_for(lambda: httpx.post(start, json=scheduled).is_success, process)
        wait_for(lambda: runs("PENDING") or runs("RUNNING"), process)
        started = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(PATIENCE) == 0
        assert started and not psutil.wait_procs(started, timeout=30)[1]
    assert not list(verify_release(tmp_path / "outputs/gap2/latest"))


@pytest.mark.slow
def test_a_run_does_not_outlive_a_killed_serve(tmp_path):
    shutil.copytree(CONFIGS / "demo", tmp_path / "configs")
    os.mkfifo(recipe := tmp_path / "endless.yaml")

    def open_once_read():
        with suppress(OSError):
            return os.open(recipe, os.O_WRONLY | os.O_NONBLOCK)

    with serving(tmp_path, port := free_port()) as process:
        api = f"http://127.0.0.1:{port}/api/deployments"
        deployment = httpx.get(f"{api}/name/build-winonb/build-winonb", timeout=PATIENCE).json()
        start = f"{api}/{deployment['id']}/create_flow_run"
        run = {"state": {"type": "SCHEDULED"}, "parameters": {"config": str(recipe)}}
        wait_for(lambda: httpx.post(start, json=run, timeout=PATIENCE).is_success, process)
        with os.fdopen(wait_for(open_once_read, process), "w"):
            started = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            assert len(started) == 2  # the server and the run
            assert not psutil.wait_procs(started, timeout=30)[1]


def ended_by(tidy, *runs):
    """The states that `tidy` sets on runs, each given as (deployment, state, due, started)."""
    ended = {}

    def minute(number):
        return (
            None if number is None else datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
        )

    async def read_flow_runs(**_):
        return [
            SimpleNamespace(
                id=index,
                name=str(index),
                deployment_id=deployment,
                auto_scheduled=deployment != "by hand",
                state_type=StateType(state),
                expected_start_time=minute(due),
                start_time=minute(started),
            )
            for index, (deployment, state, due, started) in enumerate(runs)
        ]

    async def set_flow_run_state(run, state, **_):
        ended[run] = state.name

    client = SimpleNamespace(read_flow_runs=read_flow_runs, set_flow_run_state=set_flow_run_state)
    asyncio.run(tidy(client, [uuid4()]))
    return ended


@pytest.mark.parametrize(
    ("first", "cancelled"),
    [
        (("SCHEDULED", 0, None), [1, 2]),
        (("PENDING", 0, None), [1, 2]),
        (("RUNNING", 0, 9), [1, 2]),  # taken as the machine woke
        (("RUNNING", 0, 0), [2]),  # a long run, which read its inputs before the others were due
    ],
)
def test_one_missed_run_of_each_schedule_stays_and_all_started_by_hand(first, cancelled):
    missed = [(name, "SCHEDULED", due, None) for name in ("a", "by hand") for due in (1, 2)]
    ended = ended_by(_cancel_backlog, ("a", *first), *missed, ("b", "SCHEDULED", 3, None))
    assert ended == dict.fromkeys(cancelled, "Cancelled")


def test_an_interrupted_run_is_crashed_unless_it_was_being_cancelled():
    ended = ended_by(_close_interrupted_runs, ("a", "RUNNING", 0, 0), ("a", "CANCELLING", 1, 1))
    assert ended == {0: "Crashed", 1: "Cancelled"}


def test_prefect_yaml_declares_what_serve_does():
    declared = yaml.safe_load((CHECKOUT / "prefect.yaml").read_text())["deployments"]
    assert {
        each["name"]: (
            each["entrypoint"].replace(".py:", ".").replace("/", "."),
            [schedule["cron"] for schedule in each.get("schedules", [])],
            {name: str(CHECKOUT / path) for name, path in each.get("parameters", {}).items()},
        )
        for each in declared
    } == {
        each.name: (
            each.entrypoint,
            [entry.schedule.cron for entry in each.schedules or []],
            each.parameters,
        )
        for each in make_deployments(CONFIGS)
    }


def test_recipes_are_checked_before_anything_starts(tmp_path):
    with pytest.raises(InputError, match=r"holds none of gap2\.yaml"):
        make_deployments(tmp_path)
    (tmp_path / "gap2.yaml").write_text("schedule: weekly")
    with pytest.raises(InputError, match=r"gap2\.yaml: `schedule`"):
        make_deployments(tmp_path)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(AugmentError, match=f"{port}: .*try --port"), local_server(port=port):
            pass


@pytest.mark.slow
def test_a_server_that_cannot_start_gives_one_message(tmp_path, capfd):
    (tmp_path / "file").touch()
    with (
        pytest.raises(AugmentError, match=r"did not start: .*file.*Not a directory"),
        local_server(state=tmp_path / "file/state"),
    ):
        pass
    assert not capfd.readouterr().err
