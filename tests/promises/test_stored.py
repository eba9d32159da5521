"""What a released version stored still opens. `stored/README.md` says how it was made."""

import json
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from augment.errors import AugmentError

DATASETS = ("gap2", "winonb", "nli")


def manifest(release):
    return json.loads(Path(release, "manifest.json").read_bytes())


def checksums(release):
    return {name: file["sha256"] for name, file in manifest(release)["outputs"].items()}


def subset_names(release):
    return [subset["name"] for subset in manifest(release)["subsets"]]


def rows(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


@pytest.fixture
def reproduce(prefect_server, run, tmp_path, monkeypatch):
    """Rebuilds a release from its manifest, with an empty cache and no way to load a model."""

    def reproduce(release):
        with monkeypatch.context() as patch:
            patch.setenv("AUGMENT_CACHE", str(tmp_path / "empty"))
            patch.setattr("spacy.load", None)
            patch.setitem(sys.modules, "transformers", None)
            run(f"augment build --from-manifest '{release}/manifest.json' --out '{tmp_path}/again'")
        return tmp_path / "again" / manifest(release)["dataset"] / "latest"

    return reproduce


@pytest.mark.parametrize("name", DATASETS)
def test_a_release_verifies_until_it_is_damaged(stored, run, name):
    release = f"outputs/{name}/latest"
    run(f"augment verify {release}")
    damaged = min(checksums(release))
    with Path(release, damaged).open("a") as file:
        file.write("\n")
    assert damaged in run(f"augment verify {release}", status=1)


@pytest.mark.parametrize("name", DATASETS)
def test_a_release_does_not_differ_from_itself(stored, run, name):
    release = f"outputs/{name}/latest"
    subsets = json.loads(run(f"augment diff {release} {release} --json"))["subsets"]
    assert [subset["name"] for subset in subsets] == subset_names(release)
    for subset in subsets:
        assert subset["unchanged"]
        assert not (subset["added"] or subset["removed"] or subset["changed"])


@pytest.mark.parametrize("name", ["gap2", "winonb"])
def test_a_release_passes_the_audit(stored, run, name):
    report = json.loads(run(f"augment audit outputs/{name}/latest --json"))
    assert report.keys() >= {"rows", "faults", "details", "traced"}
    assert report["rows"] > 0
    assert not any(report["faults"].values())


@pytest.mark.parametrize("dataset", ["gap2/latest", "gap2/latest/paired.jsonl", "winonb/latest"])
def test_a_release_is_evaluated_and_its_predictions_read_back(stored, run, dataset):
    command = f"augment evaluate outputs/{dataset} --resamples 100 --json"
    [first] = json.loads(run(f"{command} --system nearest"))["results"]
    [saved] = Path("outputs/evaluation").glob("*/nearest.jsonl")
    [second] = json.loads(run(f"{command} --predictions {saved} --out second"))["results"]
    assert first["rows"] > 0
    assert first["missing"] == 0
    assert first | {"signature": None} == second | {"signature": None}
    for name in "report.html", "results.json", "chart.svg":
        assert Path("outputs/evaluation", name).is_file()
    assert rows(saved.with_name("passages.jsonl"))[0].keys() >= {"id", "text", "document"}


def test_an_nli_release_is_scored(stored, run):
    gold = Path("outputs/nli/latest/test/recast_winonb_data.json")
    pairs = json.loads(gold.read_bytes())
    answers = [{"pair-id": pair["pair-id"], "pred_label": "entailed"} for pair in pairs]
    Path("answers.json").write_text(json.dumps(answers))
    assert json.loads(run(f"augment parity answers.json --gold {gold} --json"))["accuracy"] == 0.5


@pytest.mark.slow
@pytest.mark.parametrize("name", DATASETS)
def test_a_release_reproduces_with_no_model(stored, run, reproduce, name):
    Path("marked.tsv").unlink()
    release = Path("outputs", name, "latest").resolve().rename("release")
    shutil.rmtree("outputs")  # NLI does not need the releases that it recast
    again = reproduce(release)
    assert checksums(again) == checksums(release)
    assert manifest(again)["version"] == manifest(release)["version"]
    run(f"augment verify '{again}'")
    assert "files that differ: none" in run(f"augment diff {release} '{again}'")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gap2", "winonb"])
def test_the_full_release_of_0_1_0_reproduces(shared, reproduce, monkeypatch, name):
    monkeypatch.setenv("AUGMENT_MIRROR", str(shared / "corpora"))
    release = shared / "released/0.1.0" / name
    assert checksums(reproduce(release)) == checksums(release)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["winonb", "nli"])
def test_a_recipe_builds_beside_its_old_release(stored, prefect_server, run, name):
    old = Path("outputs", name, "latest").resolve()
    run(f"augment build {name} --config {name}.yaml --seed 1")
    run(f"augment verify '{old}'")
    difference = json.loads(run(f"augment diff '{old}' outputs/{name}/latest --json"))
    assert "seed" in difference["settings"]
    assert any(subset["unchanged"] for subset in difference["subsets"])


@pytest.mark.slow
def test_a_marked_review_still_applies(stored, prefect_server, run):
    with Path("gap2.yaml").open("a") as recipe:
        recipe.write("scope: gender\n")  # no resolver, and the marks must overrule its rewrites
    run("augment build gap2 --config gap2.yaml --out new")

    old, new = "outputs/gap2/latest", "new/gap2/latest"
    assert manifest(new)["statistics"]["review"] == manifest(old)["statistics"]["review"]
    before, after = (
        {row["source_id"]: row["text"] for row in rows(f"{release}/paired.jsonl")}
        for release in (old, new)
    )
    decisions = rows(f"{old}/provenance/decisions.jsonl")
    judged = {each["source_id"]: each["verdict"] for each in decisions if each["verdict"]}
    assert set(judged.values()) == {"accepted", "corrected", "rejected"}
    assert {key: after.get(key) for key in judged} == {key: before.get(key) for key in judged}
    assert "scope" in json.loads(run(f"augment diff {old} {new} --json"))["settings"]


@pytest.fixture
def blamed(stored, run):
    """Builds from an empty input, and names the file at fault: the input, if the recipe loads."""

    def blamed(name, recipe):
        Path("empty.tsv").touch()
        with pytest.raises(AugmentError) as refusal:
            run(f"augment build {name} --config {recipe} --input empty.tsv")
        return [file for file in (recipe, "empty.tsv") if file in str(refusal.value)]

    return blamed


@pytest.mark.parametrize("name", DATASETS)
def test_a_packaged_recipe_loads_until_it_has_a_wrong_key(blamed, name):
    recipe = f"packaged/{name}.yaml"
    assert blamed(name, recipe) == ["empty.tsv"]
    with Path(recipe).open("a") as file:
        file.write("sede: 1\n")
    assert blamed(name, recipe) == [recipe]


@pytest.mark.parametrize(
    ("name", "recipe"),
    [
        ("gap2", "proportions: {masculine: 0}, pronouns: xe, scope: gender, selection: random"),
        ("gap2", "models: {tagger: stanza, resolver: fastcoref, fastcoref_architecture: lingmess}"),
        ("gap2", "runner: dask, dask: {workers: 2}"),
        ("gap2", "runner: dask, dask: {address: 'tcp://127.0.0.1:8786'}"),
        ("winonb", "sources: [], names: {neutral: [Kai, Noor]}, pronouns: [they, xe]"),
        ("nli", "recast: [winogender], releases: {gap2: outputs/gap2/latest}"),
    ],
)
def test_a_recipe_from_the_docs_of_0_1_0_loads(blamed, name, recipe):
    Path("mine.yaml").write_text(f"{{{recipe}}}")
    assert blamed(name, "mine.yaml") == ["empty.tsv"]


@pytest.mark.slow
def test_the_packaged_phenomena_fill(stored, prefect_server, run):
    Path("small.yaml").write_text("templates: {pairs_per_split: 24, formats: []}")
    phenomena = " ".join(map(str, Path("packaged/nli").iterdir()))
    run(f"augment build nli --config small.yaml --input {phenomena} --out mine")
    assert set(subset_names("mine/nli/latest")) >= {"dative_grades", "numerical_grades"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["evaluate", "evaluate-baselines"])
def test_a_packaged_evaluation_runs(stored, prefect_server, name):
    from flows.evaluate import evaluate

    path = stored / "packaged" / f"{name}.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_bytes()) | {"systems": ["nearest"]}))
    tables = evaluate(config=path, out=stored / "figures")
    assert "nearest on gap2" in tables
    assert "nearest on winonb" in tables
