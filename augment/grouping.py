"""Things that share a key."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Item = TypeVar("Item")


def grouped(keyed: Iterable[tuple[Key, Item]]) -> dict[Key, list[Item]]:
    """The items of each key. Keys and items keep their order."""
    groups: dict[Key, list[Item]] = {}
    for key, item in keyed:
        groups.setdefault(key, []).append(item)
    return groups


def repeated(items: Iterable[Item], key: Callable[[Item], Hashable]) -> Iterator[tuple[Item, Item]]:
    """Each item whose key is not new, after the first item that had it."""
    firsts: dict[Hashable, Item] = {}
    for item in items:
        if (found := key(item)) in firsts:
            yield firsts[found], item
        firsts.setdefault(found, item)
