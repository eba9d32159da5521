"""Keeps libraries from importing large optional ones, which would be most of a short run.

Only a command may do this. In a user's own program, spaCy might later need torch after all.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder

RUN_WITHOUT_TORCH = ("en_core_web_sm", "en_core_web_md", "en_core_web_lg")


@contextmanager
def lean_imports(spacy_model: str) -> Iterator[None]:
    """Nothing is imported here, and all but the modules named below can import what they like."""
    unused = {"transformers": ["sklearn", "scipy"]}
    if spacy_model in RUN_WITHOUT_TORCH:
        unused["thinc.compat"] = ["torch", "cupy"]
    finder = _Finder(unused)
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


@dataclass(frozen=True)
class _Finder:
    unused: Mapping[str, Sequence[str]]
    """For a module that looks for optional libraries as it loads, those that it is not to find."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self.unused else None
        if spec and spec.loader:
            execute = _hidden(self.unused[name])(spec.loader.exec_module)
            spec.loader.exec_module = execute  # type: ignore[method-assign]
        return spec


@contextmanager
def _hidden(libraries: Sequence[str]) -> Iterator[None]:
    absent = [name for name in libraries if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]
