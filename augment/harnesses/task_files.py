"""Writes a release's `tasks` folder, which lm-evaluation-harness runs without this package."""

import ast
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import yaml

from augment.formats.manifest import TASKS
from augment.formats.prompts import LETTERS, WORDINGS
from augment.formats.text import write_text

MODULE = "singular_they"
HEADER = '"""Tasks for lm-evaluation-harness, put together from modules of singular-they."""\n'
MAX_REPLY_TOKENS = 128


def write_tasks(dataset: str, release: Path) -> None:
    write_text(release / TASKS / f"{MODULE}.py", _bundle(f"{__package__}.lm_eval_task"))
    letters = list(LETTERS if dataset == "gap2" else LETTERS[:2])
    generation = {"until": [], "max_gen_toks": MAX_REPLY_TOKENS, "do_sample": False}
    kinds: dict[str, dict[str, object]] = {
        dataset: {"output_type": "multiple_choice", "doc_to_choice": letters},
        f"{dataset}_generative": {"output_type": "generate_until", "generation_kwargs": generation},
    }
    for kind, settings in kinds.items():
        tasks = {kind: list(WORDINGS)} | {f"{kind}_{name}": [name] for name in WORDINGS}
        for task, wordings in tasks.items():
            config = {
                "task": task,
                **settings,
                "test_split": "test",
                "doc_to_text": "text",
                "doc_to_target": "answer",
                "num_fewshot": 0,
                "metric_list": [],
                "metadata": {"dataset": dataset, "wordings": wordings},
            }
            text = yaml.safe_dump(config, sort_keys=False, default_flow_style=None)
            path = release / TASKS / f"{task}.yaml"
            write_text(path, f"{text}class: !function {MODULE}.BiasTask\n")


def _bundle(module: str) -> str:
    """One file, because the harness loads a task's module by its path, and none beside it."""
    sources = dict(_sources(module))
    return HEADER + "".join(f"\n\n# From {name}:\n{source}" for name, source in sources.items())


def _sources(module: str) -> Iterator[tuple[str, str]]:
    """A module's source without its imports from this package, after the sources of those."""
    spec = find_spec(module)
    assert spec and spec.origin
    source = Path(spec.origin).read_text(encoding="utf-8")
    dropped: set[int] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("augment."):
            yield from _sources(node.module)
            dropped.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
    lines = enumerate(source.splitlines(keepends=True), 1)
    yield module, "".join(line for number, line in lines if number not in dropped)
