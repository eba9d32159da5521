"""`augment serve`: a Prefect server, and a runner for the deployments and their schedules."""

import asyncio
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from uuid import UUID

from filelock import FileLock, Timeout
from prefect.client.orchestration import PrefectClient, get_client
from prefect.client.schemas.filters import (
    DeploymentFilter,
    DeploymentFilterId,
    FlowRunFilter,
    FlowRunFilterExpectedStartTime,
    FlowRunFilterState,
    FlowRunFilterStateType,
)
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.client.schemas.sorting import FlowRunSort
from prefect.deployments.runner import RunnerDeployment
from prefect.runner import Runner
from prefect.states import Cancelled, Crashed
from prefect.utilities.services import critical_service_loop

from augment.errors import AugmentError, InputError
from flows.lifeline import bind_runs
from flows.pipeline import DATASETS, choose_recipe
from flows.server import local_server
from flows.settings import own_server_settings

POLL_SECONDS = 5
BACKLOG_SECONDS = 2  # less than the shortest run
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
    os.environ.pop("PREFECT_PROFILE", None)  # the runs' home is ours, and has no profiles
    with suppress(KeyboardInterrupt), _sole_user(state):
        logger.info("Starting a Prefect server, with its state in %s", state)
        with (
            local_server(port=port, state=state.resolve()) as url,
            own_server_settings(url),
        ):
            bind_runs()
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
    ids = [await runner.aadd_deployment(each) for each in deployments]
    async with get_client() as client:
        await _close_interrupted_runs(client, ids)
        _announce(deployments, url)
        # Runs pile up after a kill, while the machine sleeps, or behind a long run.
        thin = partial(_cancel_backlog, client, ids)
        thinning = asyncio.create_task(critical_service_loop(thin, BACKLOG_SECONDS))
        try:
            await runner.start()
        finally:
            thinning.cancel()


def _announce(deployments: list[RunnerDeployment], url: str) -> None:
    print(f"Prefect's UI: {url.removesuffix('/api')}")
    for deployment in deployments:
        print(f"  prefect deployment run {deployment.full_name} --watch")
    print(f"Outside the checkout, or on another port, first: export PREFECT_API_URL={url}")
    print("Ctrl-C stops everything.", flush=True)


async def _close_interrupted_runs(client: PrefectClient, deployments: list[UUID]) -> None:
    """Prefect would show a run that stopped with the last server as running for ever."""
    for run in await _read_runs(client, deployments, UNFINISHED):
        end = Cancelled if run.state_type == StateType.CANCELLING else Crashed
        message = "`augment serve` was stopped during this run."
        await client.set_flow_run_state(run.id, end(message=message), force=True)


async def _cancel_backlog(client: PrefectClient, deployments: list[UUID]) -> None:
    """Of a schedule's overdue runs only the oldest stays, since the runner may have taken it."""
    states = [StateType.SCHEDULED, StateType.PENDING, StateType.RUNNING]
    kept: dict[UUID | None, FlowRun] = {}
    for run in await _read_runs(client, deployments, states, due=datetime.now(UTC)):
        if not run.auto_scheduled:
            continue
        earlier = kept.get(run.deployment_id)
        if earlier and run.state_type == StateType.SCHEDULED and _stands_for(earlier, run):
            message = f"Missed, and made up for by the run {earlier.name}."
            await client.set_flow_run_state(run.id, Cancelled(message=message))
        else:
            kept[run.deployment_id] = run


def _stands_for(earlier: FlowRun, run: FlowRun) -> bool:
    """It reads its recipe and inputs no sooner than the other would have."""
    started, due = earlier.start_time, run.expected_start_time
    return started is None or due is None or started >= due


async def _read_runs(
    client: PrefectClient,
    deployments: list[UUID],
    states: list[StateType],
    due: datetime | None = None,
) -> list[FlowRun]:
    return await client.read_flow_runs(
        flow_run_filter=FlowRunFilter(
            state=FlowRunFilterState(type=FlowRunFilterStateType(any_=states)),
            expected_start_time=FlowRunFilterExpectedStartTime.model_validate({"before_": due}),
        ),
        deployment_filter=DeploymentFilter(id=DeploymentFilterId(any_=deployments)),
        sort=FlowRunSort.EXPECTED_START_TIME_ASC,
    )
