"""Versions of code and files, which go into cache keys, manifests and signatures."""

import ast
import hashlib
import json
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[1]


def digest(*parts: object) -> str:
    """The SHA-256 of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_version(paths: Iterable[Path]) -> str:
    """A short checksum of the files among these paths, by their content and not their place."""
    return digest(*(file_checksum(path) for path in sorted(paths) if path.is_file()))[:12]


def code_version(module: str, *libraries: str, also: tuple[str, ...] = ()) -> dict[str, str]:
    """A checksum of a module and all of ours that it imports, and the libraries' versions.

    Nothing is imported, and no list is kept by hand that a new import could leave stale.
    `also` names packages of the checkout to follow besides `augment`.
    """
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        stem = ROOT.joinpath(*name.split("."))
        path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
        if name not in sources and path.is_file():
            sources[name] = path.read_text(encoding="utf-8")
            waiting += (n for n in _imports(sources[name]) if n.split(".")[0] in ("augment", *also))
    return {"code": digest(sources[module], sources)[:16]} | {n: version(n) for n in libraries}


@cache
def _imports(source: str) -> tuple[str, ...]:
    names: list[str] = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
            names += (f"{node.module}.{alias.name}" for alias in node.names)
    return tuple(name for name in names if "." in name)
