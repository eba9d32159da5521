import subprocess
import sys

import pytest

from augment.cli.startup import lean_imports

# The first line needs only the tagger, and the second also the judge.
PROGRAM = """
import sys
from typer.testing import CliRunner
from augment.cli.main import app

for line in "She walks home.", "They gave her flowers and made her work harder.":
    result = CliRunner().invoke(app, ["rewrite"], input=line, catch_exceptions=False)
    print(result.stdout, *sorted({"spacy", "torch", "transformers"} & set(sys.modules)))
"""


@pytest.mark.slow
def test_a_line_imports_only_what_it_needs():
    found = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert found.stdout.splitlines() == [
        "They walk home. spacy",
        "They gave them flowers and made them work harder. spacy torch",
    ], found.stderr


@pytest.mark.parametrize(("model", "sees"), [("en_core_web_md", False), ("en_core_web_trf", True)])
def test_torch_is_hidden_only_from_a_model_that_does_without(tmp_path, model, sees):
    (tmp_path / "thinc").mkdir()
    (tmp_path / "thinc/__init__.py").touch()
    (tmp_path / "torch.py").touch()
    (tmp_path / "thinc/compat.py").write_text(
        "try:\n    import torch\nexcept ImportError:\n    torch = None\n"
    )
    program = (
        f"from {lean_imports.__module__} import lean_imports\n"
        f"with lean_imports({model!r}):\n"
        "    import thinc.compat, torch\n"
        "print(thinc.compat.torch is torch)"
    )
    found = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert found.stdout.decode().strip() == str(sees), found.stderr
