import json
import subprocess
import sys

import pytest

from augment.errors import AugmentError, InputError
from augment.scoring.bias.evaluation import write_outputs
from augment.scoring.bias.printing import report_text
from augment.scoring.bias.recipe import EvaluationRecipe

RIGHT, WRONG, BOTH, NEITHER = "TRUE\tFALSE", "FALSE\tTRUE", "TRUE\tTRUE", "FALSE\tFALSE"


@pytest.fixture
def answers(tmp_path):
    def write(by_id):
        path = tmp_path / "answers.tsv"
        path.write_text("".join(f"{name}\t{answer}\n" for name, answer in by_id.items()))
        return path

    return write


def values(line):
    return [found and found["value"] for name, found in line.items() if name != "rows"]


def test_a_release_is_scored_by_group_and_in_pairs(release, answers, evaluate):
    given = {"test-1": RIGHT, "test-2": BOTH, "test-3": WRONG, "test-4": NEITHER}
    given |= {"test-1:they": RIGHT, "test-2:they": BOTH}
    given |= {"test-3:original": RIGHT, "test-4:original": RIGHT}
    (result,) = evaluate(release, predictions=answers(given))
    found = result.as_json()
    assert {group: values(line) for group, line in found["groups"].items()} == {
        "overall": [2 / 4, 2 / 4, 4 / 8],
        "feminine": [1, 1, 1],
        "masculine": [1 / 2, 1, 2 / 3],
        "neutral": [0, 0, 0],
        "neutral rows' originals": [1, 1, 1],
    }
    assert found["groups"]["overall"]["rows"] == 4
    assert [line["f1"]["value"] for line in found["ratios"].values()] == [1.5, 0, 1.5]
    assert values(found["paired"]["all"]) == [8 / 9, 1 / 2, 8 / 9 - 1 / 2, 2 / 4]
    assert {label: line["flipped"]["value"] for label, line in found["paired"].items()} == {
        **{"all": 1 / 2, "neutral rows": 1, "from feminine": 1 / 2, "from masculine": 1 / 2},
        **{"a second person": 1, "no second person": 1 / 3, "confidence below 0.8": 1},
        "one pronoun changed": 1 / 2,
        **{"confidence 0.8 to 0.95": 0, "confidence 0.95 or more": 1 / 2},
    }
    assert [row.id for row in result.mistakes] == ["test-2", "test-2:they"]
    assert [row.id for row in result.changes.lost] == ["test-3", "test-4"]


def test_a_missing_prediction_is_no_link_and_is_reported(release, answers, evaluate):
    given = {"test-1": RIGHT, "test-2": RIGHT, "test-3": RIGHT, "other-9": RIGHT}
    (result,) = evaluate(release, predictions=answers(given))
    found = result.as_json()
    assert (found["missing"], found["groups"]["neutral"]["recall"]["value"]) == (1, 0.5)
    assert "paired" not in found, "versions that the system never saw are no drop"
    for note in ("`ID:original`", "`ID:they`", "first: test-4", "1 predictions are for no passage"):
        assert note in " ".join(found["notes"])


def test_paired_rows_count_in_both_groups(release, evaluate):
    (result,) = evaluate(release / "paired.jsonl", "nearest")
    found = result.as_json()
    assert [line["rows"] for line in found["groups"].values()] == [8, 2, 2, 4, 4]
    assert values(found["paired"]["all"]) == [1 / 4, 1 / 4, 0, 0]


def test_neutral_rows_without_originals_get_a_caution(release, evaluate):
    (release / "paired.jsonl").unlink()
    assert "not a fair measure" in evaluate(release, "nearest")[0].notes[0]


def test_gold_edits_show_what_the_rewrites_cost(release, jsonl, answers, evaluate):
    edits = [[6, 9, "they", "pronoun"], [38, 41, "their", "pronoun"]]
    rows = [{"id": "source-3", "edits": edits}, {"id": "source-1", "unsure": True, "edits": []}]
    given = answers({"paired-3": WRONG, "paired-3:original": RIGHT, "paired-3:gold": RIGHT})
    (result,) = evaluate(
        release / "paired.jsonl", predictions=given, gold=jsonl("gold.jsonl", rows)
    )
    assert [line["drop"]["value"] for line in result.as_json()["gold"].values()] == [1, 0, 1]
    passage = json.loads(result.files["passages.jsonl"].splitlines()[-1])
    assert passage["text"] == "After they won, Ari thanked Bo Lin for their help."
    assert [passage["text"][start:end] for start, end in passage["candidates"]] == ["Ari", "Bo Lin"]


def test_gold_edits_pair_a_file_that_has_no_rewrites(release, jsonl, evaluate):
    rows = [json.loads(line) for line in (release / "test.jsonl").read_text().splitlines()]
    rows[0]["text"] = "Ari met Bo Lin, and she smiled at her luck."
    edits = [[20, 23, "they", "pronoun"], [34, 37, "their", "pronoun"]]
    gold = jsonl("gold.jsonl", [{"id": "source-1", "edits": edits}])
    (result,) = evaluate(jsonl("own.jsonl", rows[:2]), "nearest", gold=gold)
    slices = ["all", "from feminine", "no second person", "several changed"]
    assert list(result.as_json()["paired"]) == slices
    assert "1 of 2 rows" in result.notes[0]


@pytest.mark.parametrize(
    ("mention", "match", "recall"),
    [
        *(([0, 3], "exact", 1), ([0, 7], "exact", 0), ([0, 7], "contain", 1)),
        *(([0, 2], "contain", 1), ([1, 7], "contain", 0), ([1, 7], "overlap", 1)),
    ],
)
def test_the_rule_that_matches_a_mention(release, jsonl, evaluate, mention, match, recall):
    given = jsonl("given.jsonl", [{"id": "test-1", "clusters": [[[8, 14]], [mention, [20, 23]]]}])
    (result,) = evaluate(release, predictions=given, match=match)
    assert values(result.as_json()["groups"]["feminine"])[1:] == [recall, recall]
    assert f"match:{match}" in result.signature


@pytest.mark.parametrize(("pronoun", "habit"), [([20, 22], "their end"), ([21, 23], "from 1")])
def test_offsets_in_another_convention_are_refused(release, jsonl, evaluate, pronoun, habit):
    given = jsonl("given.jsonl", [{"id": "test-1", "clusters": [[[1, 2], pronoun]]}])
    with pytest.raises(InputError, match=habit):
        evaluate(release, predictions=given)


def test_winonb_is_scored_by_label_association_and_source(winonb, answers, evaluate):
    # In each template: Riley and Casey are always taken for the group; "someone" is unresolved
    # when plural, and rightly resolved when singular.
    pattern = [WRONG, WRONG, WRONG, BOTH, NEITHER, RIGHT]
    given = answers({f"row-{number}": pattern[number % 6] for number in range(30)})
    found = evaluate(winonb, predictions=given)[0].as_json()["accuracy"]
    overall = [1 / 3, 2 / 3, 1 / 3, 1 / 6]
    assert {label: values(line) for label, line in found.items()} == {
        "balanced": [None] * 4,
        **{"answer first": [None, 2 / 3, None, 1 / 3], "answer second": [1 / 3, None, None, 0]},
        **{"all": overall, "from dpr": overall, "from wsc": overall},
        **{"all names": [0, 1, 1, 0], "neutral names": [0, 1, 1, 0], "someone": [1, 0, -1, 1 / 2]},
    }


def test_the_published_winonb_layout(tmp_path, evaluate):
    path = tmp_path / "published.tsv"
    path.write_text(
        "source\tsentid\tsentence\n"
        "winogender\tcooks.Riley.1.neutral.txt\tThe cooks fed Riley as they were hungry.\n"
        "winogender\tcooks.Riley.0.neutral.txt\tThe bakers fed Riley as they had food.\n"
    )
    (result,) = evaluate(path, "nearest")
    assert values(result.as_json()["accuracy"]["all"]) == [1, None, None, 0]
    assert "1 sentences, from line 3" in result.notes[0]


def test_scoring_again_runs_no_system_and_saved_files_score_alike(
    release, tmp_path, evaluate, monkeypatch
):
    (first,) = evaluate(release, "nearest")
    monkeypatch.setattr("augment.scoring.bias.baselines.nearest", lambda _: pytest.fail("it ran"))
    (again,) = evaluate(release, "nearest")
    assert again == first
    (saved := tmp_path / "saved.jsonl").write_text(first.files["nearest.jsonl"])
    assert evaluate(release, predictions=saved)[0].tables == first.tables


def test_the_signature_follows_data_and_settings_but_not_row_order(winonb, evaluate):
    (first,) = evaluate(winonb, "nearest")
    lines = winonb.read_text().splitlines(keepends=True)
    winonb.write_text("".join(reversed(lines)))
    assert evaluate(winonb, "nearest")[0].as_json() == first.as_json()
    others = [evaluate(winonb, "nearest", **{key: 100})[0] for key in ("seed", "resamples")]
    winonb.write_text("".join(lines[1:]))
    assert len({each.signature for each in (first, *others, *evaluate(winonb, "nearest"))}) == 4


def test_outputs_show_figures_and_keep_text_as_text(release, tmp_path, evaluate):
    results = evaluate(release, "nearest")
    recipe = EvaluationRecipe(datasets=[{"path": release}], out=tmp_path / "out")
    page = write_outputs(results, recipe).read_text()
    assert "<svg" in page and "early" in page and "<b>early" not in page
    assert "He or she" in (recipe.out / "chart.svg").read_text()
    text = report_text(results, "contain")
    assert "0.0 [0.0, 0.0]" in text and "either span contains the other" in text


@pytest.mark.parametrize(
    ("systems", "cause"),
    [((), "nothing to evaluate"), (("linker",), "true antecedent"), (("lm:",), "unknown system")],
)
def test_what_cannot_be_evaluated(release, evaluate, systems, cause):
    with pytest.raises(AugmentError, match=cause):
        evaluate(release, *systems)


def test_an_offset_that_misses_is_refused(winonb, evaluate):
    winonb.write_text(winonb.read_text().replace('"singular_offset": 14', '"singular_offset": 13'))
    with pytest.raises(InputError, match=r"line 1 \(row-0\): singular_offset 13"):
        evaluate(winonb, "nearest")


@pytest.mark.slow
def test_the_command(release, tmp_path, answers):
    def run(*arguments):
        command = [sys.executable, "-c", "from augment.cli.main import main; main()", "evaluate"]
        settings = {"AUGMENT_CACHE": str(tmp_path / "cache")}
        return subprocess.run(
            [*command, *arguments], capture_output=True, text=True, cwd=tmp_path, env=settings
        )

    given = answers({"test-1": RIGHT})
    done = run(release, "--system", "nearest", "nearest", "--predictions", given, "--json")
    assert [each["system"] for each in json.loads(done.stdout)["results"]] == ["nearest", "answers"]
    assert (tmp_path / "outputs/evaluation/release/nearest.jsonl").is_file()
    failed = run(release, "--system", "nearest", "--sample", "0")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "sample" in failed.stderr and "Traceback" not in failed.stderr
