"""The dataset card: a header that `datasets` reads, and a datasheet that people read."""

from collections.abc import Sequence

import yaml

from augment.formats.manifest import Column, Manifest, Subset
from augment.formats.pages.page import Table
from augment.formats.pages.templating import render
from augment.grouping import grouped
from augment.recipe import Publication
from augment.release.citation import release_bibtex, source_bibtex
from augment.release.description import Release


def dataset_card(release: Release, manifest: Manifest, publication: Publication) -> str:
    subsets = [subset for subset in manifest.subsets if manifest.rows(subset)]
    return render(
        "augment.release",
        "card.md",
        header=yaml.safe_dump(_header(release, manifest, subsets), sort_keys=False),
        release=release,
        manifest=manifest,
        subsets=subsets,
        tables=_tables_with_reasons(release, manifest),
        column_tables=_column_tables(subsets),
        publication=publication,
        bibtex=[
            release_bibtex(release, manifest, publication),
            *map(source_bibtex, release.sources),
        ],
    )


def summary_markdown(release: Release, manifest: Manifest, outcome: str) -> str:
    tables = _tables_with_reasons(release, manifest)
    return render("augment.release", "summary.md", release=release, outcome=outcome, tables=tables)


def release_tables(release: Release, manifest: Manifest) -> list[Table]:
    rows: list[tuple[str | int, ...]] = [
        (subset.name, split, subset.splits[split], size)
        for subset in manifest.subsets
        for split, size in manifest.rows(subset).items()
    ]
    return [Table("Splits", ("Subset", "Split", "File", "Rows"), rows), *release.tables]


def _tables_with_reasons(release: Release, manifest: Manifest) -> list[Table]:
    set_aside = Table("Set aside", ("Reason", "Rows"), list(manifest.set_aside.items()))
    return [table for table in (*release_tables(release, manifest), set_aside) if table.rows]


def _column_tables(subsets: Sequence[Subset]) -> list[Table]:
    names = grouped((subset.columns, subset.name) for subset in subsets)
    return [
        Table(
            f"Columns of {', '.join(sharing)}",
            ("Column", "Type", "Holds"),
            [(column.name, _type_name(column), column.description) for column in columns],
        )
        for columns, sharing in names.items()
    ]


def _type_name(column: Column) -> str:
    if isinstance(column.type, str):
        return column.type
    return f"list of ({', '.join(part.name for part in column.type)})"


def _header(release: Release, manifest: Manifest, subsets: Sequence[Subset]) -> dict[str, object]:
    return {
        "pretty_name": release.title,
        "language": ["en"],
        "license": "other",
        "configs": [
            {
                "config_name": subset.name,
                **({"default": True} if subset is subsets[0] else {}),
                "data_files": [
                    {"split": split, "path": subset.splits[split]}
                    for split in manifest.rows(subset)
                ],
                # `datasets` names its cache after this header, and `latest` keeps its path.
                "description": f"Version {manifest.version}",
            }
            for subset in subsets
        ],
        "dataset_info": [
            {"config_name": subset.name, "features": [_feature(each) for each in subset.columns]}
            for subset in subsets
        ],
    }


def _feature(column: Column) -> dict[str, object]:
    if isinstance(column.type, str):
        return {"name": column.name, "dtype": column.type}
    return {"name": column.name, "list": [_feature(part) for part in column.type]}
