"""The names that `import augment` offers, as docs/python.md shows them."""

import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import augment

CHECKOUT = Path(__file__).parents[2]
PAGE = (CHECKOUT / "docs/python.md").read_text(encoding="utf-8")
HEAVY = {"spacy", "torch", "transformers", "pandas", "prefect"}


@pytest.mark.parametrize("name", augment.__all__)
def test_a_name_is_exported_listed_and_documented(name):
    assert getattr(augment, name).__name__ == name
    assert name in dir(augment)
    assert f"`{name}`" in PAGE


def test_no_name_is_also_a_submodule_which_would_replace_it_once_imported():
    submodules = {module.name for module in pkgutil.iter_modules(augment.__path__)}
    assert submodules.isdisjoint(augment.__all__)


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(augment, "Rewritter")


def test_the_version_is_the_commands(run):
    assert run("augment --version") == f"singular-they {augment.__version__}\n"


@pytest.mark.slow
@pytest.mark.parametrize("code", ["import augment", "from flows.cli import main; main()"])
def test_importing_and_help_load_no_heavy_library(code):
    command = [sys.executable, "-X", "importtime", "-c", code, "--help"]
    log = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "augment" in imported
    assert not imported & HEAVY


@pytest.mark.slow
def test_the_examples_print_what_their_comments_say(capsys):
    code = "".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code) != []
