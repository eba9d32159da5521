import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
import yaml

from augment.errors import AugmentError, InputError
from augment.formats.manifest import read_manifest
from augment.paths import CONFIGS
from augment.release.verify import verify_release
from flows.server import local_server
from flows.serving import make_deployments

BIN = Path(sys.executable).parent
CHECKOUT = Path(__file__).parents[2]
PATIENCE = 600


def wait_for(find, process):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.5)
    return found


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
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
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
