"""`augment serve`: a Prefect server, and a runner for the deployments and their schedules."""

import logging
import os
import signal
from contextlib import suppress
from pathlib import Path

from augment.errors import InputError
from augment.paths import CONFIGS
from flows.server import local_server

OTHER_FLOWS = {
    "augment-corpus": "flows.corpus:augment_corpus",
    "evaluate": "flows.evaluate:evaluate",
}

logger = logging.getLogger(__name__)


def serve_deployments(configs: Path | None, *, port: int, state: Path) -> None:
    from flows.pipeline import DATASETS, choose_recipe

    folder = (configs or CONFIGS).resolve()
    recipes = {name: path for name in DATASETS if (path := folder / f"{name}.yaml").exists()}
    if not recipes:
        raise InputError(folder, f"holds none of {', '.join(f'{n}.yaml' for n in DATASETS)}")
    schedules = {name: choose_recipe(name, path).schedule for name, path in recipes.items()}

    # A shell starts a background job deaf to SIGINT, and so would its children be.
    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, signal.default_int_handler)
    state.mkdir(parents=True, exist_ok=True)
    logger.info("Starting a Prefect server, with its state in %s", state)
    with suppress(KeyboardInterrupt), local_server(port=port, state=state.resolve()) as url:
        _serve(url, recipes, schedules)


def _serve(url: str, recipes: dict[str, Path], schedules: dict[str, str | None]) -> None:
    from prefect import serve
    from prefect.deployments.runner import RunnerDeployment
    from prefect.settings import PREFECT_API_URL, temporary_settings

    deployments = [
        RunnerDeployment.from_entrypoint(
            f"flows.build:build_{name}",
            name=f"build-{name}",
            cron=schedules[name],
            parameters={"config": str(path)},
        )
        for name, path in recipes.items()
    ]
    deployments += [
        RunnerDeployment.from_entrypoint(entrypoint, name=name)
        for name, entrypoint in OTHER_FLOWS.items()
    ]
    print(f"Prefect's UI: {url.removesuffix('/api')}")
    for deployment in deployments:
        print(f"  prefect deployment run {deployment.flow_name}/{deployment.name} --watch")
    print(f"Outside the checkout, or on another port, first: export PREFECT_API_URL={url}")
    print("Ctrl-C stops everything.", flush=True)

    # Runs inherit this, and so show our progress lines in the UI.
    os.environ["PREFECT_LOGGING_EXTRA_LOGGERS"] = "augment,flows"
    with temporary_settings({PREFECT_API_URL: url}):
        # One at a time: a build uses every core, and its models a few gigabytes.
        serve(*deployments, limit=1, print_starting_message=False)
