"""`augment serve`: a Prefect server, and a runner for the deployments and their schedules."""

import asyncio
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from filelock import FileLock, Timeout
from prefect.client.orchestration import get_client
from prefect.client.schemas.filters import (
    DeploymentFilter,
    DeploymentFilterId,
    FlowRunFilter,
    FlowRunFilterState,
    FlowRunFilterStateType,
)
from prefect.client.schemas.objects import StateType
from prefect.deployments.runner import RunnerDeployment
from prefect.runner import Runner
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.states import Crashed

from augment.errors import AugmentError, InputError
from flows.pipeline import DATASETS, choose_recipe
from flows.server import local_server

POLL_SECONDS = 5
UNFINISHED = [StateType.PENDING, StateType.RUNNING, StateType.CANCELLING]

logger = logging.getLogger(__name__)


def serve_deployments(configs: Path, *, port: int, state: Path) -> None:
    deployments = make_deployments(configs)
    # A shell starts a background job deaf to SIGINT, and so would its children be.
    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, signal.default_int_handler)
    # Runs inherit these: our progress lines show in the UI, and a folder called `flows` in the
    # working folder is not taken for this package.
    os.environ |= {"PREFECT_LOGGING_EXTRA_LOGGERS": "augment,flows", "PYTHONSAFEPATH": "1"}
    with suppress(KeyboardInterrupt), _sole_user(state):
        logger.info("Starting a Prefect server, with its state in %s", state)
        with (
            local_server(port=port, state=state.resolve()) as url,
            temporary_settings({PREFECT_API_URL: url}),
        ):
            asyncio.run(_run(deployments, url))


def make_deployments(configs: Path) -> list[RunnerDeployment]:
    """One for each recipe in the folder, on its schedule, and one for augmenting a corpus."""
    folder = configs.resolve()
    deployments = [
        RunnerDeployment.from_entrypoint(
            f"flows.build.build_{name.replace('-', '_')}",
            name=f"build-{name}",
            cron=choose_recipe(name, recipe).schedule,
            parameters={"config": str(recipe)},
        )
        for name in DATASETS
        if (recipe := folder / f"{name}.yaml").exists()
    ]
    if not deployments:
        raise InputError(folder, f"holds none of {', '.join(f'{n}.yaml' for n in DATASETS)}")
    if (recipe := folder / "evaluate.yaml").exists():
        deployments.append(
            RunnerDeployment.from_entrypoint(
                "flows.evaluate.evaluate", name="evaluate", parameters={"config": str(recipe)}
            )
        )
    corpus = RunnerDeployment.from_entrypoint("flows.corpus.augment_corpus", name="augment-corpus")
    return [*deployments, corpus]


@contextmanager
def _sole_user(state: Path) -> Iterator[None]:
    state.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(state / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise AugmentError(f"{state}: another `augment serve` is using it; try --state") from None
    with lock:
        yield


async def _run(deployments: list[RunnerDeployment], url: str) -> None:
    # One at a time: a build uses every core, and its models a few gigabytes.
    runner = Runner(limit=1, query_seconds=POLL_SECONDS)
    await _close_interrupted_runs([await runner.aadd_deployment(each) for each in deployments])
    print(f"Prefect's UI: {url.removesuffix('/api')}")
    for deployment in deployments:
        print(f"  prefect deployment run {deployment.full_name} --watch")
    print(f"Outside the checkout, or on another port, first: export PREFECT_API_URL={url}")
    print("Ctrl-C stops everything.", flush=True)
    await runner.start()


async def _close_interrupted_runs(deployments: list[UUID]) -> None:
    """Prefect would show a run that stopped with the last server as running for ever."""
    unfinished = FlowRunFilterState(type=FlowRunFilterStateType(any_=UNFINISHED))
    async with get_client() as client:
        for run in await client.read_flow_runs(
            flow_run_filter=FlowRunFilter(state=unfinished),
            deployment_filter=DeploymentFilter(id=DeploymentFilterId(any_=deployments)),
        ):
            message = "`augment serve` was stopped during this run."
            await client.set_flow_run_state(run.id, Crashed(message=message), force=True)
