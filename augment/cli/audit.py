"""`augment audit`."""

import json
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def audit(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="The files of one dataset, or a release's folder."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print every fault as JSON.")] = False,
    download: Annotated[
        bool, typer.Option("--download", help="Fetch missing source corpora, to check labels.")
    ] = False,
) -> None:
    """List the faults of a dataset in the style of GAP, WinoNB or WinoBias. Exits 1 on any."""
    from augment.audit.files import audit_files

    found = audit_files(files, download=download)
    print(json.dumps(found.as_json(), indent=2) if as_json else "\n".join(found.lines()))
    if found.faults:
        raise typer.Exit(1)
