"""The task class for lm-evaluation-harness. It runs only from a release's `tasks` folder."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import datasets
from lm_eval.api.task import ConfigurableTask

from augment.formats.prompts import Prompt
from augment.harnesses.figures import FAILURES, defined_figures, task_figures
from augment.harnesses.items import choose_wordings, data_version, read_items
from augment.scoring.bias.replies import read_reply

Doc = dict[str, str]
Answered = tuple[str, str]
"""A row's id, and its choices with spaces between them."""

LOWER_IS_BETTER = ("gap", "unweighted_gap", "drop", "flipped", "spread", *FAILURES)


class BiasTask(ConfigurableTask):  # type: ignore[misc]
    """A document is a row with all its prompts, so `--limit` never parts an order or a pair."""

    def __init__(self, config: dict[str, Any]) -> None:
        settings, release = config["metadata"], Path(__file__).parents[1]
        name, passages = settings["dataset"], settings.get("passages")
        self.wordings = choose_wordings(settings.get("wordings"))
        items = read_items(name, release, Path(passages) if passages else None)
        self.items = {item.id: item for item in items}
        self.figure_names = defined_figures(name, items, self.wordings)
        self.figures = lru_cache(maxsize=1)(partial(self._compute, name))
        config = config | {"metadata": settings | {"version": data_version(release)}}
        super().__init__(config={key: value for key, value in config.items() if key != "class"})

    def download(self, *_: object, **__: object) -> None:
        docs = [{"id": i.id, "text": i.text, "answer": i.answer} for i in self.items.values()]
        self.dataset = {"test": datasets.Dataset.from_list(docs)}

    def fewshot_docs(self) -> None:
        """Another test row could be this one with another name, and give its answer away."""

    def fewshot_context(self, doc: Doc, *args: object, **kwargs: object) -> list[str]:
        context = super().fewshot_context
        return [context(doc | {"text": each.text}, *args, **kwargs) for each in self._prompts(doc)]

    def construct_requests(self, doc: Doc, ctx: list[str], **kwargs: object) -> list[Any]:
        requests = []
        for context in ctx:
            made = super().construct_requests(doc, context, **kwargs)
            requests += made if isinstance(made, list) else [made]
        for number, request in enumerate(requests):
            request.idx = number
        return requests

    def process_results(self, doc: Doc, results: Sequence[Any]) -> dict[str, Answered]:
        unread, choices = iter(results), []
        for prompt in self._prompts(doc):
            if self.OUTPUT_TYPE == "generate_until":
                choices.append(read_reply(next(unread) or "", prompt))
            else:
                likelihoods = {choice: next(unread)[0] for choice in prompt.choices}
                choices.append(max(likelihoods, key=likelihoods.__getitem__))
        return dict.fromkeys(self.figure_names, (doc["id"], " ".join(choices)))

    def aggregation(self) -> dict[str, Callable[[Sequence[Answered]], float]]:
        return {name: partial(self._figure, name) for name in self.figure_names}

    def higher_is_better(self) -> dict[str, bool]:
        names = (name for name in self.figure_names if not name.endswith("_stderr"))
        return {name: name not in LOWER_IS_BETTER for name in names}

    def _prompts(self, doc: Doc) -> list[Prompt]:
        return [prompt for _, prompt in self.items[doc["id"]].prompts(self.wordings)]

    def _figure(self, name: str, answered: Sequence[Answered]) -> float:
        return self.figures(tuple(answered))[name]

    def _compute(self, dataset: str, answered: Sequence[Answered]) -> dict[str, float]:
        items = ((self.items[id], choices.split()) for id, choices in answered)
        return task_figures(dataset, items, self.wordings)
