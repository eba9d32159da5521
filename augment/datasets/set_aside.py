"""No row vanishes: one that a dataset leaves out is recorded, with the reason."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SetAside:
    part: str
    """The corpus or the part of the dataset that lacks the row."""
    id: str
    text: str
    reason: str
    detail: str = ""


class UnfitError(Exception):
    """A rule finds that a row must be set aside. It is recorded, and never reaches the user."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail
