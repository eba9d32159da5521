import json
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import augment
from augment.audit.files import audit_files
from augment.datasets.gap2.decisions import MISQUOTE
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.edits import Edit, apply_edits
from augment.errors import InputError
from augment.formats.gap import Mention, check_rows, original_row, read_gap
from augment.paths import CONFIGS
from augment.recipe import load_recipe
from augment.release.verify import verify_release

pytestmark = pytest.mark.slow


def test_the_sample_gives_a_sound_release(workshop, sample):
    published = workshop.build()
    train, test = workshop.rows(published, "train"), workshop.rows(published, "test")
    sources = {row.id: row for row in sample}

    assert Counter(r["gender"] for r in train) == {"feminine": 16, "masculine": 16, "neutral": 16}
    assert Counter(r["gender"] for r in test) == {"feminine": 4, "masculine": 4, "neutral": 4}
    assert [r["id"] for r in test] == [f"test-{n}" for n in range(1, 13)]
    assert not {r["url"] for r in train} & {r["url"] for r in test}
    for row in train + test:
        source = sources[row["source_id"]]
        assert apply_edits(source.text, [Edit(**e) for e in row["edits"]]).text == row["text"]
        assert (row["a_coref"], row["b_coref"]) == (source.a_coref, source.b_coref)
        assert row["pronoun"].lower().startswith("the") == (row["gender"] == "neutral")
        assert bool(row["edits"]) == (row["gender"] == "neutral")
    table = read_gap(published.folder / "gap2.tsv")
    check_rows(table)
    assert [(r.id, r.text) for r in table] == [(r["id"], r["text"]) for r in train + test]
    assert [original_row(r).text for r in read_gap(published.folder / "paired.jsonl")] == [
        row.text for row in sample
    ]
    assert not list(verify_release(published.folder))
    files = [*published.folder.glob("*.jsonl"), published.folder / "gap2.tsv"]
    assert audit_files(files).faults == audit_files([published.folder]).faults == []
    groups = published.manifest.statistics["groups"]
    assert sum(groups["neutral"]["label"].values()) == 20
    assert set(groups["feminine"]["pronoun"]) <= {"she", "her", "hers"}


def test_only_what_changed_is_computed_again(workshop, sample, edited):
    first = workshop.build(sample)
    assert workshop.computed["tag"] == workshop.computed["decide"] == 60
    assert 0 < workshop.computed["link"] < 60  # a lone pronoun needs no link
    assert 0 < workshop.computed["weigh"] < 30  # and most rows no judge

    assert not workshop.build(sample).is_new
    reseeded = workshop.build(sample, seed=1)
    assert workshop.computed == {}
    tests = [{r["source_id"] for r in workshop.rows(p, "test")} for p in (first, reseeded)]
    assert tests[0] != tests[1]

    workshop.build([edited(sample[0], "She wrote daily."), *sample[1:]])
    assert workshop.computed == {"tag": 1, "link": 1, "doubts": 1, "decide": 1}
    workshop.build(sample, pronouns="xe")
    assert set(workshop.computed) == {"doubts", "decide"}  # the judge's answers are kept
    assert workshop.computed["decide"] == 60

    shutil.rmtree(workshop.folder / "cache")
    assert workshop.build(sample).manifest.outputs == first.manifest.outputs


@pytest.mark.parametrize(
    ("file", "steps"),
    [
        ("rewrite/case.py", {"decide"}),
        ("models/linker.py", {"link", "decide"}),
        ("models/spacy_tagger.py", {"tag", "decide"}),
        ("models/masked_word_judge.py", {"weigh", "decide"}),
    ],
)
def test_changed_code_leaves_nothing_stale(workshop, sample, monkeypatch, file, steps):
    package = shutil.copytree(
        Path(augment.__file__).parent,
        workshop.folder / "augment",
        ignore=shutil.ignore_patterns("adapters", "__pycache__", "configs"),
    )
    monkeypatch.setattr("augment.versions.ROOT", workshop.folder)
    workshop.build(sample)
    (package / file).write_text((package / file).read_text() + "THRESHOLD = 1\n")
    workshop.build(sample)
    assert set(workshop.computed) == {"doubts", *steps}


def test_a_rebuild_imports_no_model_library(workshop):
    models = workshop.build().manifest.models
    script = f"""
import sys
from pathlib import Path
import augment.cache
from augment.datasets.gap2 import recipe, stages
augment.cache.cache_dir = lambda: Path({str(workshop.folder / "cache")!r})
stages.resolver_version = lambda options: {models["resolver"]!r}
stages.judge_version = lambda options: {models["judge"]!r}
settings = recipe.Gap2Recipe(inputs=[{str(CONFIGS / "demo/passages.tsv")!r}], seed=5)
inputs = stages.read_gap(settings)
chains = stages.propagate_chains(stages.tag_pronouns(inputs, settings), settings)
rewritten = stages.recompute_offsets(inputs, stages.inflect_verbs(chains, settings), settings)
dataset = stages.stratified_split(inputs, rewritten, settings)
stages.audit_and_write(inputs, dataset, settings, Path({str(workshop.folder)!r}))
print(len(dataset.placed), *sorted({{"torch", "spacy", "transformers"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "60\n"


def test_scope_gender_rewrites_everyone_and_asks_no_resolver(workshop, sample):
    published = workshop.build(sample[:12], scope="gender", pronouns="ze")
    assert "link" not in workshop.computed
    paired = {row["source_id"]: row for row in workshop.rows(published, "paired")}
    assert "Petra swears that ze knew nothing" in paired["sample-9"]["text"]
    assert paired["sample-9"]["text"].endswith("made up zir mind.")
    assert "wholly right. That is an estimate" not in (published.folder / "README.md").read_text()


def test_the_card_warns_of_gaps_test_rows_in_the_train_split(workshop, sample, monkeypatch):
    rows = [replace(row, id=f"test-{n}") if n % 2 else row for n, row in enumerate(sample[:12])]
    assert "GAP's test file" not in (workshop.build(rows).folder / "README.md").read_text()
    monkeypatch.setattr("augment.datasets.gap2.passages.Passages.is_gap", True)
    published = workshop.build(rows, seed=1)
    count = sum(row["source_id"].startswith("test-") for row in workshop.rows(published, "train"))
    assert f"holds {count} rows of GAP's test file" in (published.folder / "README.md").read_text()


def test_extra_columns_travel_and_never_replace_ours(workshop, sample):
    clashing = {"gender": "?", "Split": "train"}
    rows = [replace(row, extra={"Book": f"B{row.id}", **clashing}) for row in sample[:12]]
    published = workshop.build(rows)
    for row in workshop.rows(published, "train", "test", "paired"):
        assert (row["Book"], row["input_gender"]) == (f"B{row['source_id']}", "?")
    columns = read_gap(published.folder / "gap2.tsv")[0].extra
    assert list(columns) == ["Book", "input_gender", "input_Split"]


def test_every_row_that_is_left_out_has_a_reason(workshop, sample):
    thing = replace(sample[12], pronoun=Mention("with", sample[12].text.index("with")))
    rows = [*sample[:12], thing, replace(sample[0], id="again"), sample[14]]
    published = workshop.build(rows)
    assert published.manifest.set_aside == {
        "the target is not a form of he or she": 1,
        "repeats an earlier row's text and target": 1,
        "left over by the proportions": 1,
    }
    assert len(workshop.rows(published)) == 12
    assert '"again"' in (published.folder / "provenance/set_aside.tsv").read_text()


@pytest.mark.parametrize(
    ("ending", "barred"),
    [
        ("Lena wrote the novel Mira and Her Kites in May.", True),
        ('Lena sang "Her Long Road" in May.', True),
        ("Lena wrote a novel. Her kites are in it.", False),
    ],
)
def test_a_rewrite_that_misquotes_a_title_is_barred(workshop, sample, edited, ending, barred):
    row = edited(sample[0], ending)
    row = replace(row, pronoun=Mention("Her", row.text.rindex("Her")))
    published = workshop.build([row, *sample[1:12]], selection="random")
    paired = workshop.rows(published, "paired")[0]
    assert paired["text"].endswith(ending.replace("Her", "Their"))
    assert (paired["confidence"] == 0) is barred
    reasons = (published.folder / "provenance/set_aside.tsv").read_text()
    assert (f'"{row.id}"\t"the neutral group"\t"{MISQUOTE}"' in reasons) is barred
    replayed = workshop.build([row, *sample[1:12]], selection="random", replay=published.folder)
    assert replayed.manifest == published.manifest


def test_faults_in_the_source_text_do_not_stop_a_build(workshop, sample, edited, caplog):
    published = workshop.build([edited(row, "They was there .") for row in sample[:12]])
    assert published.manifest.statistics["audit"]["verb_agreement"] == 4
    assert len(workshop.rows(published)) == 12


def test_rows_from_one_page_cannot_be_split_by_page(workshop, sample):
    rows = [replace(row, url="https://example.org/") for row in sample[:12]]
    with pytest.raises(InputError, match="too few pages"):
        workshop.build(rows)
    assert not (workshop.folder / "out/gap2").exists()
    assert len(workshop.rows(workshop.build(rows, split={"by_page": False}), "test")) == 3


def test_one_gender_needs_other_proportions(workshop, sample):
    feminine = sample[:16:2]
    with pytest.raises(InputError, match=r"8 feminine and 0 masculine.*\{masculine: 0\}"):
        workshop.build(feminine)
    rows = workshop.rows(workshop.build(feminine, proportions={"masculine": 0}))
    assert Counter(row["gender"] for row in rows) == {"feminine": 4, "neutral": 4}


def test_replay_needs_neither_models_nor_cache(workshop, sample, edited, monkeypatch):
    first = workshop.build(sample[:12])
    recorded = shutil.move(first.folder, workshop.folder / "recorded")
    shutil.rmtree(workshop.folder / "cache")
    monkeypatch.delattr("augment.models.parses.load_tagger")

    again = workshop.build(sample[:12], replay=recorded)
    assert again.is_new
    assert again.manifest == first.manifest
    with pytest.raises(InputError, match="not one of the inputs"):
        workshop.build([edited(sample[0], "More."), *sample[1:12]], replay=recorded)
    (recorded / "provenance/decisions.jsonl").write_text(json.dumps({}))
    with pytest.raises(InputError, match="checksum"):
        workshop.build(sample[:12], replay=recorded)


def test_the_packaged_recipe_shows_the_defaults():
    recipe = load_recipe(CONFIGS / "gap2.yaml", Gap2Recipe)
    assert recipe.recorded() == Gap2Recipe().recorded()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("selektion: random", "unknown key `selektion`"),
        ("split: {test: 1}", "split.test"),
        ("proportions: {neutral: 0}", "proportions.neutral"),
        ("pronouns: thon", "unknown pronoun set"),
        ("pronouns: she", "cannot be she"),
    ],
)
def test_bad_recipes(tmp_path, text, cause):
    (tmp_path / "recipe.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_recipe(tmp_path / "recipe.yaml", Gap2Recipe)
