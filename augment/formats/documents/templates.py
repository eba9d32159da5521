"""Hides the tags of Liquid, Jinja and their like from a parser, keeping every offset."""

import re

TAG = re.compile(r"(?<=\{[{%])[^{}`\r\n]+(?=[%}]\})|(?<=<[?%])(?:(?!<[?%])[^`])+?(?=[?%]>)")
CODE_BLOCK = re.compile(
    r"""^[ \t]* \{(?:%-?|\{[<%]) \s* (highlight|comment|codeblock)\b
    (?: (?!\{(?:%-?|\{[<%])\s*(?:highlight|comment|codeblock)\b) . )*?
    \{(?:%-?|\{[<%]) \s* (?:end|/)\1 [^{}]* \}\}?""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def without_code_blocks(source: str) -> str:
    return CODE_BLOCK.sub(blank, source)


def mask_tags(source: str) -> str:
    """A tag may hold quotes, bars and angle brackets, which are no markup there."""
    return TAG.sub(lambda tag: "x" * len(tag[0]), source)


def blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", match[0])
