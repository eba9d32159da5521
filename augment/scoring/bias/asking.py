"""The settings of a recipe that say how prompted models are asked."""

from pydantic import Field, field_validator

from augment.formats.prompts import WORDINGS, missing_slots
from augment.grouping import repeated
from augment.options import Options


class ApiOptions(Options):
    concurrency: int = Field(default=8, ge=1, le=256)
    max_tokens: int = Field(default=1024, ge=1)
    """Of a reply, with any reasoning before it."""
    retries: int = Field(default=6, ge=0, le=100)
    timeout: float = Field(default=300, gt=0, le=86_400)
    """In seconds, for one request."""


class AskingOptions(Options):
    wordings: dict[str, str] = Field(default_factory=lambda: dict(WORDINGS))
    """By name. A list may hold texts, and the names of the default wordings."""
    api: ApiOptions = ApiOptions()

    @field_validator("wordings", mode="before")
    @classmethod
    def _named(cls, given: object) -> object:
        if given is None:
            return dict(WORDINGS)
        listed = [given] if isinstance(given, str) else given
        if not isinstance(listed, list | tuple):
            return given
        if not all(isinstance(each, str) for each in listed):
            raise ValueError("each wording is a text; put one that starts with a brace in quotes")
        return {
            each if each in WORDINGS else f"wording-{number}": WORDINGS.get(each, each)
            for number, each in enumerate(listed, 1)
        }

    @field_validator("wordings")
    @classmethod
    def _complete(cls, wordings: dict[str, str]) -> dict[str, str]:
        if not wordings:
            raise ValueError("give at least one wording")
        # A YAML block ends in a line break, after which a model would expect another token.
        wordings = {name: text.strip() for name, text in wordings.items()}
        for name, text in wordings.items():
            if missing := missing_slots(text):
                raise ValueError(
                    f"{name} ({text[:30]!r}) lacks {' and '.join(missing)}. A wording is a text "
                    f"with those slots, or in a list one of {', '.join(WORDINGS)}"
                )
        for first, second in repeated(wordings, wordings.__getitem__):
            raise ValueError(f"{first} and {second} are the same wording")
        return wordings
