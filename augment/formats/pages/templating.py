"""The Jinja templates of cards, charts and pages."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape


def render(package: str, name: str, **values: object) -> str:
    return _environment(package).get_template(f"{name}.jinja").render(values)


def render_blocks(package: str, name: str, **values: object) -> dict[str, str]:
    template = _environment(package).get_template(f"{name}.jinja")
    context = template.new_context(values)
    return {block: "".join(fill(context)).strip() for block, fill in template.blocks.items()}


def markdown_text(value: object) -> str:
    """A value as one line that Markdown shows literally, in a table's cell too."""
    return re.sub(r"[\\`*\[\]<>|&~$]|\b_|_\b", r"\\\g<0>", " ".join(str(value).split()))


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package, "."),
        autoescape=select_autoescape(disabled_extensions=["md.jinja"], default=True),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = markdown_text
    environment.filters["number"] = lambda value: f"{value:,}" if type(value) is int else value
    return environment
