"""Pairing the opening and closing brackets of mentions, entity by entity."""

from augment.formats.coref.document import Excerpt, Mention


class Brackets:
    """Collects mentions; a closing bracket ends the latest open mention of its label."""

    def __init__(self, source: Excerpt) -> None:
        self._source = source
        self._open: dict[str, list[tuple[int, int]]] = {}
        self._mentions: dict[str, list[Mention]] = {}

    def open(self, label: str, start: int, line: int) -> None:
        self._open.setdefault(label, []).append((start, line))
        self._mentions.setdefault(label, [])

    def close(self, label: str, end: int, line: int) -> None:
        if not self._open.get(label):
            raise self._source.error(line, f"a mention of entity {label} closes but never opened")
        start, _ = self._open[label].pop()
        self._mentions[label].append(Mention(start, end))

    def mentions(self) -> dict[str, list[Mention]]:
        unclosed = [(line, label) for label, stack in self._open.items() for _, line in stack]
        if unclosed:
            line, label = min(unclosed)
            raise self._source.error(line, f"a mention of entity {label} opens but never closes")
        return {label: sorted(mentions) for label, mentions in self._mentions.items()}
