import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from augment.cli.main import app

AUGMENT = Path(sys.executable).with_name("augment")
pytestmark = pytest.mark.slow


def test_a_file_keeps_its_line_ends(tmp_path):
    path = tmp_path / "in.txt"
    path.write_bytes("\ufeffHe is.\r\n\r\nSo is she".encode())
    result = CliRunner().invoke(app, ["rewrite", str(path)])
    assert result.stdout_bytes == b"They are.\r\n\r\nSo are they"


def test_json_gives_the_edits():
    result = CliRunner().invoke(app, ["rewrite", "--json"], input="😀 he is\nno one\n")
    first, second = map(json.loads, result.stdout.splitlines())
    assert first["text"] == "😀 they are"
    assert first["edits"][0] == {"start": 2, "end": 4, "replacement": "they", "reason": "pronoun"}
    assert second["edits"] == []


def test_a_line_is_answered_before_the_input_ends_and_a_missing_name_is_reported():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([AUGMENT, "rewrite", "--person", "Ana"], **pipes) as process:
        process.stdin.write(b"He is here.\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"He is here.\n"
        assert b"no line names Ana" in process.communicate()[1]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--to", "x"], "pronoun set"), (["no.txt"], "no.txt")]
)
def test_bad_input_gets_one_message(arguments, cause):
    result = subprocess.run(
        [AUGMENT, "rewrite", *arguments], capture_output=True, text=True, input=""
    )
    assert result.returncode == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
