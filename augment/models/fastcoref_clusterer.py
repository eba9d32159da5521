"""Chains of mentions from fastcoref's two architectures, FCoref and LingMess."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from augment.edits import Span
from augment.errors import ModelError
from augment.models.pretrained import from_hub, load_config, model_folder, quiet_transformers
from augment.models.runtime import choose_device, missing_extra

PUBLISHED_WEIGHTS = {"fcoref": "biu-nlp/f-coref", "lingmess": "biu-nlp/lingmess-coref"}

logger = logging.getLogger(__name__)


class FastcorefClusterer:
    def __init__(
        self, architecture: str, *, model: str | None = None, device: str = "auto"
    ) -> None:
        import spacy

        name = model or PUBLISHED_WEIGHTS[architecture]
        modeling = import_fastcoref()
        system = modeling.FCoref if architecture == "fcoref" else modeling.LingMessCoref
        _check_architecture(name, architecture)
        if (used := fastcoref_device(architecture, device)) != choose_device(device):
            logger.warning("Using the CPU, because LingMess needs float64, which mps lacks")
        # It only tokenises with `nlp`, and would download a whole model without one.
        options = {"nlp": spacy.blank("en"), "device": used, "enable_progress_bar": False}
        folder = model_folder(name)
        with quiet_transformers():
            self._system = from_hub(folder, lambda: system(folder, **options))

    def clusters(self, texts: Sequence[str]) -> list[list[list[Span]]]:
        asked = [text for text in dict.fromkeys(texts) if text.strip()]
        with _no_progress_bars():
            # One text a batch: padding competes for the mentions that are kept, and would make
            # an answer depend on the other texts.
            results = self._system.predict(asked, max_tokens_in_batch=1) if asked else []
        # A text that is too long is left out of the results without a word.
        found = {asked[result.text_idx]: _chains(result) for result in results}
        for text in asked:
            if text not in found:
                raise ModelError(
                    f"this fastcoref model reads at most {self._system.max_doc_len} tokens; "
                    f"divide the text that begins {text[:40]!r}"
                )
        return [found.get(text, []) for text in texts]


def fastcoref_device(architecture: str, device: str) -> str:
    """LingMess puts its categories of mention pairs on the device as float64."""
    device = choose_device(device)
    return "cpu" if architecture == "lingmess" and device.startswith("mps") else device


def _check_architecture(name: str, architecture: str) -> None:
    """The library would give the other architecture's head random weights, and go on."""
    config = load_config(name)
    if not hasattr(config, "coref_head"):
        raise ModelError(f"{name} is not a fastcoref model: its config.json has no coref_head")
    other = "LingMessModel" if architecture == "fcoref" else "FCorefModel"
    if other in (config.architectures or ()):
        raise ModelError(f"{name} is a {other}, but fastcoref_architecture is {architecture}")


def _chains(result: Any) -> list[list[Span]]:
    # A mention that lies on a special token or on padding is None.
    chains = result.get_clusters(as_strings=False)
    spans = ([Span(*mention) for mention in chain if mention] for chain in chains)
    return [chain for chain in spans if chain]


def import_fastcoref() -> Any:
    """Its `modeling` module, made to work with today's transformers and to leave logging alone."""
    # Its import sets the root logger to INFO, unless that already has a handler.
    guard = logging.NullHandler()
    logging.root.addHandler(guard)
    try:
        from fastcoref import modeling
    except ImportError as error:
        raise missing_extra("fastcoref", error) from error
    finally:
        logging.root.removeHandler(guard)
    logging.getLogger("fastcoref").setLevel(logging.WARNING)
    # Both classes predate these: Longformer has no SDPA, and transformers 5 asks for tied weights.
    modeling.LingMessModel._supports_sdpa = False
    modeling.LingMessModel.all_tied_weights_keys = {}
    modeling.FCorefModel.all_tied_weights_keys = {}
    return modeling


@contextmanager
def _no_progress_bars() -> Iterator[None]:
    """fastcoref tokenises through `datasets`, which would draw a bar for every batch."""
    import datasets

    shown = datasets.is_progress_bar_enabled()
    datasets.disable_progress_bars()
    try:
        yield
    finally:
        if shown:
            datasets.enable_progress_bars()
