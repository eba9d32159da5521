"""Systems that are asked each question in several wordings, and in both orders."""

from abc import abstractmethod
from collections.abc import Sequence

from augment.formats.predictions import Answer, Prediction
from augment.formats.prompts import Choice, Failure, Prompt, prompts
from augment.scoring.bias.cases import Question
from augment.scoring.bias.systems import System
from augment.versions import digest

Outcome = tuple[Choice | Failure, str]
"""What a model chose, and its reply."""


class PromptedSystem(System):
    @abstractmethod
    def ask(self, asked: Sequence[Sequence[Prompt]]) -> list[Outcome]:
        """An outcome for each prompt of each question. Saves each under the prompt's own text."""

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        asked = list(map(self.prompts, questions))
        outcomes = iter(self.ask(asked))
        return [
            Prediction(answers=tuple(Answer(p.wording, p.order, *next(outcomes)) for p in each))
            for each in asked
        ]

    def saved_predictions(self, questions: Sequence[Question]) -> list[Prediction]:
        return self.predict(questions)

    def prompts(self, question: Question) -> list[Prompt]:
        passage = (question.text, question.pronoun, question.candidates)
        neither = not question.second_is_group  # in WinoNB, one of the two is always meant
        return list(prompts(*passage, neither=neither, wordings=self.asking.wordings))

    def version(self) -> dict[str, str]:
        wordings = self.asking.wordings
        return super().version() | {"wordings": f"{len(wordings)}-{digest(wordings)[:8]}"}
