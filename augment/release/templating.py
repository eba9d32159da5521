"""The Jinja templates of cards, charts and pages."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape


def render(name: str, **values: object) -> str:
    return _environment().get_template(f"{name}.jinja").render(values)


def markdown_text(value: object) -> str:
    """A value as one line that Markdown shows literally, in a table's cell too."""
    return re.sub(r"[\\`*\[\]<>|&]|\b_|_\b", r"\\\g<0>", " ".join(str(value).split()))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("augment.release"),
        autoescape=select_autoescape(disabled_extensions=["md.jinja"], default=True),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = markdown_text
    environment.filters["number"] = lambda value: f"{value:,}" if type(value) is int else value
    return environment
