"""The default resolver. It reads as few layers as a query needs, and a larger encoder in doubt.

On the CPU a batch is read on one thread and without padding, so no answer depends on the batch or
on the number of cores. A GPU gets padded batches of like length.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor

from augment.models.linker_network import LinkerNetwork, load_network, read_architecture
from augment.models.linker_windows import Window, Windows
from augment.models.packing import shared_size
from augment.models.pretrained import load_tokenizer
from augment.models.protocols import Query
from augment.models.runtime import choose_device, choose_precision, single_threaded_workers
from augment.shards import batches

# The chance of having a whole window right at which the linker reads no further: inside the small
# encoder, at its end, and inside the large one, whose last layers seldom change its mind.
SURE_AT_EXIT = 0.95
SURE_AT_END = 0.9
SURE_IN_LARGE = 0.8
# The fast linker has only the small encoder, whose later layers mend few answers as sure as this.
SURE_ALONE = 0.85
LARGE_SHARE = 0.75
SURELY_LINKED = 0.9
CPU_BATCH_SIZE, GPU_BATCH_SIZE = 12, 32
# Tokens times the feed-forward width. More would take memory, and gain no speed.
CPU_BATCH_VALUES = 2**22

Reading = tuple[Window, Tensor | None]
"""A window, and its candidates' log odds once an encoder has read it."""


class Linker:
    def __init__(
        self,
        adapters: Sequence[Path],
        *,
        device: str = "auto",
        precision: str = "auto",
        batch_size: int | None = None,
    ) -> None:
        """`adapters` go from the smallest encoder to the largest; all share one tokenizer.

        With a `batch_size`, the CPU too reads padded batches.
        """
        self._adapters = adapters
        self._device = choose_device(device)
        self._dtype = getattr(torch, choose_precision(precision, self._device))
        self._batch_size = batch_size or (None if self._device == "cpu" else GPU_BATCH_SIZE)
        self._networks: dict[Path, LinkerNetwork] = {}
        self._tokenizer = load_tokenizer(read_architecture(adapters[0]).encoder)

    def link(self, queries: Sequence[Query]) -> list[tuple[float, ...]]:
        cuts = [self._windows(query) for query in queries]
        with single_threaded_workers(self._device) as pool:
            return self._link(cuts, pool)

    def _windows(self, query: Query) -> Windows:
        tokens = self._tokenizer(query.text, return_offsets_mapping=True)
        return Windows(query, tokens["input_ids"], tokens["offset_mapping"])

    def _link(self, cuts: Sequence[Windows], pool: Executor) -> list[tuple[float, ...]]:
        """In rounds, because a long query's next window builds on the answers to its last."""
        answers: dict[Windows, dict[int, float]] = {cut: {} for cut in cuts}
        unread = {cut: iter(cut) for cut in cuts}
        while due := {cut: window for cut in unread if (window := next(unread[cut], None))}:
            for cut, logits in zip(due, self._score(list(due.values()), pool), strict=True):
                for candidate, chance in zip(due[cut].candidates, logits.sigmoid(), strict=True):
                    answers[cut][candidate] = round(float(chance), 4)
                    if chance >= SURELY_LINKED:
                        cut.remember(candidate)
            unread = {cut: unread[cut] for cut in due}
        return [tuple(found[index] for index in sorted(found)) for found in answers.values()]

    def _score(self, windows: Sequence[Window], pool: Executor) -> list[Tensor]:
        scores: dict[int, Tensor] = {}
        doubtful = sorted(range(len(windows)), key=lambda index: -len(windows[index].ids))
        enough = SURE_AT_EXIT if len(self._adapters) > 1 else SURE_ALONE
        for adapter in self._adapters:
            readings = [(windows[index], scores.get(index)) for index in doubtful]
            network = self._network(adapter)
            read = partial(_read, network, enough, apart=not self._batch_size)
            found = chain.from_iterable(pool.map(read, self._batches(readings, network, pool)))
            scores.update(zip(doubtful, found, strict=True))
            doubtful = [index for index in doubtful if not _is_sure(scores[index], SURE_AT_END)]
            if not doubtful:
                break
            enough = SURE_IN_LARGE
        return [scores[index] for index in range(len(windows))]

    def _batches(
        self, readings: Sequence[Reading], network: LinkerNetwork, pool: Executor
    ) -> Iterator[Sequence[Reading]]:
        """The `readings` go from the longest window to the shortest."""
        if self._batch_size:
            yield from batches(readings, self._batch_size)
            return
        most = shared_size(len(readings), CPU_BATCH_SIZE, network.widths, self._dtype, pool)
        tokens, start = CPU_BATCH_VALUES // network.widths[1], 0
        while start < len(readings):
            size = min(most, max(1, tokens // len(readings[start][0].ids)))
            yield readings[start : start + size]
            start += size

    def _network(self, adapter: Path) -> LinkerNetwork:
        if adapter not in self._networks:
            self._networks[adapter] = load_network(adapter, self._dtype, self._device)
        return self._networks[adapter]


@torch.inference_mode()
def _read(
    network: LinkerNetwork, enough: float, batch: Sequence[Reading], *, apart: bool
) -> list[Tensor]:
    """Each window's answer at its first sure exit."""
    windows = [window for window, _ in batch]
    scores: dict[int, Tensor] = {}
    settled: set[int] = set()
    for logits in network(windows, apart=apart, settled=settled):
        doubtful = [index for index in range(len(batch)) if index not in settled]
        parts = logits.cpu().split([len(windows[index].candidates) for index in doubtful])
        for index, part in zip(doubtful, parts, strict=True):
            _, earlier = batch[index]
            scores[index] = part if earlier is None else earlier.lerp(part, LARGE_SHARE)
            if _is_sure(scores[index], enough):
                settled.add(index)
    return list(scores.values())


def _is_sure(logits: Tensor, enough: float) -> bool:
    return float(logits.abs().sigmoid().prod()) >= enough
