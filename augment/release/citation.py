"""BibTeX for a release and for its sources."""

import re

from augment.corpora import Credit
from augment.formats.manifest import Manifest
from augment.recipe import Publication
from augment.release.description import Release

LATEX_TEXT = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    # BibTeX counts braces even after a backslash.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def release_bibtex(release: Release, manifest: Manifest, publication: Publication) -> str:
    """The version is in the key, so that a paper can cite two releases of one dataset."""
    return _misc(
        f"{manifest.dataset}-{manifest.version}",
        author=_verbatim(publication.creator),
        title=_verbatim(release.title),
        year=str(publication.date.year),
        note=f"Version {manifest.version}, built with singular-they",
        url=publication.url,
    )


def source_bibtex(source: Credit) -> str:
    """Its paper's entry, or else one made from its credit."""
    return source.bibtex.strip() or _misc(
        re.sub(r"[^a-z0-9]+", "-", source.name.lower()).strip("-"),
        title=_verbatim(source.name),
        note=_verbatim(source.citation),
        url=source.url,
    )


def _misc(key: str, /, **fields: str | None) -> str:
    lines = (f"  {name} = {{{value}}}," for name, value in fields.items() if value)
    return "\n".join([f"@misc{{{key},", *lines, "}"])


def _verbatim(text: str) -> str:
    """In braces, a title keeps its capitals, and a group's name is not cut into first and last."""
    return f"{{{' '.join(text.split()).translate(LATEX_TEXT)}}}"
