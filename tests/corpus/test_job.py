import json
import shutil
from pathlib import Path

import pytest
import udapi
from typer.testing import CliRunner

from augment.cli.corpus import app
from augment.corpus.job import augment_corpus
from augment.corpus.options import CorpusOptions
from augment.errors import InputError
from augment.formats.coref.formats import read_corpus
from augment.scoring.coref.files import score_files


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_real_corpora_come_back_byte_for_byte(augment, shared):
    target, report = augment(shared / "coref", fraction=0)
    assert contents(target) == contents(shared / "coref")
    assert (report.documents, report.sentences_parsed) == (234, 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["litbank/514_little_women_brat.conll", "gicoref"])
def test_a_rewritten_corpus_scores_100_against_its_source(augment, shared, name):
    target, report = augment(shared / "coref" / name)
    assert report.entities_changed == report.entities > 0
    assert all(s.f1 == 1 for s in score_files(shared / "coref" / name, target).scores.values())


def test_rewritten_gum_loads_in_udapi_with_the_same_entities(augment, shared, tmp_path):
    def entities(document):
        return [
            [(mention.words[0].address(), mention.span) for mention in entity.mentions]
            for entity in document.coref_entities
        ]

    # One file, because udapi collects the whole process's garbage at every load.
    source = tmp_path / "gum.conllu"
    source.write_bytes(b"".join(map(Path.read_bytes, sorted(shared.glob("coref/gum/*.conllu")))))
    target, report = augment(source, neutral_nouns=True)
    assert report.pronouns > 200 and report.sentences_parsed == 0
    after = udapi.Document(str(target))
    assert entities(after) == entities(udapi.Document(str(source))) != []
    assert all(tree.text == tree.compute_text() for tree in after.trees)


def test_a_byte_order_mark_and_line_ends_stay(augment, samples):
    text = "\ufeff" + (samples / "shift.conllu").read_text().replace("\n", "\r\n")
    assert augment(text, fraction=0)[0].read_bytes() == text.encode()
    output = augment(text)[0].read_bytes().decode()
    assert output.startswith("\ufeff#") and output.count("\r\n") == text.count("\r\n")


def test_a_failed_run_leaves_the_earlier_output_whole(augment, samples, tmp_path):
    source = tmp_path / "corpus"
    source.mkdir()
    shutil.copy(samples / "shift.conllu", source)
    target, _ = augment(source, fraction=0)
    (source / "z.conll").write_text("#begin document d\nshe\t(1\n#end document\n")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"z\.conll, line 2"):
        augment(source)
    assert contents(tmp_path) == before
    (source / "z.conll").unlink()
    augment(source)
    assert [path.name for path in target.iterdir()] == ["shift.conllu"]
    assert "They" in (target / "shift.conllu").read_text()


@pytest.mark.parametrize(
    ("source", "target", "log"),
    [
        ("in", "in", None),
        ("in", "in/out", None),
        ("in/shift.conllu", "in", None),
        ("in/shift.conllu", "out", "in/shift.conllu"),
        ("in/shift.conllu", "out", "out"),
    ],
)
def test_nothing_is_written_over_the_input(samples, tmp_path, source, target, log):
    shutil.copytree(samples, tmp_path / "in")
    with pytest.raises(InputError):
        augment_corpus(
            tmp_path / source, tmp_path / target, CorpusOptions(), log=log and tmp_path / log
        )
    assert contents(tmp_path / "in") == contents(samples)


def test_the_command_reports_and_logs_each_changed_word(samples, tmp_path):
    source, target, log = samples / "shift.conllu", tmp_path / "out", tmp_path / "log"
    result = CliRunner().invoke(app, [str(source), str(target), "--to", "xe", "--log", str(log)])
    assert "Entities changed: 2 of 2" in result.stdout and "Words changed: 5" in result.stdout
    edits = [json.loads(line) for line in log.read_text().splitlines()]
    (output,) = read_corpus(target)
    assert [edit["new"] for edit in edits] == ["Xe", "xyr", "xem", "Xe", "xem"]
    for edit in edits:
        assert output.words[edit["word"]] == edit["new"]
        assert source.read_text().splitlines()[edit["line"] - 1].split("\t")[1] == edit["old"]
