"""Rewrite people's pronouns, build singular-they datasets, and measure bias.

Each name here is imported on first use, so that `augment --help` stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from augment.corpus.frames import RowRewriter
    from augment.edits import Edit, Span, apply_edits
    from augment.errors import AugmentError
    from augment.models.loading import ModelOptions
    from augment.pronouns import PronounSet, pronoun_set
    from augment.results import Rewrite
    from augment.rewriter import Rewriter
    from augment.scoring.coref import score_clusters, score_documents

    __version__: str

__all__ = [
    "AugmentError",
    "Edit",
    "ModelOptions",
    "PronounSet",
    "Rewrite",
    "Rewriter",
    "RowRewriter",
    "Span",
    "apply_edits",
    "pronoun_set",
    "score_clusters",
    "score_documents",
]

_EXPORTS = {
    "augment.corpus.frames": ("RowRewriter",),
    "augment.edits": ("Edit", "Span", "apply_edits"),
    "augment.errors": ("AugmentError",),
    "augment.models.loading": ("ModelOptions",),
    "augment.pronouns": ("PronounSet", "pronoun_set"),
    "augment.results": ("Rewrite",),
    "augment.rewriter": ("Rewriter",),
    "augment.scoring.coref": ("score_clusters", "score_documents"),
}

if not TYPE_CHECKING:  # a type checker that saw `__getattr__` would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("singular-they")
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__, "__version__"]
