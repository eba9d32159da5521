"""`prompt:` against lm-evaluation-harness: one model, wording and set of rows, side by side.

Both run in this process, from loading the model to the figures, in float32 on one thread. That
leaves out the harness's index of its own tasks and the spinning of idle threads, which flatter us.
"""

import os
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import lm_eval
import torch
from lm_eval.models.huggingface import HFLM
from lm_eval.tasks import TaskManager

from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.selection import Selection
from augment.datasets.winonb.stages import (
    derive_templates,
    fill_and_write,
    read_schemas,
    tag_schemas,
)
from augment.datasets.winonb.templates import Template
from augment.formats.prompts import WORDINGS
from augment.models.pretrained import load_tokenizer, model_folder
from augment.release.provenance import Provenance
from augment.scoring.bias.evaluation import evaluate_systems, read_tasks
from augment.scoring.bias.recipe import EvaluationRecipe
from benchmarks.measure import report

TEMPLATES = {"google/flan-t5-small": 50, "HuggingFaceTB/SmolLM2-135M-Instruct": 16}
WORDING = next(iter(WORDINGS))
BATCH_SIZE = 16
LABELS = ("singular", "plural")


def winonb_templates() -> Sequence[Template]:
    recipe = WinoNBRecipe()
    sources, _ = read_schemas(recipe)
    return derive_templates(sources, tag_schemas(sources, recipe), recipe).templates


def write_release(folder: Path, templates: Sequence[Template], size: int) -> None:
    """Templates from all over WinoNB, each filled with one name and with "someone"."""
    halves = ([each for each in templates if each.label == label] for label in (0, 1))
    chosen = [each for half in halves for each in half[:: len(half) // (size // 2)][: size // 2]]
    recipe = WinoNBRecipe.model_validate({"names": {"neutral": ["Riley"]}})
    fill_and_write(Selection(chosen, []), Provenance({}), recipe, folder)


def ours(model: str, release: Path) -> list[float]:
    recipe = EvaluationRecipe.model_validate(
        {"datasets": [{"path": release}], "systems": [f"prompt:{model}"], "wordings": [WORDING]}
        | {"models": {"device": "cpu", "precision": "float32"}}
    )
    [result] = evaluate_systems(read_tasks(recipe))
    return [result.as_json()["accuracy"]["all"][label]["value"] for label in LABELS]


def theirs(model: str, release: Path) -> list[float]:
    task = f"winonb_{WORDING}"
    figures = lm_eval.simple_evaluate(
        HFLM(model, device="cpu", dtype="float32", batch_size=BATCH_SIZE),
        tasks=[task],
        task_manager=TaskManager(include_path=release / "tasks", include_defaults=False),
        apply_chat_template=bool(load_tokenizer(model).chat_template),
        log_samples=False,
    )["results"][task]
    return [figures[f"unweighted_{label},none"] for label in LABELS]


def timed(name: str, run: Callable[[], list[float]]) -> tuple[float, list[float]]:
    start = time.process_time()
    figures = run()
    seconds = time.process_time() - start
    shown = ", ".join(f"{label} {each:.1%}" for label, each in zip(LABELS, figures, strict=True))
    print(f"{name}: {seconds:.1f} s of CPU; {shown}", flush=True)
    return seconds, figures


def compare(name: str, templates: Sequence[Template], size: int) -> bool:
    model = model_folder(name)
    with TemporaryDirectory() as scratch:
        release = Path(scratch, "winonb")
        write_release(release, templates, size)
        os.environ["AUGMENT_CACHE"] = str(Path(scratch, "cache"))
        print(f"{name}, {2 * size} rows")
        # Ours goes first, and so pays for whatever the libraries do only once.
        seconds, figures = timed("augment", partial(ours, model, release))
        their_seconds, their_figures = timed("lm_eval", partial(theirs, model, release))
    apart = 100 * max(abs(a - b) for a, b in zip(figures, their_figures, strict=True))
    is_fast = report("times as fast as the harness", their_seconds / seconds, at_least=1)
    return report("points between the two tools' figures", apart, at_most=0.01) and is_fast


if __name__ == "__main__":
    torch.set_num_threads(1)
    winonb = winonb_templates()
    results = [compare(name, winonb, size) for name, size in TEMPLATES.items()]
    sys.exit(not all(results))
