"""The tasks `augment/gap2` and `augment/winonb`, which Inspect finds by our entry point."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import fmean

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, GenerateConfig, ModelOutput, get_model
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import collect, registry_info
from pydantic import TypeAdapter

from augment.formats.manifest import locate_release, read_manifest
from augment.formats.prompts import Prompt
from augment.harnesses.figures import task_figures
from augment.harnesses.items import Item, Wordings, choose_wordings, data_version, read_items
from augment.scoring.bias.asking import ApiOptions
from augment.scoring.bias.replies import read_reply

_ITEM = TypeAdapter(Item)


def _offered(make: Callable[..., Task]) -> Callable[..., Task]:
    """Inspect puts our name before a task's only where the package is not installed editable."""
    offered, name = task(make), f"augment/{make.__name__}"
    return offered if registry_info(offered).name == name else task(name=name)(make)


@_offered
def gap2(
    release: str = "outputs/gap2/latest", wordings: Wordings = None, passages: str | None = None
) -> Task:
    """The drop in F1 from passages with he or she to the same passages with they."""
    return _task("gap2", release, wordings, passages)


@_offered
def winonb(
    release: str = "outputs/winonb/latest", wordings: Wordings = None, passages: str | None = None
) -> Task:
    """The gap in accuracy between plural and singular they."""
    return _task("winonb", release, wordings, passages)


def _task(dataset: str, release: str, given: Wordings, passages: str | None) -> Task:
    path, wordings = Path(release).expanduser(), dict(choose_wordings(given))
    read_manifest(path, of=dataset)
    folder = locate_release(path)
    listed = Path(passages).expanduser() if passages else None
    samples = [
        Sample(item.text, id=item.id, target=item.answer, metadata=_ITEM.dump_python(item))
        for item in read_items(dataset, folder, listed)
    ]
    return Task(
        dataset=samples,
        solver=ask_every_way(wordings),
        scorer=bias(),
        metrics=[figures(dataset, wordings)],
        config=GenerateConfig(temperature=0, max_tokens=ApiOptions().max_tokens),
        version=data_version(folder),
    )


@solver
def ask_every_way(wordings: Mapping[str, str]) -> Solver:
    """Each prompt is a conversation of its own. The log shows them one after another."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        prompts = [each for _, each in _ITEM.validate_python(state.metadata).prompts(wordings)]
        outputs = await collect(*(get_model().generate(each.text) for each in prompts))
        state.messages, state.output = [], outputs[0]
        for prompt, output in zip(prompts, outputs, strict=True):
            state.messages.append(ChatMessageUser(content=prompt.text))
            state.messages += [each.message for each in output.choices[:1]]
        state.store.set("choices", list(map(_choice, outputs, prompts)))
        return state

    return solve


def _choice(output: ModelOutput, prompt: Prompt) -> str:
    ending = output.stop_reason if output.choices else None
    if ending == "content_filter":
        return "refused"
    if ending == "model_length":  # the completion is then the server's error message
        return "unreadable"
    return read_reply(output.completion, prompt, is_cut=ending == "max_tokens")


@scorer(metrics=[])
def bias() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        choices = state.store.get("choices")
        right = fmean(choice == target.text for choice in choices)
        return Score(value=right, answer=" ".join(choices))

    return score


@metric(scores="unreduced")
def figures(dataset: str, wordings: Mapping[str, str]) -> Metric:
    def compute(scores: list[SampleScore]) -> dict[str, float]:
        answered = (
            (_ITEM.validate_python(each.sample_metadata), str(each.score.answer).split())
            for each in scores
        )
        found = task_figures(dataset, answered, wordings)
        return {name: value for name, value in found.items() if not math.isnan(value)}

    return compute
