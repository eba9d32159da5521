import pytest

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
    assert not dataset.metadata.issues.errors
    [record] = dataset.records("toy-test")
    assert record["toy-test/text"].decode() == toy.row(3)["text"]
    assert record["toy-test/edits"] == [
        {"toy-test/edits/start": 4, "toy-test/edits/replacement": b"they"}
    ]
    assert [each["toy-train/right"] for each in dataset.records("toy-train")] == [False, True]
