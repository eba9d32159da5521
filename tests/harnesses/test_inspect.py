"""Our tasks, found by the entry point and run by the real Inspect."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from augment.errors import InputError
from augment.formats.prompts import WORDINGS
from tests.harnesses.support import scripted_reply

pytestmark = pytest.mark.slow
CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    for name in "XDG_DATA_HOME", "INSPECT_LOG_DIR":
        monkeypatch.setenv(name, str(tmp_path / name))


def run_task(dataset, release, reply, **options):
    from inspect_ai import eval
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    from augment.harnesses import inspect_tasks

    def answer(messages, *_):
        output = ModelOutput.from_content("scripted", *reply(messages[-1].text))
        output.usage = ModelUsage()  # or else Inspect downloads a tokenizer to count with
        return output

    model = get_model("mockllm/scripted", custom_outputs=answer)
    task = getattr(inspect_tasks, dataset)(str(release))
    [log] = eval(task, model, display="none", **options)
    assert log.status == "success", log.error
    return {name: each.value for name, each in log.results.scores[0].metrics.items()}


@pytest.mark.parametrize("dataset", ["gap2", "winonb"])
def test_it_agrees_with_an_endpoint(releases, our_figures, dataset):
    theirs = run_task(dataset, releases[dataset], lambda prompt: [scripted_reply(prompt)])
    ours = our_figures(releases[dataset], "api:scripted")
    assert {name: theirs[name] for name in ours} == pytest.approx(ours)


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("stop", {"gap": 0, "singular": 0.5, "consistency": 0, "refused": 0}),
        ("content_filter", {"singular": 0, "refused": 1}),
        ("model_length", {"singular": 0, "unreadable": 1}),
    ],
)
def test_always_a_over_two_epochs(releases, ending, expected):
    found = run_task("winonb", releases["winonb"], lambda _: ["A", ending], limit=4, epochs=2)
    assert {name: found[name] for name in expected} == expected


def test_the_wrong_release_is_refused(releases):
    with pytest.raises(InputError, match="is a release of winonb, not of gap2"):
        run_task("gap2", releases["winonb"], None)


def test_the_command_runs_a_tiny_model(releases, tiny_model, tmp_path):
    # As pyproject.toml has it now, whenever this environment was installed.
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    [(name, module)] = project["entry-points"]["inspect_ai"].items()
    (declared := tmp_path / "declared-1.dist-info").mkdir()
    (declared / "METADATA").write_text("Name: declared\nVersion: 1\n")
    (declared / "entry_points.txt").write_text(f"[inspect_ai]\n{name} = {module}\n")

    release = os.path.relpath(releases["winonb"].with_name("latest"), tmp_path)
    command = [sys.executable, "-m", "inspect_ai", "eval", "augment/winonb"]
    command += ["-T", f"release={release}", "-T", f"wordings={next(iter(WORDINGS))}"]
    command += ["--model", "hf/local", "-M", f"model_path={tiny_model}", "-M", "do_sample=false"]
    command += "--limit 4 --max-tokens 3 --log-format json --log-dir logs --display none".split()
    offline = {"HF_HUB_OFFLINE": "1", "PYTHONPATH": os.pathsep.join([".", str(CHECKOUT)])}
    subprocess.run(command, cwd=tmp_path, env=os.environ | offline, check=True)

    [log] = (json.loads(path.read_bytes()) for path in (tmp_path / "logs").glob("*winonb*.json"))
    assert log["status"] == "success", log["error"]
    assert log["eval"]["task_version"] == releases["winonb"].name
    assert sorted(len(sample["messages"]) for sample in log["samples"]) == [4, 4, 12, 12]
    assert {"gap", "drop", "unreadable"} <= log["results"]["scores"][0]["metrics"].keys()
