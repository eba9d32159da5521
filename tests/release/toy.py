"""A small dataset with no model behind it."""

import io
import json
import resource
import signal
import sys
from itertools import count

from augment.cli.main import console
from augment.corpora import Credit
from augment.edits import Edit, Span, apply_edits
from augment.formats.manifest import Column, Subset
from augment.formats.pages.charts import Bar, Chart
from augment.formats.pages.page import Example, Mark, Table, edit_marks
from augment.recipe import DatasetRecipe
from augment.release.description import Datasheet, Release
from augment.release.provenance import Provenance
from augment.release.publish import publish, staging

COLUMNS = (
    Column("id", "string", "The row's name"),
    Column("text", "string"),
    Column("pronoun", "string"),
    Column("pronoun_offset", "int64"),
    Column("page", "string"),
    Column("right", "bool"),
    Column("confidence", "float64"),
    Column("edits", (Column("start", "int64"), Column("replacement", "string"))),
)
CC0 = "https://creativecommons.org/publicdomain/zero/1.0/"
SPLITS = {"train": "train.jsonl", "test": "more/test.jsonl", "spare": "spare.jsonl"}


def row(number, **changes):
    text = f'"Zoë" 🌱 planted {number} trees, and they watered them.'
    return {
        "id": f"row-{number}",
        "text": text,
        "pronoun": "they",
        "pronoun_offset": text.index("they"),
        "page": f"page-{number}",
        "right": number % 2 == 0,
        "confidence": 0.5,
        "edits": [],
    } | changes


def write(folder, train, test):
    for split, rows in {"train": train, "test": test, "spare": []}.items():
        path = folder / SPLITS[split]
        path.parent.mkdir(exist_ok=True)
        lines = [json.dumps(each, ensure_ascii=False) + "\n" for each in rows]
        path.write_text("".join(lines), encoding="utf-8")
    (folder / "notes.tsv").write_text("rows\n" + f"{len(train)}\n")
    edited = apply_edits("🌱 Zoë said she would.", [Edit(11, 14, "they", "pronoun")])
    return Release(
        title="Toy: trees",
        licence="Apache-2.0",
        sources=(
            Credit("Orchard", "https://example.org/orchard", "CC0", "Nobody, 2020.", "", (CC0,)),
        ),
        datasheet=Datasheet(
            "Sentences about trees.",
            "Why.",
            f"{len(train)} to train.",
            "How.",
            "None known.",
            "Tests.",
        ),
        subsets=(Subset("toy", SPLITS, COLUMNS, disjoint=("page",)),),
        provenance=Provenance({"trees.tsv": "0" * 64}),
        set_aside={"no <b>tree</b> | bush": 3},
        tables=(Table("Trees", ("Kind", "Rows"), [("oak", 1200)]),),
        charts=(Chart("Balance", (Bar("oak", 2, "train"), Bar("oak", 1, "test"))),),
        examples=[
            Example("row-1", edited.text, (*edit_marks(edited), Mark(Span(2, 5), "referent")))
        ],
    )


def build(out, train=None, test=None, *, seed=0, expected=None, **publication):
    train = [row(1), row(2)] if train is None else train
    test = [row(3, edits=[{"start": 4, "replacement": "they"}])] if test is None else test
    with staging(out) as folder:
        release = write(folder, train, test)
        recipe = DatasetRecipe(out=out, seed=seed, publication=publication)
        return publish("toy", release, recipe, folder, expected=expected)


def build_in_process(out, first, *, kill_at=None, largest_file=None, barrier=None):
    """A process's whole job. It may kill itself at its nth step on disk, or run out of room."""
    steps = count(1)

    def kill(event, arguments):
        on_disk = event == "open" or event.startswith(("os.", "shutil."))
        if on_disk and str(out) in str(arguments) and next(steps) == kill_at:
            signal.raise_signal(signal.SIGKILL)

    sys.addaudithook(kill)
    if largest_file is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    if barrier:
        barrier.wait()
    sys.stderr = io.StringIO()  # pytest's own is a file, which the limit would cut short
    with console():
        build(out, [row(first + number) for number in range(5)])
