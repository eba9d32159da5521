"""The wheel, installed in a new environment that borrows only the dependencies from this one."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from augment.release.verify import verify_release

CHECKOUT = Path(__file__).parents[1]
PACKAGES = ("augment", "flows")

pytestmark = pytest.mark.slow


def run(*command, **options):
    return subprocess.check_output(command, text=True, timeout=900, **options)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, because setuptools would also pack whatever an earlier build left in the checkout."""
    folder = tmp_path_factory.mktemp("source")
    for name in *PACKAGES, "configs":
        ignore = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(CHECKOUT / name, folder / name, symlinks=True, ignore=ignore)
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(CHECKOUT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # by way of an sdist
    [path] = source.glob("dist/*.whl")
    return path


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The new environment's `augment` command, and its copy of the package."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    run(*pip, "install", "--no-index", "--no-deps", wheel)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin/augment", packages / "augment"


def test_it_holds_every_file_of_the_packages(source, wheel):
    paths = [path for name in (*PACKAGES, "augment/configs") for path in (source / name).rglob("*")]
    expected = {path.relative_to(source).as_posix() for path in paths if path.is_file()}
    assert {name for name in ZipFile(wheel).namelist() if ".dist-info" not in name} == expected
    assert {"augment/py.typed", "flows/py.typed", "augment/configs/gap2.yaml"} <= expected


def test_it_knows_its_version(installed):
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    assert run(installed[0], "--version") == f"singular-they {version}\n"


@pytest.mark.parametrize("name", ["gap2", "winonb"])
def test_it_builds_the_sample(installed, tmp_path, monkeypatch, name):
    augment, package = installed
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    run(augment, "build", name, "--config", package / f"configs/demo/{name}.yaml", cwd=tmp_path)
    assert not list(verify_release(tmp_path / "outputs" / name / "latest"))


def test_it_rewrites(installed, tmp_path):
    rewritten = run(installed[0], "rewrite", input="She says she is late.\n", cwd=tmp_path)
    assert rewritten == "They say they are late.\n"
