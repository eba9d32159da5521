import json
import re
import tomllib
from pathlib import Path

import pytest
import yaml

from augment.corpora import CORPORA
from augment.datasets.gap2.labels import ATTREE
from augment.datasets.winonb.card import WINONB
from augment.recipe import Publication
from augment.release.citation import source_bibtex
from tests.release import toy


def test_the_card_has_a_datasheet_with_the_builds_numbers(tmp_path):
    published = toy.build(tmp_path)
    card = (published.folder / "README.md").read_text()
    for heading in "Motivation", "Composition", "Process", "Known errors", "Uses", "Licences":
        assert f"\n## {heading}" in card
    assert published.manifest.version in card
    assert "| toy | train | train.jsonl | 2 |" in card
    assert r"| no \<b\>tree\</b\> \| bush | 3 |" in card
    assert "**Orchard** (CC0). Nobody, 2020." in card


def documents(published):
    card, metadata = ((published.folder / n).read_text() for n in ("README.md", "croissant.json"))
    return card.partition("```bibtex\n")[2].removesuffix("\n```\n"), json.loads(metadata)


def test_the_card_has_bibtex_for_the_release_and_its_sources(tmp_path):
    published = toy.build(tmp_path)
    bibtex, metadata = documents(published)
    own, source = bibtex.split("\n\n")
    assert own.startswith(f"@misc{{toy-{published.manifest.version},") and "url" not in own
    assert "title = {{Toy: trees}}" in own and metadata["citeAs"] == own
    assert source.startswith("@misc{orchard,") and "url = {https://example.org/orchard}" in source
    assert (metadata["url"], metadata["license"]) == ("README.md", [toy.CC0])


def test_a_publisher_is_named_in_both_documents_and_stays_text(tmp_path):
    stated = {
        "date": "2031-05-04",
        "url": "https://example.org/a",
        "licence": "https://example.org/b",
    }
    bibtex, metadata = documents(toy.build(tmp_path, creator="R&D}\n```\\input", **stated))
    assert r"author = {{R\&D\textbraceright{} ```\textbackslash{}input}}," in bibtex
    assert "year = {2031}" in bibtex and "url = {https://example.org/a}" in bibtex
    assert metadata["creator"]["name"].startswith("R&D}")
    assert (metadata["datePublished"], metadata["url"]) == (stated["date"], stated["url"])
    assert metadata["license"] == [stated["licence"], toy.CC0]


def test_a_new_citation_for_published_data_gets_a_warning(tmp_path, caplog):
    first = documents(toy.build(tmp_path))
    assert documents(toy.build(tmp_path)) == first and not caplog.text
    assert documents(toy.build(tmp_path, creator="The orchard")) == first
    assert "keeps its earlier card" in caplog.text


def test_so_does_a_card_that_an_earlier_version_wrote(tmp_path, caplog):
    card = toy.build(tmp_path).folder / "README.md"
    card.write_text("# Fruit")
    assert not toy.build(tmp_path).is_new
    assert card.read_text() == "# Fruit" and "keeps its earlier card" in caplog.text


@pytest.mark.parametrize(
    "credit", [ATTREE, WINONB, *(corpus.credit for corpus in CORPORA.values())]
)
def test_a_source_has_a_whole_entry_that_agrees_with_its_credit(credit):
    entry = source_bibtex(credit)
    fields = dict(re.findall(r"^  (\w+) = \{(.*)\},$", entry, re.MULTILINE))
    assert entry.count("{") == entry.count("}") and len(fields) == entry.count("\n") - 1
    assert fields["title"] and (fields.get("booktitle") or fields["journal"])
    assert fields["year"] in credit.citation and fields["author"].split(",")[0] in credit.citation


def test_the_citation_file_follows_the_project():
    checkout = Path(__file__).parents[2]
    cited = yaml.safe_load((checkout / "CITATION.cff").read_text())
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    assert (cited["title"], cited["authors"]) == (
        project["name"],
        [{"name": Publication().creator}],
    )
    assert (cited["version"], cited["license"]) == (project["version"], project["license"])


@pytest.mark.slow
def test_datasets_loads_whichever_release_is_latest(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)

    def load():
        return datasets.load_dataset(str(tmp_path / "toy/latest"), cache_dir=tmp_path / "cache")

    toy.build(tmp_path)
    loaded = load()
    assert list(loaded) == ["train", "test"]
    assert list(loaded["train"]) == [toy.row(1), toy.row(2)]
    assert loaded["test"][0]["edits"] == [{"start": 4, "replacement": "they"}]
    toy.build(tmp_path, [toy.row(8)])
    assert list(load()["train"]) == [toy.row(8)]


@pytest.mark.slow
def test_mlcroissant_validates_the_metadata_and_reads_the_rows(tmp_path):
    import mlcroissant

    dataset = mlcroissant.Dataset(toy.build(tmp_path).folder / "croissant.json")
    assert not (dataset.metadata.issues.errors or dataset.metadata.issues.warnings)
    assert dataset.metadata.creators[0].name == Publication().creator
    [record] = dataset.records("toy-test")
    assert record["toy-test/text"].decode() == toy.row(3)["text"]
    assert record["toy-test/edits"] == [
        {"toy-test/edits/start": 4, "toy-test/edits/replacement": b"they"}
    ]
    assert [each["toy-train/right"] for each in dataset.records("toy-train")] == [False, True]
