"""Nothing is trained or tuned on GAP's test file, nor on the reviewed edition's reading of it."""

import re
from pathlib import Path

import pytest

from augment.datasets.gap2.recipe import Gap2Recipe
from augment.formats.gap import read_gap
from augment.paths import CONFIGS
from augment.recipe import load_recipe
from training.gold import read_gold

CHECKOUT = Path(__file__).parents[2]
LEARNING = ("training", "augment/models", "augment/rewrite")
WAYS_TO_THE_TEST_FILE = re.compile(
    r"gap-test|gap-\*|\breviews\b[/\"']|\breviewing\.|from reviewing|gap2.reviewed|outputs/"
    r"|corpus_files?\(\s*[\"']gap|read_passages|gap2\.stages|gap-corrections|paired\.jsonl"
)
QUOTATION_WORDS = 12


def texts(folders, suffixes):
    paths = (path for folder in folders for path in (CHECKOUT / folder).rglob("*"))
    return {path: path.read_text(errors="replace") for path in paths if path.suffix in suffixes}


def quotations(text):
    words = re.findall(r"[a-z]+", text.lower())
    return set(zip(*(words[n:] for n in range(QUOTATION_WORDS)), strict=False))


def test_no_code_that_learns_or_rewrites_has_a_way_to_it():
    sources = texts(LEARNING, [".py"])
    ways = [(p, way) for p, text in sources.items() for way in WAYS_TO_THE_TEST_FILE.findall(text)]
    # GAP is opened in one place, which the next test shows to refuse the test file.
    assert ways == [(CHECKOUT / "training/gold.py", 'corpus_file("gap')]
    assert WAYS_TO_THE_TEST_FILE.search((CHECKOUT / "reviewing/settle.py").read_text())


def test_training_refuses_gold_edits_for_it(tmp_path):
    (tmp_path / "gold").mkdir()
    (tmp_path / "gold/gap-test.edits.jsonl").touch()
    with pytest.raises(ValueError, match="held out"):
        read_gold(tmp_path, "test")


def test_the_automatic_edition_looks_up_no_answers():
    recipe = load_recipe(CONFIGS / "gap2.yaml", Gap2Recipe)
    assert (recipe.review, recipe.label_errata) == (None, None)


def test_no_rule_test_or_table_quotes_one_of_its_passages(shared):
    def quoted_in(split):
        rows = read_gap(shared / f"corpora/gap/gap-{split}.tsv")
        return set().union(*(quotations(row.text) for row in rows))

    held_out = quoted_in("test") - quoted_in("development") - quoted_in("validation")
    assert len(held_out) > 100_000
    folders = ("augment", "configs", "docs", "reviewing", "tests", "training")
    files = texts(folders, [".py", ".tsv", ".jsonl", ".txt", ".yaml", ".md"])
    assert [path for path, text in files.items() if quotations(text) & held_out] == []
