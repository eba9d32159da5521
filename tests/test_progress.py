import sys
from unittest.mock import Mock

from augment import progress


def test_a_log_gets_lines_only_when_work_is_slow(monkeypatch):
    monkeypatch.setattr(progress, "logger", Mock())
    assert list(progress.track("ab", "Reading")) == ["a", "b"]
    progress.logger.info.assert_not_called()
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    list(progress.track("ab", "Reading"))
    template, *values = progress.logger.info.call_args.args
    assert template % tuple(values) == "Reading: 2 of 2"


def test_a_terminal_gets_a_bar_that_leaves_results_alone(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    for item in progress.track("ab", "Reading [bold]"):
        print(item)
    printed = capsys.readouterr()
    assert printed.out == "a\nb\n"
    assert "Reading [bold]" in printed.err
