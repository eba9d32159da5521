"""The console script: the library's commands, with `build` and `serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from augment.cli.main import app, main
from augment.errors import AugmentError, DownloadError
from augment.paths import CONFIGS

__all__ = ["main"]


class SeveralInputs(TyperCommand):
    """Reads `--input a b` as `--input a --input b`, which Typer cannot."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        option = None
        for word in args:
            if word.startswith("-"):
                option = word.partition("=")[0]
            elif option == "--input" and spread[-1] != "--input":
                spread.append("--input")
            spread.append(word)
        return super().parse_args(ctx, spread)


@app.command(cls=SeveralInputs)
def build(
    name: Annotated[
        str | None,
        typer.Argument(help="gap2, gap2-reviewed, winonb or nli. A manifest names its own."),
    ] = None,
    config: Annotated[
        Path | None, typer.Option(help="A recipe to use instead of the packaged one.")
    ] = None,
    inputs: Annotated[
        list[Path] | None,
        typer.Option("--input", metavar="FILE...", help="Your own files, instead of the corpora."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Publish in OUT/NAME/.")] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, help="A seed instead of the recipe's.")
    ] = None,
    from_manifest: Annotated[
        Path | None, typer.Option(help="Reproduce the data of this manifest's release exactly.")
    ] = None,
) -> None:
    """Build a dataset and publish it as a release."""
    from augment.formats.manifest import read_manifest
    from augment.recipe import DatasetRecipe
    from augment.release.publish import Published
    from augment.release.receipts import unless_unchanged
    from flows.pipeline import DATASETS, choose_recipe, dataset_of, find_pipeline
    from flows.session import prefect_session
    from flows.settings import users_server

    has_server = users_server() is not None
    if name is None:
        if from_manifest is None:
            raise AugmentError(f"name a dataset: {', '.join(DATASETS)}")
        name = read_manifest(from_manifest).dataset
    pipeline = find_pipeline(name)
    # A server of the user's records every run. A temporary one would keep nothing of it.
    read_inputs = None if has_server or from_manifest else pipeline.inputs

    def read() -> tuple[DatasetRecipe, object]:
        recipe = choose_recipe(name, config, inputs, out, seed, from_manifest)
        if from_manifest is None:
            with suppress(DownloadError):  # the flow tries again
                return recipe, (read_inputs or pipeline.check)(recipe)
        return recipe, None

    def run() -> Published:
        import gc

        from augment.cli.rewrite_run import OBJECTS_BETWEEN_COLLECTIONS

        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        with prefect_session():
            from flows.build import dataset_flow

            return dataset_flow(name)(config, inputs, out, seed, from_manifest)

    if read_inputs:
        published = unless_unchanged(dataset_of(name), read, run)
    else:
        read()  # bad input need not wait for a server
        published = run()
    print(published.summary())


@app.command()
def serve(
    configs: Annotated[
        Path | None,
        typer.Option(help="A folder of recipes, NAME.yaml. By default, the packaged ones."),
    ] = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on 127.0.0.1.")] = 4200,
    state: Annotated[Path, typer.Option(help="Where the server keeps its runs.")] = Path(
        ".prefect"
    ),
) -> None:
    """Start a Prefect server with the deployments and their schedules, until Ctrl-C."""
    from flows.settings import load_prefect

    load_prefect()
    from flows.serving import serve_deployments

    serve_deployments(configs or CONFIGS, port=port, state=state)
