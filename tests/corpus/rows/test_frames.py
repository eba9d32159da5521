import os
import subprocess
import sys
from pathlib import Path

import datasets
import numpy as np
import pandas as pd
import pytest
import spacy

from augment import AugmentError, ModelOptions, Rewriter, RowRewriter, Span

pytestmark = pytest.mark.slow
RULES = ModelOptions(grammar="rules")
TEXTS = [f"She is in room {n}." for n in range(40)]


def test_a_frame_keeps_its_index_and_types_and_is_not_changed_itself():
    spans = [np.array([{"start": 6, "end": 10}]), None, [], np.nan]
    frame = pd.DataFrame(
        {"text": ["He is here.", None, "No.", pd.NA], "s": spans, "n": pd.array([1, None, 3, 4])},
        index=[5, 5, 2, 1],
    )
    before = frame.copy()
    new = RowRewriter("text", spans="s", outcome_column="why", models=RULES)(frame)
    assert new.text.iloc[0] == "They are here." and new.s.iloc[0][0] == {"start": 9, "end": 13}
    assert list(new.pop("why")) == ["changed", "no_text", "no_pronoun", "no_text"]
    assert new.attrs["augment"].startswith("Rows changed: 1 of 4")
    pd.testing.assert_frame_equal(new.iloc[1:], frame.iloc[1:])
    assert frame.text.equals(before.text) and frame.s.iloc[0][0]["start"] == 6


def test_a_frame_with_its_originals_has_unique_ids():
    frame = pd.DataFrame({"id": [0, 1], "text": pd.Categorical(["He ran.", "No."])})
    new = RowRewriter("text", keep_original=True, models=RULES)(frame)
    assert new.to_dict("list") == {"id": [0, 2, 1], "text": ["He ran.", "They ran.", "No."]}
    assert new.index.is_unique and new.text.dtype == "category"


def test_the_same_rows_are_chosen_whatever_runs_them(run, tmp_path):
    frame = pd.DataFrame({"id": range(40), "text": TEXTS})
    options = {"fraction": 0.5, "seed": 3, "to": "they,xe"}
    rewriter = RowRewriter("text", models=RULES, **options)
    expected = list(rewriter(frame).text)
    assert 10 < len(set(expected) - set(TEXTS)) < 30
    assert list(rewriter(frame[::-1]).text) == expected[::-1]
    dataset = datasets.Dataset.from_pandas(frame)
    assert list(dataset.map(rewriter, batched=True, batch_size=7)["text"]) == expected
    writers = {
        "csv": lambda path: frame.to_csv(path, index=False),
        "json": lambda path: frame.to_json(path, orient="records", lines=True),
        "parquet": dataset.to_parquet,
    }
    for kind, write in writers.items():
        target, _ = run(f"a.{kind}", write, "text", **options)
        read = getattr(datasets.Dataset, f"from_{kind}")
        assert list(read(str(target), cache_dir=str(tmp_path))["text"]) == expected


def test_map_keeps_features_and_can_add_rows():
    tags = datasets.List(datasets.ClassLabel(names=["O", "B-LOC"]))
    row = {"id": 0, "tokens": ["He", "likes", "Lima"], "ner_tags": [0, 0, 1]}
    dataset = datasets.Dataset.from_list([row]).cast_column("ner_tags", tags)
    new = dataset.map(RowRewriter(keep_original=True, models=RULES), batched=True)
    assert new.to_list() == [row, row | {"id": -1, "tokens": ["They", "like", "Lima"]}]
    assert new.features == dataset.features


FORK = """
import datasets, torch, augment
from datasets.fingerprint import Hasher

rewriter = augment.RowRewriter("text", models=augment.ModelOptions(linker="fast", device="cpu"))
before = Hasher.hash(rewriter)
torch.set_num_threads(2)
torch.ones(2000, 2000).sum()  # starts the threads that a fork loses
rewriter({"text": ["She ran."]})
assert Hasher.hash(rewriter) == before
dataset = datasets.Dataset.from_dict({"text": ["I saw her duck.", "He is in."]})
print(dataset.map(rewriter, batched=True, num_proc=2)["text"][1], before)
"""


def test_map_forks_after_torch_has_run_and_its_hash_is_the_same_in_every_process():
    run = subprocess.run(
        [sys.executable, "-c", FORK],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    rewriter = RowRewriter("text", models=ModelOptions(linker="fast", device="cpu"))
    assert run.stdout == f"They are in. {datasets.fingerprint.Hasher.hash(rewriter)}\n", run.stderr


def test_unnamed_offsets_are_a_warning():
    with pytest.warns(UserWarning, match="entities"):
        RowRewriter("text", models=RULES)({"text": ["He ran."], "entities": [[(3, 6, "V")]]})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Rewriter().rewrite_all("a string"), "for one text, use rewrite"),
        (lambda: Rewriter().rewrite_all(pd.DataFrame({"text": []})), "use RowRewriter"),
        (lambda: Rewriter().rewrite(None), "text 0 is None"),
        (lambda: list(Rewriter().rewrite_all(["No.", np.nan])), "text 1 is nan"),
        (lambda: RowRewriter("text")({"text": "He ran."}), "batched=True"),
        (lambda: RowRewriter("text")(datasets.Dataset.from_dict({"text": []})), "dataset.map"),
        (lambda: RowRewriter("txt")({"text": []}), r"missing column txt \(found: text\)"),
    ],
)
def test_a_first_mistake_is_explained(call, message):
    with pytest.raises(AugmentError, match=message):
        call()


def test_move_reads_a_span_or_token_of_spacys_by_its_characters():
    doc = spacy.blank("en")("He is in San José.")
    result = Rewriter(models=RULES).rewrite(doc.text)
    assert result.move(doc[3:5]).of(result.text) == "San José"
    assert result.move(doc[1]).of(result.text) == "are"
    assert result.move((0, 2)) == Span(0, 4)
