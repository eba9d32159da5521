"""Showing text that came from a file, or from a file's name, at a terminal."""

import re

LONGEST_MESSAGE = 1500
# A terminal would act on these, or reorder the text around them.
CONTROLS = re.compile("[\0-\b\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with each control character spelt as Python spells it."""
    return CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def shortened(text: str, limit: int) -> str:
    """The middle goes, since a message's remedy and a name's own part come last."""
    half = limit // 2
    return text if len(text) <= limit else f"{text[: half - 1]}…{text[-half:]}"


def as_message(value: object, limit: int = LONGEST_MESSAGE) -> str:
    # Cutting first spares escaping megabytes, and escapes make the rest longer again.
    return shortened(printable(shortened(str(value), 2 * limit)), limit)


def printable_lines(report: str) -> str:
    """For a report on standard output. Data is written as it is."""
    return "\n".join(map(printable, report.split("\n")))
