"""The promises of the splits, checked on the files that are written."""

import json
import re
from collections import Counter
from itertools import combinations

import pytest

from augment.datasets.nli.generate import write_split
from augment.datasets.nli.grades import GRADES
from augment.datasets.nli.quantities import Quantity, Relation, agreed_label
from augment.datasets.nli.recipe import TemplateOptions
from augment.datasets.nli.splits import Split, divide_fillers, plan_splits
from augment.errors import InputError
from augment.formats.dnc import read_pairs
from augment.formats.variance import read_blocks
from tests.formats.test_variance import format_blocks

OPTIONS = TemplateOptions(pairs_per_split=96, formats=("text",))
NAMES = ("dative", "numerical")


def rows_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(scope="module")
def folder(packaged, tmp_path_factory):
    folder = tmp_path_factory.mktemp("splits")
    for phenomenon in packaged.values():
        for split in plan_splits(phenomenon, OPTIONS, seed=0):
            write_split(phenomenon, split, folder, OPTIONS, seed=0)
    return folder / "templates"


def fillers(split):
    """The fillers used, less the fixed preposition and the words that only agree."""
    blocks = (block for path in split.glob("*.txt") for block in read_blocks(path))
    arguments = (each for b in blocks for example in b.examples for each in example.arguments)
    return {filler for slot, filler in arguments if slot != "to" and " " not in slot}


def quantity(text):
    words, number = re.search(r"(more than |less than |)(\d+)", text.lower()).groups()
    return Quantity(Relation(words.strip() or "exactly"), int(number))


def test_every_split_is_balanced_limited_and_free_of_repeats(folder):
    paths = list(folder.glob("*/*.jsonl"))
    assert len(paths) == 57
    for path in paths:
        rows = rows_of(path)
        labels = Counter(row["label"] for row in rows)
        assert len(labels) == (2 if "dative" in path.parent.name else 3)
        assert len(set(labels.values())) == 1
        assert 80 < len({(row["premise"], row["hypothesis"]) for row in rows}) == len(rows) <= 96


@pytest.mark.parametrize("name", NAMES)
def test_grades_and_held_out_templates_share_no_template(folder, name):
    for experiment in ("grades", *(f"templates_{grade}" for grade in GRADES)):
        splits = [rows_of(path) for path in (folder / f"{name}_{experiment}").glob("*.jsonl")]
        assert len(splits) == (3 if experiment == "grades" else 2)
        assert all(len({row["grade"] for row in rows}) == 1 for rows in splits)
        for one, other in combinations(splits, 2):
            for key in ("template", "premise"):
                assert {row[key] for row in one}.isdisjoint(row[key] for row in other)


@pytest.mark.parametrize("name", NAMES)
def test_lex1_and_lex2_share_no_filler_even_across_grades(folder, name):
    def used(role):
        found = (s for s in folder.glob(f"{name}_[lr]*/{role}_*") if s.is_dir())
        return set().union(*map(fillers, found))

    lex1, lex2 = used("train"), used("test")
    assert len(lex1) > len(lex2) > 20
    assert lex1.isdisjoint(lex2)


@pytest.mark.parametrize("grade", GRADES)
def test_lex2b_has_verbs_that_lex1_never_has(folder, packaged, grade):
    swaps = {template.id: template.other_verb for template in packaged["dative"].templates}
    home = folder / f"dative_lexical_{grade}"
    trained = {
        word for row in rows_of(home / "train_lex1.jsonl") for word in row["premise"].split()
    }
    for row in rows_of(home / "test_lex2b.jsonl"):
        [(old, new)] = swaps[row["template"]].items()
        assert new not in trained
        for text in (row["premise"], row["hypothesis"]):
            assert new in text and f" {old} " not in text


def test_numbers_stay_in_their_range_and_have_the_computed_label(folder):
    paths = list(folder.glob("numerical_ranges_*/*.jsonl"))
    assert len({path.stem.partition("_")[2] for path in paths}) == 6
    for path in paths:
        low, high = map(int, path.stem.split("_")[1:])
        for row in rows_of(path):
            premise, hypothesis = quantity(row["premise"]), quantity(row["hypothesis"])
            assert low < premise.number < high and low <= hypothesis.number <= high
            assert agreed_label(premise, hypothesis) == row["label"]


def test_a_filler_on_both_sides_leaves_lex2(phenomenon):
    read = phenomenon("""templates:
      - {id: a, premise: "{x} sold {quantity} pens.", slots: {x: [Ana, Bo, Cy, Di]}}
      - {id: b, premise: "{x} lost {quantity} pens.", slots: {x: [cy, Ed]}}""")
    lexicons = divide_fillers(read)
    assert lexicons.lex2["a"].slots == {"x": ("Di",)}
    assert [(each.id, each.text) for each in lexicons.left_out] == [("a", "Cy")]


AGREEING = """
fillers: {who: [the owl, plural: the cats], size: [old, big]}
templates:
  - id: t
    premise: "{who} {who:sees|see} a {size} tree."
    hypotheses:
      - {text: "A {size} tree is in {who}'s sight.", label: entailment}
      - {text: "Nothing is seen.", label: contradiction}
"""


def write(read, folder, seed=0, **options):
    split = Split("mine", "all", "test", read.templates, range(30, 50))
    return rows_of(folder / write_split(read, split, folder, TemplateOptions(**options), seed).file)


def test_fills_agree_and_all_three_formats_hold_the_same_pairs(phenomenon, tmp_path):
    rows = write(phenomenon(AGREEING), tmp_path)
    triples = [(row["premise"], row["hypothesis"], row["label"]) for row in rows]
    assert len(triples) == 8
    assert triples[0][:2] == ("The owl sees an old tree.", "An old tree is in the owl's sight.")
    assert triples[3][:2] == ("The cats see a big tree.", "A big tree is in the cats' sight.")
    pairs = read_pairs(tmp_path / "templates/mine/test/recast_mine_all_data.json")
    assert [(pair.context, pair.hypothesis, pair.label) for pair in pairs] == triples
    path = tmp_path / "templates/mine/all/t.txt"
    blocks = read_blocks(path)
    assert format_blocks(blocks) == path.read_text()
    examples = [(block, example) for block in blocks for example in block.examples]
    for (block, example), triple in zip(examples, triples, strict=True):
        assert (*example[1:], block.label) == tuple(map(str.lower, triple))
        text = f"{block.premise}|{block.hypothesis}"
        for slot, filler in example.arguments:
            text = text.replace(f"*{slot}*", filler)
        assert text == f"{example.premise}|{example.hypothesis}"


def test_a_huge_product_is_sampled_by_the_seed(phenomenon, tmp_path):
    slots = {f"s{n}": list("abcdefghij") for n in range(40)}
    premise = " ".join(f"{{{slot}}}" for slot in slots) + " sold {quantity} pens."
    read = phenomenon(f"templates: [{json.dumps({'id': 't', 'premise': premise, 'slots': slots})}]")
    first, again, other = (write(read, tmp_path, seed, pairs_per_split=30) for seed in (1, 1, 2))
    assert len(first) == 30
    assert first == again != other
    with pytest.raises(InputError, match="pairs_per_split"):
        write(read, tmp_path, pairs_per_split=2)
