import json
import os
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr
from scipy.stats import mannwhitneyu

from augment.audit.files import audit_files
from augment.errors import InputError
from augment.formats.manifest import read_manifest
from augment.paths import CONFIGS
from flows.pipeline import choose_recipe
from reviewing import settle

pytestmark = pytest.mark.slow
# Papers cite this. Only a change to the readings, or to what a release holds, may move it.
VERSION = "3a9855dda287"
WITH_NO_MODEL_LIBRARY = """
import sys
sys.modules.update(dict.fromkeys(["spacy", "torch", "transformers", "lemminflect", "rattler"]))
from flows.cli import main
main()
"""


@pytest.fixture(scope="module")
def release(shared, prefect_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviewed")
    places = {"AUGMENT_MIRROR": str(shared / "corpora"), "AUGMENT_CACHE": str(folder / "cache")}
    command = [sys.executable, "-c", WITH_NO_MODEL_LIBRARY, "build", "gap2-reviewed"]
    subprocess.run(command, cwd=folder, env=os.environ | places, check=True)
    assert not [path for path in (folder / "cache").rglob("*") if path.is_file()]
    return folder / "outputs/reviewed/gap2/latest"


def rows(release, *names):
    lines = (line for n in names for line in (release / f"{n}.jsonl").read_bytes().splitlines())
    return list(map(json.loads, lines))


def test_the_version_is_fixed_and_owes_nothing_to_a_model(release):
    manifest = read_manifest(release)
    assert (manifest.version, manifest.models) == (VERSION, {})
    review = manifest.statistics["review"]
    assert review["settled"] + review["unsettled"] == 4454


def test_it_passes_the_outside_check_and_the_audit(release, shared, monkeypatch):
    limits = ["--all", "0.99", "--shipped", "0.995", "--relabelled", "200"]
    subprocess.run([sys.executable, shared / "checks/gap2.py", release, *limits], check=True)
    monkeypatch.setenv("AUGMENT_MIRROR", str(shared / "corpora"))
    audit = audit_files([release])
    assert audit.traced and not audit.faults


def test_the_committed_review_is_what_the_readings_settle(release, shared, tmp_path, monkeypatch):
    monkeypatch.setenv("AUGMENT_MIRROR", str(shared / "corpora"))
    settle.main(release, out=tmp_path)
    for name in "gap.tsv", "gap-labels.tsv":
        assert (tmp_path / name).read_bytes() == (CONFIGS / "reviews" / name).read_bytes()


def test_the_card_says_who_labelled_it(release):
    card = (release / "README.md").read_text()
    assert "The review is model-labelled" in card
    assert "https://github.com/sattree/gap" in card


def held_out_auc(texts, chosen, folds=5):
    """Of ridge regression on the tf-idf of words and pairs of words."""
    words = (re.findall(r"\w+", text.lower()) for text in texts)
    bags = [Counter([*each, *pairwise(each)]) for each in words]
    spread = Counter(term for bag in bags for term in bag)
    columns = {term: n for n, term in enumerate(t for t in spread if spread[t] > 2)}
    cells = [
        (number, columns[term], count * np.log(len(bags) / spread[term]))
        for number, bag in enumerate(bags)
        for term, count in bag.items()
        if term in columns
    ]
    row, column, value = map(np.array, zip(*cells, strict=True))
    features = csr_array((value / np.sqrt(np.bincount(row, value**2))[row], (row, column)))
    fold, scores = np.arange(len(texts)) % folds, np.zeros(len(texts))
    for held in (fold == number for number in range(folds)):
        weights = lsqr(features[~held], chosen[~held] - chosen.mean(), damp=1)[0]
        scores[held] = features[held] @ weights
    return mannwhitneyu(scores[chosen], scores[~chosen]).statistic / chosen.sum() / (~chosen).sum()


def test_the_original_text_does_not_give_the_neutral_third_away(release):
    neutral = {r["source_id"] for r in rows(release, "train", "test") if r["gender"] == "neutral"}
    paired = rows(release, "paired")
    texts = [row["original"] for row in paired]
    assert held_out_auc(texts, np.array([row["source_id"] in neutral for row in paired])) < 0.55
    # The classifier does find a group that was chosen for being easy.
    assert held_out_auc(texts, np.array([len(row["edits"]) == 1 for row in paired])) > 0.6


def test_a_recipe_without_a_review_is_not_taken_for_this_edition(tmp_path):
    (recipe := tmp_path / "own.yaml").write_text("publication: {creator: The Example Lab}")
    with pytest.raises(InputError, match="automatic edition"):
        choose_recipe("gap2-reviewed", recipe)
    assert choose_recipe("gap2", recipe).review is None
