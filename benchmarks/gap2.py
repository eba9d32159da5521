"""The speed of whole GAP-2 builds: cold, with either linker, and again with a new seed."""

import argparse
import json
import random
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.corpora import corpus_files
from augment.formats.gap import GapRow, format_gap, read_gap
from augment.models.loading import ModelOptions, load_tagger
from augment.models.pretrained import load_model, load_tokenizer
from augment.models.runtime import choose_device
from augment.models.spacy_download import locate_spacy_model
from benchmarks.measure import AUGMENT, Cost, measure, report

BASELINE_ROWS = 100
BASELINE_ENCODER, BASELINE_LAYERS = "FacebookAI/roberta-base", 11


def plain_seconds_per_row(rows: Sequence[GapRow]) -> float:
    """The parser and the small encoder, loaded already, on one row at a time in float32."""
    import torch

    device, tagger = choose_device("auto"), load_tagger(ModelOptions())
    options = {"add_pooling_layer": False, "num_hidden_layers": BASELINE_LAYERS}
    encoder = load_model("AutoModel", BASELINE_ENCODER, needs="encoder", **options).to(device)
    tokenizer = load_tokenizer(BASELINE_ENCODER)

    @torch.inference_mode()
    def link(text: str) -> None:
        """Every layer, over the whole text."""
        ids = tokenizer(text, truncation=True, return_tensors="pt")["input_ids"].to(device)
        encoder(ids).last_hidden_state.cpu()

    link(rows[0].text)
    start = time.perf_counter()
    for row in rows:
        next(tagger.parse([row.text]))
        link(row.text)
    return (time.perf_counter() - start) / len(rows)


def build(folder: Path, inputs: Sequence[Path], precision: str, linker: str, seed: int = 0) -> Cost:
    """Each linker has its own annotation cache, which starts empty. No model is downloaded."""
    spacy_model = locate_spacy_model(ModelOptions().spacy_model)
    recipe = folder / f"{linker}.yaml"
    models = {"linker": linker, "precision": precision, "spacy_model": str(spacy_model)}
    recipe.write_text(json.dumps({"models": models}))
    options = ["--config", recipe, "--out", folder, "--seed", seed, "--input", *inputs]
    cost = measure(
        [AUGMENT, "build", "gap2", *map(str, options)], env={"AUGMENT_CACHE": str(folder / linker)}
    )
    print(f"{linker}, seed {seed}: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB", flush=True)
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", type=int, help="use this many of GAP's rows; start-up then weighs more"
    )
    parser.add_argument("--precision", choices=("auto", "float32", "bfloat16"), default="auto")
    arguments = parser.parse_args()
    size = arguments.rows
    inputs = corpus_files("gap")
    rows = [row for path in inputs for row in read_gap(path)]
    random.Random(0).shuffle(rows)
    rows = rows[:size]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if size:
            inputs = [folder / "sample.tsv"]
            inputs[0].write_text(format_gap(rows), encoding="utf-8")
        run = partial(build, folder, inputs, arguments.precision)
        fast, accurate, reseeded = run("fast"), run("accurate"), run("accurate", seed=1)
    # Last, because a child's peak memory is counted from its parent's.
    plain = plain_seconds_per_row(rows[:BASELINE_ROWS]) * len(rows)
    print(f"one row at a time: {plain:.0f} s for {len(rows):,} rows")
    results = [
        report("fast build, times as fast as one row at a time", plain / fast.seconds, at_least=3),
        report("fast build, GB", fast.megabytes / 1024, at_most=3),
        report("accurate build, GB", accurate.megabytes / 1024, at_most=3),
        report("accurate build over fast build", accurate.seconds / fast.seconds, at_most=2),
        report("new seed over cold build", reseeded.seconds / accurate.seconds, at_most=1 / 8),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
