"""A release's task files, run by the real lm-evaluation-harness."""

import json
import math
import os
import shutil
import subprocess
import sys

import pytest

from augment.formats.prompts import WORDINGS
from augment.release.verify import verify_release
from tests.harnesses.support import build_winonb, scripted_reply

pytestmark = pytest.mark.slow
WORDING = next(iter(WORDINGS))


def figures_of(results, task):
    found = results["results"][task]
    return {name.removesuffix(",none"): value for name, value in found.items()}


def run_task(release, task, model=None, *, metadata=None, **options):
    import lm_eval
    from lm_eval.models.dummy import DummyLM
    from lm_eval.tasks import TaskManager

    class Scripted(DummyLM):
        def generate_until(self, requests):
            return [scripted_reply(request.args[0]) for request in requests]

    tasks = TaskManager(include_path=release / "tasks", include_defaults=False, metadata=metadata)
    return lm_eval.simple_evaluate(model or Scripted(), tasks=[task], task_manager=tasks, **options)


def assert_agrees(theirs, ours):
    assert {name: theirs[name] for name in ours} == pytest.approx(ours)
    assert 0 < ours["consistency"] < 1, "a model that ignores its prompt would agree too easily"


def test_the_command_agrees_from_a_copy_without_our_package(
    releases, tiny_model, our_figures, tmp_path
):
    copy = shutil.copytree(releases["winonb"].parent, tmp_path / "my data", symlinks=True)
    (tmp_path / "augment.py").write_text("raise ImportError('not installed')")
    task = f"winonb_{WORDING}"
    command = [sys.executable, "-m", "lm_eval", "--include_path", "my data/latest/tasks"]
    command += ["--tasks", task, "--model_args", f"pretrained={tiny_model}", "--device", "cpu"]
    command += ["--batch_size", "16", "--output_path", "results"]
    offline = {"HF_HUB_OFFLINE": "1", "PYTHONPATH": str(tmp_path)}
    table = subprocess.check_output(command, cwd=tmp_path, env=os.environ | offline, text=True)

    [results] = (json.loads(path.read_bytes()) for path in tmp_path.rglob("results_*.json"))
    ours = our_figures(releases["winonb"], f"prompt:{tiny_model}", "--wording", WORDING)
    theirs = figures_of(results, task)
    assert_agrees(theirs, ours)
    [line] = (line for line in table.splitlines() if "|gap " in line)
    assert f"{ours['gap']:.4f}" in line and f"{theirs['gap_stderr']:.4f}" in line
    assert results["versions"][task] == releases["winonb"].name
    assert not list(verify_release(copy / "latest"))


def test_a_chat_model_agrees_on_gap2(releases, tiny_model, our_figures, tmp_path):
    from lm_eval.models.huggingface import HFLM

    chat = shutil.copytree(tiny_model, tmp_path / "chat")
    template = "{% for each in messages %}User: {{ each.content }}\n{% endfor %}Model:\n\n"
    (chat / "chat_template.jinja").write_text(template)
    model, task = HFLM(str(chat), device="cpu", batch_size=16), f"gap2_{WORDING}"
    results = run_task(releases["gap2"], task, model, apply_chat_template=True)
    ours = our_figures(releases["gap2"], f"prompt:{chat}", "--wording", WORDING)
    assert_agrees(figures_of(results, task), ours)
    assert results["versions"][task] == "none"  # its rows were changed

    task = f"gap2_generative_{WORDING}"
    generated = run_task(releases["gap2"], task, model, limit=1, gen_kwargs={"max_gen_toks": 3})
    assert figures_of(generated, task)["unreadable"] == 1


@pytest.mark.parametrize("dataset", ["gap2", "winonb"])
def test_the_generative_twin_agrees_with_an_endpoint(releases, our_figures, dataset):
    task = f"{dataset}_generative"
    ours = our_figures(releases[dataset], "api:scripted")
    assert_agrees(figures_of(run_task(releases[dataset], task), task), ours)
    assert ours["refused"] and ours["unreadable"] and ours["spread"]


@pytest.mark.parametrize(
    "settings",
    [{"controls": False}, {"pronouns": ["xe", "they", "he", "she"]}, {"pronouns": ["ze", "xe"]}],
    ids=str,
)
def test_other_recipes_agree(our_figures, tmp_path, settings):
    release, task = build_winonb(tmp_path, **settings), "winonb_generative"
    theirs, ours = figures_of(run_task(release, task), task), our_figures(release, "api:scripted")
    assert theirs.pop("consistency") >= 0 and ours.pop("consistency")  # over other passages
    names = {"gap", "singular", "plural", "he", "she", "drop"} & ours.keys()
    assert {n: theirs[n] for n in names} == pytest.approx({n: ours[n] for n in names})
    assert ("drop" not in theirs) == ("controls" in settings)


def test_our_sample_and_wording_can_be_asked(releases, our_figures, tmp_path):
    release, task, mine = releases["winonb"], "winonb_generative", "{passage} Who? {options}"
    ours = our_figures(release, "api:scripted", "--sample", "16", "--wording", mine)
    [passages] = tmp_path.rglob("passages.jsonl")
    metadata = {"passages": str(passages), "wordings": {"mine": mine}}
    results = run_task(release, task, metadata=metadata)
    assert_agrees(figures_of(results, task), ours)
    assert results["n-samples"][task]["effective"] == 16


def test_a_limit_counts_rows_and_keeps_every_cell(releases):
    results = run_task(releases["winonb"], "winonb_generative", limit=4)
    asked = sorted(len(sample["arguments"]) for sample in results["samples"]["winonb_generative"])
    assert asked == [2 * len(WORDINGS) * versions for versions in (1, 1, 3, 3)]
    assert not math.isnan(figures_of(results, "winonb_generative")["gap"])


def test_a_passage_stays_text(releases, tmp_path):
    release, ending = shutil.copytree(releases["gap2"], tmp_path / "copy"), " {{ 7*7 }} {options}"
    row = json.loads((release / "test.jsonl").read_bytes().splitlines()[0])
    row |= {"text": row["text"] + ending, "source_id": "unpaired"}
    (release / "test.jsonl").write_text(json.dumps(row))
    for task in "gap2", "gap2_generative":
        [sample] = run_task(release, task)["samples"][task]
        assert {prompt.count(ending) for prompt, _ in sample["arguments"]} == {1}
