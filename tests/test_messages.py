import logging
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from augment.cli.main import app, console
from augment.corpus.report import Report
from augment.errors import AugmentError, InputError, ModelError
from augment.messages import CONTROLS, LONGEST_MESSAGE, as_message
from tests.release import toy

RED, SHOWN = "\x1b[31m\x9b\r\n\u202e", r"\x1b[31m\x9b\r\n\u202e"


@pytest.fixture(autouse=True)
def own_loggers(monkeypatch):
    """`console` would keep later tests' records from `caplog`."""
    for logger in map(logging.getLogger, ("augment", "flows")):
        for name in "handlers", "propagate", "level":
            monkeypatch.setattr(logger, name, getattr(logger, name))


@given(st.text(st.characters()), st.integers(1, 500))
def test_a_message_is_one_short_line_and_is_escaped_once(text, times):
    message = as_message(text * times)
    assert len(message) <= LONGEST_MESSAGE
    assert len(message.splitlines()) <= 1
    assert not CONTROLS.search(message)
    assert as_message(message) == message


def test_an_error_spells_out_control_characters_and_keeps_its_parts():
    error = pickle.loads(pickle.dumps(InputError(f"Zoë{RED}.tsv", f"bad {RED}", f"row {RED}")))
    assert str(error) == f"Zoë{SHOWN}.tsv, row {SHOWN}: bad {SHOWN}"
    assert error.path == f"Zoë{RED}.tsv"
    assert str(ModelError(RED)) == SHOWN


def test_a_long_error_keeps_its_file_its_row_and_its_remedy():
    long = "x" * 10**6
    message = str(InputError(f"{long}/a.tsv", f"bad {long}; remove it", f"line 7 ({long})"))
    assert len(message) <= LONGEST_MESSAGE
    assert all(part in message for part in ("/a.tsv, line 7 (", "): bad x", "x; remove it"))


@pytest.mark.parametrize("kind", [AugmentError, lambda name: OSError(2, "missing", name)])
def test_the_console_tames_warnings_and_errors(capsys, kind):
    with pytest.raises(SystemExit, match="2"), console():
        logging.getLogger("augment.formats").warning("skipped %s", RED * 10**5)
        raise kind(RED * 10**5)
    warning, error = capsys.readouterr().err.splitlines()
    assert warning.startswith(f"skipped {SHOWN}")
    assert error.startswith(f"error: {SHOWN}")
    assert max(len(warning), len(error.removeprefix("error: "))) <= LONGEST_MESSAGE


def test_reports_spell_out_a_files_control_characters(tmp_path):
    old = toy.build(tmp_path).folder
    new = toy.build(tmp_path, [toy.row(1, id=RED)]).folder
    (new / RED).touch()
    for command in ["verify", new], ["diff", old, new]:
        output = CliRunner().invoke(app, list(map(str, command)), color=True).stdout
        assert SHOWN in output
        assert not CONTROLS.search(output.replace("\n", ""))
    assert SHOWN in Report(rows_with_other_offsets=1, stale_fields=(RED,)).summary()
