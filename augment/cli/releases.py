"""`augment verify` and `augment diff`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from augment.messages import as_message, printable

FAULTS_SHOWN = 20

app = typer.Typer()


@app.command()
def verify(
    release: Annotated[Path, typer.Argument(help="A release, such as outputs/gap2/latest.")],
) -> None:
    """Check a release's manifest, checksums, offsets and splits. Exits 1 if it finds a fault."""
    from augment.formats.manifest import read_manifest
    from augment.release.manifest_faults import unchecked
    from augment.release.verify import verify_release

    count = 0
    for count, fault in enumerate(verify_release(release), 1):
        if count <= FAULTS_SHOWN:
            print(as_message(fault))
    if count:
        print(f"{as_message(release)}: {count:,} fault{'s' * (count > 1)}")
        raise typer.Exit(1)
    print(f"{as_message(release)}: checksums, offsets and splits are right")
    for matter in unchecked(read_manifest(release)):
        print(as_message(f"Not checked: {matter}"))


@app.command()
def diff(
    old: Annotated[Path, typer.Argument(help="The earlier release.")],
    new: Annotated[Path, typer.Argument(help="The later release.")],
    limit: Annotated[int, typer.Option(min=0, help="Rows to show of each kind.")] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print every difference.")] = False,
) -> None:
    """Show the rows added, removed and changed between two releases."""
    from augment.release.diff import diff_lines, diff_releases

    result = diff_releases(old, new)
    lines = [json.dumps(asdict(result))] if as_json else map(printable, diff_lines(result, limit))
    print("\n".join(lines))
