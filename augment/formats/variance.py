"""The text format of the controlled-variance NLI sets (Rozen et al. 2019).

A block gives a premise template, a hypothesis template, a label and the fillers of each slot, in
comments. Its examples follow: a comment with the fillers used, then three plain lines.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from augment.errors import InputError
from augment.formats.dnc import THREE_WAY
from augment.formats.text import Line, numbered_lines

_START = re.compile(r"###\s*hypothesis:\s*(\d{1,9})", re.IGNORECASE)
_SLOT = re.compile(r"\*([^*]+)\*:(.*)")
_ARGUMENTS = re.compile(r"#\s*args:", re.IGNORECASE)
_ARGUMENT = re.compile(r"<<\*([^*<>]+)\* = ([^<>]*)>>")


class Example(NamedTuple):
    arguments: tuple[tuple[str, str], ...]
    """Each slot's name and filler."""
    premise: str
    hypothesis: str


@dataclass(frozen=True, slots=True)
class Block:
    number: int
    premise: str
    hypothesis: str
    label: str
    slots: tuple[tuple[str, tuple[str, ...]], ...]
    banners: tuple[str, ...] = ()
    """The comment lines above the block."""
    examples: list[Example] = field(default_factory=list, hash=False)


def read_blocks(path: Path) -> list[Block]:
    lines = [(number, text.strip()) for number, text in numbered_lines(path) if text.strip()]
    blocks: list[Block] = []
    banners: list[str] = []
    position = 0
    while position < len(lines):
        line, text = lines[position]
        if start := _START.match(text):
            header = list(_header(lines, position + 1))
            blocks.append(_block(path, line, int(start[1]), header, banners))
            position, banners = position + 1 + len(header), []
        elif text.startswith("#") and not _ARGUMENTS.match(text):
            position, banners = position + 1, [*banners[-9:], text]
        elif blocks:
            position += _add_example(path, blocks[-1], lines[position : position + 4])
        else:
            cause = "text before the first '### Hypothesis: N' line; comments start with #"
            raise InputError(path, cause, f"line {line}")
    if not any(block.examples for block in blocks):
        raise InputError(path, "the file holds no examples")
    return blocks


def format_header(block: Block) -> str:
    slots = (f"*{name}*: " + "".join(f"{f}; " for f in fillers) for name, fillers in block.slots)
    comments = (f"# {text}" for text in (block.premise, block.hypothesis, block.label, *slots))
    return "\n".join((*block.banners, f"### Hypothesis: {block.number}", *comments, "\n"))


def format_examples(examples: Iterable[Example], label: str) -> str:
    return "".join(
        f"# args: {''.join([f' <<*{name}* = {filler}>> ' for name, filler in arguments])}\n"
        f"{premise}\n{hypothesis}\n{label}\n\n"
        for arguments, premise, hypothesis in examples
    )


def template_banner(number: int) -> str:
    return f"{'#' * 19} Template: {number}  {'#' * 27}"


def _header(lines: list[Line], start: int) -> Iterator[str]:
    for position in range(start, len(lines)):
        _, text = lines[position]
        comment = text[1:].strip()
        if not text.startswith("#") or text.startswith("##") or _ARGUMENTS.match(text):
            return
        if position >= start + 3 and not _SLOT.match(comment):
            return
        yield comment


def _block(path: Path, line: int, number: int, header: list[str], banners: list[str]) -> Block:
    if len(header) < 3 or header[2].lower() not in THREE_WAY:
        cause = "a block must start with comments that give its premise, hypothesis and label"
        raise InputError(path, f"{cause} ({', '.join(THREE_WAY)})", f"line {line}")
    slots = tuple(
        (slot[1], tuple(filler.strip() for filler in slot[2].split(";") if filler.strip()))
        for text in header[3:]
        if (slot := _SLOT.match(text))
    )
    return Block(number, header[0], header[1], header[2].lower(), slots, tuple(banners))


def _add_example(path: Path, block: Block, lines: list[Line]) -> int:
    """Read the example that starts these lines, and say how many it took."""
    first, opening = lines[0]
    skip = 1 if _ARGUMENTS.match(opening) else 0
    texts = [text for _, text in lines[skip : skip + 3]]
    if len(texts) < 3 or any(text.startswith("#") for text in texts):
        cause = "an example needs three lines: premise, hypothesis and label"
        raise InputError(path, cause, f"line {first}")
    if texts[2].lower() != block.label:
        cause = f"expected the block's label, {block.label}, but found {texts[2]!r:.60}"
        raise InputError(path, cause, f"line {lines[skip + 2][0]}")
    arguments = tuple(_ARGUMENT.findall(opening)) if skip else ()
    block.examples.append(Example(arguments, texts[0], texts[1]))
    return skip + 3
