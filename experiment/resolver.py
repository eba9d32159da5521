"""The experiment's resolver: trained on passages, and asked as a `python:` system."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from augment.edits import Span
from augment.grouping import grouped
from experiment.features import Question, shared_reader
from experiment.passages import candidates_in, pronouns_in
from experiment.ranker import Ranker, train_ranker
from experiment.recipe import ResolverOptions
from training.batching import DEVICE
from training.documents import Annotated


@dataclass(frozen=True)
class Resolver:
    options: ResolverOptions
    ranker: Ranker

    @classmethod
    def train(cls, passages: Sequence[Annotated], options: ResolverOptions, seed: int) -> Self:
        questions = [Question(p.text, pronouns_in(p), candidates_in(p)) for p in passages]
        links = [
            torch.tensor(
                [
                    [p.entities[one] == p.entities[other] for other in q.candidates]
                    for one in q.pronouns
                ],
                device=DEVICE,
            )
            for p, q in zip(passages, questions, strict=True)
        ]
        features = shared_reader(options.encoder, options.layers).read(questions)
        return cls(options, train_ranker(features, links, options, seed))

    @classmethod
    def load(cls, path: Path) -> Self:
        with safe_open(path, "pt") as file:
            options = ResolverOptions.model_validate_json(file.metadata()["options"])
        weights = load_file(path)
        ranker = Ranker(len(weights["standard.0.mean"]), len(weights["standard.2.mean"]))
        ranker.load_state_dict(weights)
        return cls(options, ranker.to(DEVICE).eval())

    def save(self, path: Path) -> None:
        weights = {name: weight.cpu() for name, weight in self.ranker.state_dict().items()}
        save_file(weights, path, metadata={"options": self.options.model_dump_json()})

    @torch.no_grad()
    def __call__(self, passages: Sequence[dict[str, Any]]) -> list[tuple[str, bool, bool]]:
        """Links each pronoun to its better candidate, unless having none scores higher."""
        by_text = grouped((passage["text"], passage) for passage in passages)
        questions = [
            Question(
                text,
                [Span(*passage["pronoun"]) for passage in own],
                [Span(*span) for passage in own for span in passage["candidates"]],
            )
            for text, own in by_text.items()
        ]
        found = shared_reader(self.options.encoder, self.options.layers).read(questions)
        answers = []
        for own, scores in zip(by_text.values(), map(self.ranker, found), strict=True):
            for row, passage in enumerate(own):
                a, b = scores[row, 2 * row : 2 * row + 2].tolist()
                answers.append((passage["id"], a > max(b, 0), b > max(a, 0)))
        return answers
