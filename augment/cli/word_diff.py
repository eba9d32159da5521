"""Shows a rewritten line as a word diff: `[-She-]{+They+} left`."""

from collections.abc import Iterator

import typer

from augment.messages import printable
from augment.results import SURE_ENOUGH, Rewrite


def word_diff(place: str, line: Rewrite, *, colour: bool) -> str:
    """`(?)` follows a change that may be wrong, and a word that nearly changed."""
    parts = [(f"{place}:", "cyan"), (" ", None), *_parts(line)]
    return "".join(
        typer.style(printable(text), fg=shade) if colour and shade else printable(text)
        for text, shade in parts
        if text
    )


def _parts(line: Rewrite) -> Iterator[tuple[str, str | None]]:
    edits = [(edit.span, edit.replacement, line.confidences[edit]) for edit in line.edits]
    doubts = [(doubt.span, None, doubt.confidence) for doubt in line.doubtful]
    done = 0
    for span, replacement, confidence in sorted([*edits, *doubts], key=lambda mark: mark[0]):
        old = line.original[max(done, span.start) : span.end]
        yield line.original[done : span.start], None
        if replacement is None:
            yield old, "yellow"
        else:
            yield old and f"[-{old}-]", "red"
            yield replacement and f"{{+{replacement}+}}", "green"
        if replacement is None or confidence < SURE_ENOUGH:
            yield "(?)", "yellow"
        done = max(done, span.end)
    yield line.original[done:], None
