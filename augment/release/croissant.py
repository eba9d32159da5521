"""Croissant 1.0 metadata, by which dataset search engines and loaders read a release."""

import mimetypes
from urllib.parse import quote

from augment.formats.manifest import CARD, Column, Manifest, Subset
from augment.recipe import Publication
from augment.release.citation import release_bibtex
from augment.release.description import Release

DATA_TYPES = {
    "string": "sc:Text",
    "int64": "sc:Integer",
    "float64": "sc:Float",
    "bool": "sc:Boolean",
}
TERMS = """citeAs column extract field fileProperty fileObject fileSet format includes isLiveDataset
jsonPath key md5 parentField path recordSet references regex repeated replace samplingRate separator
source subField transform equivalentProperty""".split()
CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in TERMS},
}


def croissant(release: Release, manifest: Manifest, publication: Publication) -> dict[str, object]:
    """Where the recipe gives no address, the card stands in, by a relative one like the files'."""
    return {
        "@context": CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": manifest.dataset,
        "alternateName": release.title,
        "description": release.datasheet.summary,
        "version": f"{manifest.format_version}.0.0+{manifest.version}",
        "url": publication.url or CARD,
        "creator": {"@type": "sc:Organization", "name": publication.creator},
        "datePublished": publication.date.isoformat(),
        "license": _licence_urls(release, publication) or [f"{CARD}#licences-and-citations"],
        "usageInfo": release.licence,
        "citeAs": release_bibtex(release, manifest, publication),
        "isBasedOn": [source.url for source in release.sources if source.url],
        "rai:dataLimitations": release.datasheet.known_errors,
        "rai:dataUseCases": release.datasheet.uses,
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": quote(name),
                "name": name,
                "contentUrl": name,
                "contentSize": f"{record.bytes} B",
                "encodingFormat": _media_type(name),
                "sha256": record.sha256,
            }
            for name, record in manifest.outputs.items()
        ],
        "recordSet": record_sets(manifest),
    }


def record_sets(manifest: Manifest) -> list[dict[str, object]]:
    return [_record_set(each, split) for each in manifest.subsets for split in manifest.rows(each)]


def _licence_urls(release: Release, publication: Publication) -> list[str]:
    of_sources = (url for source in release.sources for url in source.licence_urls)
    return list(dict.fromkeys(filter(None, (publication.licence, *of_sources))))


def _media_type(name: str) -> str:
    if name.endswith(".jsonl"):
        return "application/jsonlines"
    return mimetypes.guess_type(name)[0] or "text/plain"


def _record_set(subset: Subset, split: str) -> dict[str, object]:
    name = quote(f"{subset.name}-{split}")
    file = quote(subset.splits[split])
    return {
        "@type": "cr:RecordSet",
        "@id": name,
        "name": name,
        "key": {"@id": f"{name}/{quote(subset.key)}"},
        "field": [_field(name, column, file) for column in subset.columns],
    }


def _field(record_set: str, column: Column, file: str) -> dict[str, object]:
    name = f"{record_set}/{quote(column.name)}"
    source = {"fileObject": {"@id": file}, "extract": {"column": column.name}}
    if isinstance(column.type, str):
        return _described(name, column) | {"dataType": DATA_TYPES[column.type], "source": source}
    parts = [
        _described(f"{name}/{quote(part.name)}", part)
        | {
            "dataType": DATA_TYPES[part.type] if isinstance(part.type, str) else "sc:Text",
            "source": source | {"transform": {"jsonPath": part.name}},
        }
        for part in column.type
    ]
    return _described(name, column) | {"repeated": True, "subField": parts}


def _described(name: str, column: Column) -> dict[str, object]:
    return {"@type": "cr:Field", "@id": name, "name": name, "description": column.description}
