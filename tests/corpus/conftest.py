from pathlib import Path

import pytest

from augment.corpus.job import augment_corpus
from augment.corpus.options import CorpusOptions


@pytest.fixture
def samples():
    return Path(__file__).parents[1] / "formats/coref/samples"


@pytest.fixture
def augment(tmp_path):
    """Augments a path, or the text of a file; gives the output's path and the report."""

    def run(source, **options):
        if isinstance(source, str):
            (tmp_path / "in").write_bytes(source.encode())
            source = tmp_path / "in"
        target = tmp_path / f"out-{source.name}"
        return target, augment_corpus(source, target, CorpusOptions(**options))

    return run
