"""Passages, and the rows that are made of them."""

import pytest

from experiment.data import augmented_passages, find_documents
from experiment.passages import candidates_in, is_plural, pronouns_in, read_passages
from experiment.questions import held_out_rows, natural_rows
from experiment.recipe import Augmentation, ExperimentRecipe
from tests.experiment.support import stories, write_corpus


@pytest.fixture
def passages(tmp_path):
    return lambda *documents: read_passages([write_corpus(tmp_path / "own.conll", documents)])


@pytest.fixture
def recipe(tmp_path):
    unread = {"path": tmp_path}
    return ExperimentRecipe(gap2=unread, winonb=unread, out=tmp_path, models={"grammar": "rules"})


def asked(rows):
    return [(r.pronoun.text, r.a.text, r.a_coref, r.b.text, r.b_coref) for r in rows]


def test_a_passage_runs_from_an_antecedent_to_its_last_pronoun(passages):
    sentences = [
        "It rained .",
        "[1 Ana] met [2 the cooks] .",
        "[3 I] saw [1 her] .",
        "Night fell .",
    ]
    (passage,) = passages(sentences)
    assert passage.text == "Ana met the cooks. I saw her."
    assert [span.of(passage.text) for span in pronouns_in(passage)] == ["her"]
    assert [span.of(passage.text) for span in candidates_in(passage)] == ["Ana", "the cooks"]


def test_a_pronoun_out_of_reach_gives_no_passage(passages):
    assert passages(["[1 Ana] slept .", *["It rained all night ."] * 20, "[1 She] woke ."]) == []


@pytest.mark.parametrize("mention", ["the cooks", "Ana and Bo", "two men", "women of the town"])
def test_plural(mention):
    assert is_plural(mention)


@pytest.mark.parametrize("mention", ["Charles", "the actress", "one of the cooks", "Ana's boss"])
def test_singular(mention):
    assert not is_plural(mention)


def test_held_out_rows_pair_the_versions(passages):
    def version(pronoun):
        return passages(
            [f"[1 Bo] and [2 Ana] paid [3 the cooks] for [2 {pronoun}] lunch ."],
            ["[1 The pilots] told [2 Cy] of [1 their] day and [2 his] own ."],
        )

    rows = held_out_rows(version("her"), version("their"), version("xyr"))
    assert {measure: asked(own) for measure, own in rows.items()} == {
        "heldout_he_she": [("her", "Ana", True, "the cooks", False)],
        "heldout_they": [("their", "Ana", True, "the cooks", False)],
        "heldout_they_beside_plural": [("their", "Ana", True, "the cooks", False)],
        "heldout_xe": [("xyr", "Ana", True, "the cooks", False)],
        "heldout_plural": [("their", "The pilots", True, "Cy", False)],
    }
    assert not any(row.offset_fault() for own in rows.values() for row in own)


def test_natural_rows_leave_out_plural_they_and_he_and_she(passages):
    sentence = "[1 The pilots] told [2 Cy] and [3 Jo] of [1 their] , [2 hir] and [3 her] day ."
    rows = natural_rows(passages([sentence], ["[1 Bo] thanked [2 Kit] for [2 their] help ."]))
    assert asked(rows["gicoref_neopronouns"]) == [("hir", "Cy", True, "Jo", False)]
    assert asked(rows["gicoref_they"]) == [("their", "Bo", False, "Kit", True)]
    assert len(rows["gicoref"]) == 2


def test_a_repeated_article_counts_once_and_a_list_is_no_person(passages):
    article = ["[1 Bo] thanked [2 Kit] for [2 their] help ."]
    listing = ["[1 Ana , Bo and Cy] thanked [2 Kit] with [1 their] song ."]
    assert len(natural_rows(passages(article, article, listing))["gicoref"]) == 1


def test_a_rival_with_pronouns_goes_before_a_nearer_one(passages):
    found = passages(["[1 Bo] lost [1 his] way to [2 Kit] in [3 Padua] , so [2 they] left ."])
    assert asked(natural_rows(found)["gicoref"]) == [("they", "Bo", False, "Kit", True)]


def test_every_arm_has_the_same_passages_and_links(recipe, tmp_path):
    files = [write_corpus(tmp_path / "own.conll", stories(30, 0))]
    arms = [augmented_passages(files, Augmentation(fraction=f), 0, recipe) for f in (0, 0.5, 1)]
    none, half, whole = (sum("their" in each.text for each in arm) for arm in arms)
    assert 10 == none < half < whole == 30
    links = [[list(each.entities.values()) for each in arm] for arm in arms]
    assert links[0] == links[1] == links[2]


def test_other_ways_to_augment(recipe, tmp_path):
    documents = [["[1 Ana] lost [1 her] map ."], ["[1 Bo] told [2 the cooks] [1 his] name ."]]
    files = [write_corpus(tmp_path / "own.conll", documents)]

    def pronouns(**options):
        found = augmented_passages(files, Augmentation(**options), 0, recipe)
        return [span.of(each.text) for each in found for span in pronouns_in(each)]

    assert pronouns(fraction=0, fraction_beside_plural=1) == ["her", "their"]
    assert pronouns(fraction=1, keep_original=True) == ["her", "their", "his", "their"]
    assert pronouns(fraction=1, copies=2, to="xe") == ["xyr"] * 4


def test_training_has_only_litbank_and_gum_and_nothing_held_out(recipe, mirror):
    documents = find_documents(recipe)
    assert {path.parent.name for path in documents.training} == {"litbank", "gum"}
    assert len({*documents.training, *documents.held_out}) == 143
    assert set(documents.training).isdisjoint(documents.held_out)
    assert [path.parent.name for path in documents.natural] == ["gicoref"]
