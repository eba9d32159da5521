import json
import shutil

import pytest

from augment.datasets.winonb import stages
from augment.datasets.winonb.comparison import compare
from augment.errors import AugmentError
from augment.formats.winonb import read_winonb
from augment.models.spacy_download import locate_spacy_model
from augment.paths import CONFIGS
from augment.release.verify import verify_release
from flows.build import build_winonb

pytestmark = pytest.mark.slow


@pytest.fixture
def recipe(tmp_path, monkeypatch, prefect_server):
    """A copy of the demo's recipe and schemas, with an empty cache."""
    model = locate_spacy_model("en_core_web_md")
    shutil.copytree(CONFIGS / "demo", tmp_path / "demo")
    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path / "cache"))
    with (tmp_path / "demo/winonb.yaml").open("a") as file:
        file.write(f"models: {{spacy_model: '{model}'}}\n")
    return tmp_path / "demo/winonb.yaml"


def forbid_models(monkeypatch):
    monkeypatch.setattr(
        "augment.models.parses.load_tagger", lambda _: pytest.fail("a model was loaded")
    )


def test_the_demo_gives_a_whole_release(recipe, tmp_path):
    folder = build_winonb(config=recipe, out=tmp_path / "out").folder
    assert not list(verify_release(folder))
    rows = read_winonb(folder / "test.jsonl")
    labels = {row.text: row.label for row in rows}
    assert labels["The CEOs phone Riley because they need the minutes."] == 0
    assert labels["The carpenters measured someone's room because they wanted new shelves."] == 1
    assert {row.source for row in rows} == {"winogender", "winobias", "wsc", "dpr", "custom"}

    assert {(row.cell("kind"), row.cell("answer_position")) for row in rows} >= {
        ("meaning", "first"),
        ("meaning", "second"),
    }
    card = (folder / "README.md").read_text()
    assert "| meaning | first |" in card
    assert "blind reading" not in card  # that was of other templates

    generic, named = (read_winonb(folder / n) for n in ("winonb_someone.tsv", "winonb.tsv"))
    assert len(named) == 15 * len(generic)
    assert {row.id: row.text for row in generic + named} == {row.id: row.text for row in rows}
    assert {verdict for verdict, _ in compare(generic, generic)} == {"same words and label"}

    controls = read_winonb(folder / "controls.jsonl")
    assert len(controls) == 2 * sum(labels.values())
    assert "Ava phones the secretaries because she needs the minutes." in {r.text for r in controls}
    rejected = map(json.loads, (folder / "rejected.jsonl").read_text().splitlines())
    assert ("pro_stereotyped_type1.txt.dev:6", "reflexive") in {
        (line["source_id"], line["reason"]) for line in rejected
    }


def test_rebuilds_and_replays_need_no_model(recipe, tmp_path, monkeypatch):
    first = build_winonb(config=recipe, out=tmp_path / "out")
    forbid_models(monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(stages, "Parse", lambda *_: pytest.fail("templates were derived again"))
        assert not build_winonb(config=recipe, out=tmp_path / "out").is_new

    recipe.write_text(recipe.read_text() + "names: {neutral: [Zoë]}\npronouns: [they, ze]\n")
    renamed = build_winonb(config=recipe, out=tmp_path / "out")
    assert "Zoë phones the secretaries because ze needs" in (
        renamed.folder / "winonb.tsv"
    ).read_text(encoding="utf-8")

    shutil.rmtree(tmp_path / "cache")
    replayed = build_winonb(from_manifest=first.folder / "manifest.json", out=tmp_path / "again")
    assert replayed.manifest.outputs == first.manifest.outputs


def test_a_changed_schema_is_the_only_one_parsed(recipe, tmp_path):
    build_winonb(config=recipe, out=tmp_path / "out")
    before = set(tmp_path.glob("cache/annotations/parses/*/*/*"))
    pairs = tmp_path / "demo/schemas/pairs.txt"
    pairs.write_text(pairs.read_text().replace("a drill", "a needle"))
    folder = build_winonb(config=recipe, out=tmp_path / "out").folder
    assert "holding a needle" in (folder / "winonb.tsv").read_text()
    assert len(set(tmp_path.glob("cache/annotations/parses/*/*/*")) - before) == 1


def test_bad_input_leaves_the_last_release(recipe, tmp_path):
    first = build_winonb(config=recipe, out=tmp_path / "out")
    table = tmp_path / "demo/schemas/templates.tsv"
    table.write_text(table.read_text() + "0\tthe judges\t{group} like {person}.\n")
    with pytest.raises(AugmentError, match=r"templates.tsv, line 4: unknown slot \{person\}"):
        build_winonb(config=recipe, out=tmp_path / "out")
    assert (tmp_path / "out/winonb/latest").resolve() == first.folder.resolve()
