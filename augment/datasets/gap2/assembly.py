"""From verified rewrites to the rows of the two splits, with their ids."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from augment.datasets.gap2.passages import Passages, left_out
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.datasets.gap2.rewritten import Rewritten
from augment.datasets.gap2.selection import choose_groups
from augment.datasets.set_aside import SetAside
from augment.datasets.splitting import choose_test_pages, draw, held_out_sizes, join_pages
from augment.errors import InputError
from augment.formats.gap import NEUTRAL, GapRow, page_of

SPLITS = ("train", "test")
LEFT_OVER = "left over by the proportions"

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Placed:
    id: str
    split: str
    group: str
    rewrite: Rewritten

    @property
    def row(self) -> GapRow:
        return self.rewrite.row if self.group == NEUTRAL else self.rewrite.source


@dataclass(frozen=True)
class Dataset:
    passages: Passages
    rewrites: Sequence[Rewritten]
    """One for each of the source's rows."""
    placed: Sequence[Placed]
    """The training rows, then the test rows."""
    set_aside: Sequence[SetAside]
    """The input rows that are in neither split."""


def assemble(passages: Passages, rewrites: Sequence[Rewritten], recipe: Gap2Recipe) -> Dataset:
    grouped = list(zip(rewrites, choose_groups(rewrites, recipe), strict=True))
    kept = [(rewrite, group) for rewrite, group in grouped if group]
    kept.sort(key=lambda pair: draw(recipe.seed, "order", pair[0].source.id))
    splits = _split([rewrite.source for rewrite, _ in kept], [group for _, group in kept], recipe)
    placed = []
    for name in SPLITS:
        members = (pair for pair, split in zip(kept, splits, strict=True) if split == name)
        for number, (rewrite, group) in enumerate(members, 1):
            placed.append(Placed(f"{name}-{number}", name, group, rewrite))
    left_over = (left_out(rewrite.source, LEFT_OVER) for rewrite, group in grouped if not group)
    return Dataset(passages, rewrites, placed, [*passages.set_aside, *left_over])


def _split(rows: Sequence[GapRow], groups: Sequence[str], recipe: Gap2Recipe) -> list[str]:
    by_page = recipe.split.by_page
    pages = join_pages((page_of(row.url) if by_page else "", row.text) for row in rows)
    sizes = held_out_sizes(groups, recipe.split.test)
    test = choose_test_pages(pages, groups, sizes, recipe.seed)
    found = Counter(group for page, group in zip(pages, groups, strict=True) if page in test)
    if any(sizes.values()) and found.total() in (0, len(rows)):
        cause = (
            f"the rows come from too few pages ({len(set(pages))}) to keep each on one side of "
            "the split; give each page its own URL, or set `split: {by_page: false}`"
        )
        raise InputError(rows[0].path, cause)
    if found != Counter(sizes):
        logger.warning("Whole pages give a test split of %s, not %s", dict(found), sizes)
    return ["test" if page in test else "train" for page in pages]
