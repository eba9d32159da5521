"""`python -m experiment [RECIPE]`, which `make experiment` runs."""

from pathlib import Path
from typing import Annotated

import typer

from augment.cli.main import console
from experiment.recipe import read_recipe
from flows.session import prefect_session


def main(config: Annotated[Path | None, typer.Argument(help="The recipe.")] = None) -> None:
    """Train resolvers on augmented data, and report their bias. A stopped experiment resumes."""
    with console():
        read_recipe(config)  # bad input need not wait for a server
        with prefect_session():
            from experiment.flow import experiment

            print(experiment(config))


if __name__ == "__main__":
    typer.run(main)
