import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from flows.cli import app

STORED = Path(__file__).parent / "stored"
VERSIONS = sorted(path.name for path in STORED.iterdir() if path.is_dir())


@pytest.fixture
def run():
    """Runs a line such as `augment verify RELEASE` in this process, and gives its output."""

    def run(line, *, stdin=None, status=0):
        _, *arguments = shlex.split(line)
        result = CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout

    return run


@pytest.fixture(params=VERSIONS)
def stored(request, tmp_path, monkeypatch):
    """Works in a copy of the folder that a released version left."""
    folder = shutil.copytree(STORED / request.param, tmp_path / "stored", symlinks=True)
    monkeypatch.chdir(folder)
    return folder
