import logging
import os
import time
from functools import cache
from uuid import uuid4

import pytest
from prefect import flow

from augment.errors import DownloadError, InputError
from augment.recipe import RunOptions
from flows import stages
from flows.stages import open_runner, shards, stage

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("error", "tries"), [(DownloadError("no answer"), 3), (InputError("a.tsv", "empty"), 1)]
)
def test_downloads_are_tried_again_and_bad_input_is_not(
    prefect_server, monkeypatch, caplog, error, tries
):
    monkeypatch.setattr(logging.getLogger("prefect"), "handlers", [caplog.handler])
    monkeypatch.setattr(stages, "RETRY_DELAYS", [0.01, 0.01])
    calls = []

    @stage("fetch")
    def fetch():
        calls.append(error)
        raise error

    with pytest.raises(type(error)):
        flow(lambda: fetch(), name="retries")()
    assert len(calls) == tries
    assert str(error) in caplog.text and "Traceback" not in caplog.text


@cache
def load_model():
    time.sleep(0.3)  # long enough for a second thread to miss the cache too
    return os.getpid(), uuid4()


def double(shard):
    if -1 in shard:
        raise InputError("rows.tsv", "negative", "line 3")
    return [2 * number for number in shard], load_model()


def test_a_schedulers_workers_keep_order_load_once_and_return_errors(prefect_server):
    from distributed import LocalCluster

    @flow
    def on_dask(address):
        with open_runner(RunOptions(runner="dask", dask={"address": address})) as runner:
            results = list(runner.map(stage("double")(double), shards(range(25), 2)))
            with pytest.raises(InputError, match=r"rows\.tsv, line 3: negative"):
                list(runner.map(stage("double")(double), [[-1]]))
        return results

    with LocalCluster(
        n_workers=1, threads_per_worker=3, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        results = on_dask(cluster.scheduler_address)
    assert [number for numbers, _ in results for number in numbers] == list(range(0, 50, 2))
    [(worker, _)] = {model for _, model in results}
    assert worker != os.getpid()
