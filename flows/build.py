"""The flows `build-gap2`, `build-winonb` and so on: a pipeline's stages, then publishing."""

from pathlib import Path

from prefect import Flow, flow, get_run_logger
from prefect.artifacts import create_markdown_artifact

from augment.release.card import summary_markdown
from augment.release.provenance import StoredRelease
from augment.release.publish import Published, publish, staging
from flows.pipeline import choose_recipe, dataset_of, find_pipeline
from flows.runner import open_runner
from flows.stages import stage

publish_release = stage(publish)


def dataset_flow(dataset: str) -> Flow[..., Published]:
    @flow(name=f"build-{dataset}", description=f"Build and publish {dataset}.")
    def build(
        config: Path | None = None,
        inputs: list[Path] | None = None,
        out: Path | None = None,
        seed: int | None = None,
        from_manifest: Path | None = None,
    ) -> Published:
        """Build and publish a dataset.

        Args:
            config: The recipe. By default, the packaged one.
            inputs: Files to read instead of the recipe's.
            out: The folder for releases, instead of the recipe's.
            seed: A seed instead of the recipe's.
            from_manifest: The manifest of a release to reproduce exactly.
        """
        pipeline = find_pipeline(dataset)
        recipe = choose_recipe(dataset, config, inputs, out, seed, from_manifest)
        stored = StoredRelease(from_manifest) if from_manifest else None
        with staging(recipe.out) as folder, open_runner(recipe):
            if stored:
                release = pipeline.replay(recipe, folder, stored)
            else:
                release = pipeline.build(recipe, folder)
            expected = stored.manifest if stored else None
            published = publish_release(
                dataset_of(dataset), release, recipe, folder, expected=expected
            )
        get_run_logger().info("%s in %s", published.describe(), published.folder)
        summary = summary_markdown(release, published.manifest, published.describe())
        create_markdown_artifact(summary, key=f"{dataset}-release", description=release.title)
        return published

    return build


build_gap2 = dataset_flow("gap2")
build_gap2_reviewed = dataset_flow("gap2-reviewed")
build_winonb = dataset_flow("winonb")
build_nli = dataset_flow("nli")
