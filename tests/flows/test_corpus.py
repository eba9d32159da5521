from pathlib import Path

import pytest

from augment.corpus.job import augment_corpus as augment_directly
from augment.corpus.options import CorpusOptions, read_mix
from augment.recipe import DaskOptions
from flows.corpus import DOCUMENTS_A_SHARD, augment_corpus

SAMPLE = Path(__file__).parents[1] / "formats/coref/samples/shift.conllu"


@pytest.mark.slow
@pytest.mark.parametrize("runner", ["local", "dask"])
def test_the_flow_writes_what_the_command_writes(prefect_server, tmp_path, runner):
    source = tmp_path / "in"
    source.mkdir()
    for name in "ab":
        copies = (
            SAMPLE.read_text().replace("shift", f"{name}{n}") for n in range(DOCUMENTS_A_SHARD + 1)
        )
        (source / f"{name}.conllu").write_text("".join(copies))
    rows = (f'{{"tokens": ["He", "ran", "{n}"], "tags": [0, 0, 1]}}\n' for n in range(20))
    (source / "c.jsonl").write_text("".join(rows))
    options = CorpusOptions(read_mix("they,xe"), fraction=0.5, seed=3)
    expected = augment_directly(source, tmp_path / "direct", options)

    report = augment_corpus(
        source, tmp_path / "flow", "they,xe", 0.5, 3, runner=runner, dask=DaskOptions(workers=1)
    )

    assert report == expected and 0 < report.entities_changed < report.entities
    assert 0 < report.rows_changed < report.rows
    for name in ("a.conllu", "b.conllu", "c.jsonl"):
        assert (tmp_path / "flow" / name).read_bytes() == (tmp_path / "direct" / name).read_bytes()
