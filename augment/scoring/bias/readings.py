"""The two readings of a question that a language model compares."""

from collections.abc import Sequence
from functools import lru_cache

from augment.edits import Span, apply_edits
from augment.formats.predictions import Prediction
from augment.models.language_model import LanguageModel, Reading
from augment.models.loading import load_tagger, parser_version
from augment.models.pretrained import LIBRARIES, weights_version
from augment.models.runtime import runtime_version
from augment.parse import Parse
from augment.rewrite.substitution import definite_phrase, substitute
from augment.scoring.bias.cases import Question
from augment.scoring.bias.systems import System

PRONOUN_UNSEEN = (
    "Each candidate takes the target pronoun's place, so the model sees only the other pronouns."
)

_latest_model = lru_cache(maxsize=1)(LanguageModel)


class LikelierReading(System):
    libraries = (*LIBRARIES, "lemminflect")
    notes = (PRONOUN_UNSEEN,)

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        models = self.models
        model = _latest_model(self.argument, device=models.device, precision=models.precision)
        parses = load_tagger(models).parse(question.text for question in questions)
        scores = model.score([each for both in map(readings, questions, parses) for each in both])
        return [
            Prediction(links=(first > second, second > first))
            for first, second in zip(scores[::2], scores[1::2], strict=True)
        ]

    def model_version(self) -> dict[str, str]:
        runtime = runtime_version(self.models.device, self.models.precision)
        return {"weights": weights_version(self.argument)} | runtime | parser_version(self.models)


def readings(question: Question, parse: Parse) -> tuple[Reading, Reading]:
    """Each candidate in the pronoun's place, with the verbs that agree with it."""

    def reading(candidate: Span, *, plural: bool) -> Reading:
        phrase = definite_phrase(parse, candidate, plural=plural)
        edits = substitute(parse, question.pronoun, phrase, plural=plural)
        edited = apply_edits(question.text, edits)
        start = edited.move(question.pronoun).start
        return Reading(edited.text, Span(start, start + len(phrase)))

    first, second = question.candidates
    return reading(first, plural=False), reading(second, plural=question.second_is_group)
