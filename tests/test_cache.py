import subprocess
import sys

import pytest

from augment.cache import Cache

WORKER = """
import sys
from augment.cache import Cache

def compute(items):
    for item in items:
        if str(item) in sys.argv:
            print("waiting", flush=True)
            input()
        yield str(item) * 5000

items = list(range(200))
assert Cache("test", {}, str).through(items, compute) == [str(item) * 5000 for item in items]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def computed(items, version=None):
    """The items that a look-up had to compute, once its results are known to be right."""
    asked = []

    def compute(missing):
        asked.extend(missing)
        return [str(item) * 5000 for item in missing]

    results = Cache("test", version or {}, str).through(items, compute)
    assert results == [str(item) * 5000 for item in items]
    return asked


def test_entries_are_keyed_by_content_and_version():
    assert computed([1, 2, 1]) == [1, 2]
    assert computed([3, 2, 1]) == [3]
    assert computed([1], {"model": "new"}) == [1]


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:-1], lambda d: d[:-1] + b"9", lambda d: b"\xff" * 99]
)
def test_a_damaged_entry_is_computed_again(folder, damage):
    computed([1])
    (entry,) = (path for path in folder.rglob("*") if path.is_file())
    entry.write_bytes(damage(entry.read_bytes()))
    assert computed([1]) == [1]
    assert computed([1]) == []


def test_an_entry_under_another_name_is_not_believed(folder):
    computed([1, 2])
    one, other = (path for path in folder.rglob("*") if path.is_file())
    one.write_bytes(other.read_bytes())
    assert len(computed([1, 2])) == 1


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file, where the folder should be")
    assert computed([1, 2]) == computed([1, 2]) == [1, 2]


@pytest.mark.slow
def test_a_killed_process_keeps_what_it_finished():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WORKER, "120"], **pipes) as worker:
        assert worker.stdout.readline() == b"waiting\n"
        worker.kill()
    assert computed(range(200)) == list(range(120, 200))


@pytest.mark.slow
def test_processes_that_fill_it_at_once_corrupt_nothing():
    command = [sys.executable, "-c", WORKER, "0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    workers = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        worker.stdin.write(b"\n")
    for worker in workers:
        worker.communicate()
    assert [worker.returncode for worker in workers] == [0, 0, 0]
    assert computed(range(200)) == []
