"""The four files that describe a release: manifest, dataset card, Croissant and report."""

import json
from pathlib import Path

from augment.formats.manifest import CARD, CROISSANT, MANIFEST, REPORT, Manifest
from augment.formats.pages.charts import Chart
from augment.formats.pages.page import Page, render_page
from augment.formats.text import write_text
from augment.recipe import Publication
from augment.release.card import dataset_card, release_tables
from augment.release.croissant import croissant
from augment.release.description import Release


def write_documents(
    folder: Path, release: Release, manifest: Manifest, publication: Publication
) -> None:
    metadata = json.dumps(croissant(release, manifest, publication), indent=2, ensure_ascii=False)
    write_text(folder / MANIFEST, manifest.model_dump_json(indent=2) + "\n")
    write_text(folder / CARD, dataset_card(release, manifest, publication))
    write_text(folder / CROISSANT, metadata + "\n")
    write_text(folder / REPORT, render_page(_report(release, manifest)))


def _report(release: Release, manifest: Manifest) -> Page:
    set_aside = Chart.of_counts("Rows set aside, by reason", manifest.set_aside)
    return Page(
        title=release.title,
        subtitle=f"Version {manifest.version} · seed {manifest.seed}",
        paragraphs=(
            release.datasheet.summary,
            *([] if set_aside.bars else ["No row was set aside."]),
        ),
        charts=(*release.charts, set_aside),
        tables=release_tables(release, manifest),
        fold_tables=True,
        examples=release.examples,
    )
