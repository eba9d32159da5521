"""The default resolver. It reads as few layers as a query needs, and a larger encoder in doubt.

Each query is scored alone on one thread, so no answer depends on a batch or on the number of cores.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

import torch
from torch import Tensor

from augment.models.linker_network import LinkerNetwork, load_network, read_architecture
from augment.models.linker_windows import Window, Windows
from augment.models.pretrained import load_tokenizer
from augment.models.protocols import Query
from augment.models.runtime import choose_device, choose_precision

# The chance of having a whole window right at which the linker reads no further: inside an
# encoder, and at the end of the small one.
SURE_AT_EXIT = 0.93
SURE_AT_END = 0.75
LARGE_SHARE = 0.75
SURELY_LINKED = 0.9


class Linker:
    def __init__(
        self, adapters: Sequence[Path], *, device: str = "auto", precision: str = "auto"
    ) -> None:
        """`adapters` go from the smallest encoder to the largest; all share one tokenizer."""
        self._adapters = adapters
        self._device = torch.device(choose_device(device))
        self._dtype = getattr(torch, choose_precision(precision, str(self._device)))
        self._networks: dict[Path, LinkerNetwork] = {}
        self._loading = Lock()
        self._tokenizer = load_tokenizer(read_architecture(adapters[0]).encoder)

    def link(self, queries: Sequence[Query]) -> list[tuple[float, ...]]:
        windows = [self._windows(query) for query in queries]
        threads = torch.get_num_threads()
        workers = threads if self._device.type == "cpu" else 1
        try:
            with ThreadPoolExecutor(
                workers, initializer=torch.set_num_threads, initargs=(1,)
            ) as pool:
                return list(pool.map(self._link, windows))
        finally:
            torch.set_num_threads(threads)

    def _windows(self, query: Query) -> Windows:
        tokens = self._tokenizer(query.text, return_offsets_mapping=True)
        return Windows(query, tokens["input_ids"], tokens["offset_mapping"])

    def _link(self, windows: Windows) -> tuple[float, ...]:
        answers: dict[int, float] = {}
        for window in windows:
            probabilities = self._score(window).sigmoid().tolist()
            for candidate, probability in zip(window.candidates, probabilities, strict=True):
                answers[candidate] = round(probability, 4)
                if probability >= SURELY_LINKED:
                    windows.remember(candidate)
        return tuple(answers[candidate] for candidate in sorted(answers))

    @torch.inference_mode()
    def _score(self, window: Window) -> Tensor:
        ids, roles = (
            torch.tensor([row], device=self._device) for row in (window.ids, window.roles)
        )
        positions = list(window.candidates.values())
        earlier: Tensor | None = None
        for adapter in self._adapters:
            for logits in self._network(adapter)(ids, roles):
                scores: Tensor = logits[0, positions].cpu()
                if earlier is not None:
                    scores = earlier.lerp(scores, LARGE_SHARE)
                if _chance_all_right(scores) >= SURE_AT_EXIT:
                    return scores
            if _chance_all_right(scores) >= SURE_AT_END:
                break
            earlier = scores
        return scores

    def _network(self, adapter: Path) -> LinkerNetwork:
        with self._loading:
            if adapter not in self._networks:
                self._networks[adapter] = load_network(adapter, self._dtype).to(self._device)
            return self._networks[adapter]


def _chance_all_right(logits: Tensor) -> float:
    return float(logits.abs().sigmoid().prod())
