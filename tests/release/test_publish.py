import json
import multiprocessing
import signal
from itertools import count

import pytest

from augment.errors import AugmentError
from augment.formats.manifest import read_manifest
from augment.release.publish import staging
from augment.release.verify import verify_release
from tests.release import toy


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def versions(out):
    return sorted(path for path in (out / "toy").iterdir() if path.name != "latest")


def test_the_same_data_gives_the_same_bytes_anywhere(tmp_path):
    first, second = toy.build(tmp_path / "a"), toy.build(tmp_path / "b")
    assert first.folder.name == second.folder.name
    assert snapshot(first.folder) == snapshot(second.folder)
    assert first.summary().splitlines()[-1] == str(first.folder)


def test_nothing_changed_publishes_nothing(tmp_path):
    first = toy.build(tmp_path)
    written = (first.folder / "train.jsonl").stat()
    again = toy.build(tmp_path)
    assert (first.is_new, again.is_new) == (True, False)
    assert versions(tmp_path) == [first.folder]
    assert (first.folder / "train.jsonl").stat().st_ino == written.st_ino


def test_latest_follows_the_last_build_and_survives_a_move(tmp_path):
    first = toy.build(tmp_path / "out")
    second = toy.build(tmp_path / "out", [toy.row(9)])
    assert (tmp_path / "out/toy/latest").resolve() == second.folder != first.folder
    toy.build(tmp_path / "out")
    moved = (tmp_path / "out").rename(tmp_path / "moved")
    assert read_manifest(moved / "toy/latest").version == first.manifest.version


@pytest.mark.parametrize("name", ["train.jsonl", "manifest.json"])
def test_a_damaged_release_is_replaced(tmp_path, name):
    first = toy.build(tmp_path)
    whole = snapshot(first.folder)
    (first.folder / name).write_text("{")
    assert toy.build(tmp_path).is_new
    assert snapshot(first.folder) == whole


def test_faulty_rows_leave_nothing_behind(tmp_path):
    with pytest.raises(AugmentError, match=r"train\.jsonl, line 1: pronoun_offset 0"):
        toy.build(tmp_path, [toy.row(1, pronoun_offset=0)])
    assert not list(tmp_path.iterdir())


def test_a_reproduction_must_match_its_manifest(tmp_path):
    expected = toy.build(tmp_path / "a").manifest
    assert toy.build(tmp_path / "b", expected=expected).manifest == expected
    with pytest.raises(AugmentError, match=r"train\.jsonl would differ"):
        toy.build(tmp_path / "c", [toy.row(1), toy.row(7)], expected=expected)
    assert not list((tmp_path / "c").iterdir())


def test_the_manifest_leaves_out_how_the_build_was_run(tmp_path):
    manifest = json.loads((toy.build(tmp_path, seed=4).folder / "manifest.json").read_text())
    assert manifest["format_version"] == 1
    assert manifest["configuration"].pop("publication")["url"] is None
    assert manifest["configuration"] == {"inputs": [], "seed": 4}
    assert manifest["outputs"]["more/test.jsonl"]["lines"] == 1


def test_a_running_build_is_not_taken_for_abandoned(tmp_path):
    with staging(tmp_path) as folder:
        toy.build(tmp_path)
        assert folder.is_dir()


def test_a_folder_called_latest_is_never_deleted(tmp_path):
    (tmp_path / "toy/latest").mkdir(parents=True)
    with pytest.raises(AugmentError, match="is a folder"):
        toy.build(tmp_path)


def test_out_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(AugmentError, match="file: cannot hold releases"):
        toy.build(tmp_path / "file")


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "tests.release.toy"])
    return context


def start(processes, *args, **kwargs):
    process = processes.Process(target=toy.build_in_process, args=args, kwargs=kwargs)
    process.start()
    return process


def exit_status(process):
    process.join()
    return process.exitcode


@pytest.mark.slow
def test_a_kill_at_every_step_leaves_latest_whole(tmp_path, processes):
    survivors = set()
    for step in count(1):
        out = tmp_path / str(step)
        old = toy.build(out)
        status = exit_status(start(processes, out, 10, kill_at=step))
        for folder in (out / "toy").iterdir():
            assert not list(verify_release(folder))
        if status == 0:
            break
        assert status == -signal.SIGKILL
        survivors.add((out / "toy/latest").resolve() == old.folder)
        assert not list(verify_release(toy.build(out, [toy.row(7)]).folder))
        assert not list(out.glob(".staging-*/release"))
    assert survivors == {True, False}, "kills fell both before and after the switch"


@pytest.mark.slow
@pytest.mark.parametrize("room", [0, 500, 3000], ids=["at once", "in the data", "in the report"])
def test_running_out_of_room_leaves_everything_as_it_was(tmp_path, processes, room):
    toy.build(tmp_path)
    before = snapshot(tmp_path)
    assert exit_status(start(processes, tmp_path, 10, largest_file=room)) == 2
    assert snapshot(tmp_path) == before


@pytest.mark.slow
def test_builds_at_once_corrupt_nothing(tmp_path, processes):
    barrier = processes.Barrier(8)
    builds = [start(processes, tmp_path, first, barrier=barrier) for first in (10, 20) * 4]
    assert [exit_status(build) for build in builds] == [0] * 8
    assert len(versions(tmp_path)) == 2
    for folder in (tmp_path / "toy/latest", *versions(tmp_path)):
        assert not list(verify_release(folder))
    assert not list(tmp_path.glob(".staging-*"))
