import pytest

from augment.datasets.nli.recipe import NliRecipe
from augment.datasets.nli.templates import read_phenomenon


@pytest.fixture(scope="session")
def packaged():
    return {each.name: each for each in map(read_phenomenon, NliRecipe().template_files)}


@pytest.fixture
def phenomenon(tmp_path):
    def read(text):
        (tmp_path / "mine.yaml").write_text("name: mine\n" + text)
        return read_phenomenon(tmp_path / "mine.yaml")

    return read
