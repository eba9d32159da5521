import logging
import os
import time
from functools import cache
from uuid import uuid4

import pytest
from prefect import flow

from augment.errors import DownloadError, InputError
from augment.recipe import RunOptions
from augment.shards import in_shards
from flows import stages
from flows.runner import open_runner
from flows.stages import stage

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

    @stage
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
    return [(2 * number, load_model()) for number in shard]


@stage
def double_all(numbers):
    return list(in_shards(double, numbers, 2))


def test_a_schedulers_workers_keep_order_load_once_and_return_errors(prefect_server):
    from distributed import LocalCluster

    @flow
    def on_dask(address):
        with open_runner(RunOptions(runner="dask", dask={"address": address})):
            results = double_all(range(25))
            with pytest.raises(InputError, match=r"rows\.tsv, line 3: negative"):
                double_all([-1])
        return results

    with LocalCluster(
        n_workers=1, threads_per_worker=3, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        results = on_dask(cluster.scheduler_address)
    assert [number for number, _ in results] == list(range(0, 50, 2))
    [(worker, _)] = {model for _, model in results}
    assert worker != os.getpid()
