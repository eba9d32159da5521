"""Small releases, and the figures that `augment evaluate` gives for them."""

import json
import shutil
from pathlib import Path

import pytest

from augment.harnesses.task_files import write_tasks
from tests.harnesses.support import build_winonb, by_task_names, scripted_reply

STORED = Path(__file__).parents[1] / "promises/stored/0.1.0/outputs"


@pytest.fixture(scope="session")
def releases(tmp_path_factory):
    """GAP-2's is that of 0.1.0, with all its rows as the test split."""
    out = tmp_path_factory.mktemp("releases")
    gap2 = shutil.copytree(STORED / "gap2/latest", out / "gap2/edited")
    with (gap2 / "test.jsonl").open("ab") as file:
        file.write((gap2 / "train.jsonl").read_bytes())
    write_tasks("gap2", gap2)
    return {"gap2": gap2, "winonb": build_winonb(out)}


@pytest.fixture
def our_figures(tmp_path, monkeypatch):
    """By the names that the tasks use. `api:` gets the scripted replies, and reaches no server."""
    from typer.testing import CliRunner

    from augment.cli.evaluate import app
    from augment.models.endpoint import Reply
    from augment.scoring.bias.hosted_model import HostedModel

    def send(_, texts):
        return {text: Reply(scripted_reply(text)) for text in texts}

    monkeypatch.setattr(HostedModel, "_send", send)
    monkeypatch.setattr("augment.cache.cache_dir", lambda: tmp_path / "cache")

    def our_figures(release, system, *options):
        options += "--resamples", "100", "--precision", "float32", "--out", str(tmp_path / "ours")
        arguments = [str(release), "--system", system, "--json", *options]
        run = CliRunner().invoke(app, arguments, catch_exceptions=False)
        [result] = json.loads(run.stdout)["results"]
        return by_task_names(result)

    return our_figures
