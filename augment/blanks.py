"""A question of grammar, put as a blank in a few words of text, and whatever answers it."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Blank:
    """Does one of `words` fit between `before` and `after`, or one of `rivals`?"""

    before: str
    after: str
    words: tuple[str, ...]
    rivals: tuple[str, ...]


Judge = Callable[[Blank], float]
"""Gives the log-odds of a blank's words against its rivals; 0 if it cannot tell."""
