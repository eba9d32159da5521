import pytest

from augment.datasets.winonb import build
from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.selection import texts_to_parse


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def select(tagger):
    """The templates and rejections that some files give, with the real parser."""

    def select(*inputs, **settings):
        recipe = WinoNBRecipe(inputs=inputs, **{"group_nouns": ["twins"], **settings})
        read = build.read(recipe)
        parses = {p.text: p for p in tagger.parse(texts_to_parse(read.sources, recipe))}
        return build.select(read.sources, parses, recipe)

    return select
