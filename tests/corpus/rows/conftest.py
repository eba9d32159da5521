import pytest

from augment.corpus.job import augment_corpus
from augment.corpus.options import CorpusOptions, read_mix
from augment.formats.rows.columns import Request
from augment.models.loading import ModelOptions


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Augments a file of this name and content; gives the output's path and the report."""

    def run(name, content, *columns, spans=(), person=None, to="they", **options):
        folder = tmp_path_factory.mktemp("rows")
        source, target = folder / name, folder / f"out-{name}"
        if callable(content):
            content(source)
        else:
            source.write_bytes(content.encode())
        # Other tests have loaded the linker under the default options.
        models = ModelOptions() if person else ModelOptions(grammar="rules")
        options = CorpusOptions(read_mix(to), models=models, **options)
        request = Request(columns, tuple(spans), person)
        return target, augment_corpus(source, target, options, request=request)

    return run


@pytest.fixture(scope="session")
def rewritten(run):
    """The same, giving the output's text."""
    return lambda *args, **options: run(*args, **options)[0].read_bytes().decode()
