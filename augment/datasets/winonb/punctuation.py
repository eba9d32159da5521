"""Undoes a tokeniser's spacing, and closes a sentence that lacks its full stop. No word changes."""

import re

from augment.edits import Edit

_STRAY_SPACE = re.compile(r"(?<=\w) (?=['’]s[ .,]|[,;] |[.!?](?: [A-Z]|$))")


def punctuation_edits(text: str) -> list[Edit]:
    edits = [Edit(*space.span(), "", "spacing") for space in _STRAY_SPACE.finditer(text)]
    if text[-1].isalnum():
        edits.append(Edit(len(text), len(text), ".", "full stop"))
    return edits
