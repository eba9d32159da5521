import pytest

from augment.datasets.winonb import selection, stages
from augment.datasets.winonb.recipe import WinoNBRecipe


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
        sources = stages.check_inputs(recipe)
        parses = {p.text: p for p in tagger.parse(selection.texts_to_parse(sources, recipe))}
        return selection.select(sources, parses, recipe)

    return select
