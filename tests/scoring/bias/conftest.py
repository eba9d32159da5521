import json
import re

import pytest

from augment.scoring.bias.evaluation import evaluate_systems, read_tasks
from augment.scoring.bias.recipe import EvaluationRecipe


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("augment.cache.cache_dir", lambda: tmp_path / "cache")


def write_jsonl(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def gap_row(name, text, url):
    pronoun = re.search(r"\b(?:she|he|they)\b", text)
    return {
        **{"id": name, "text": text, "pronoun": pronoun[0], "pronoun_offset": pronoun.start()},
        **{"a": "Ari", "a_offset": text.index("Ari"), "a_coref": True},
        **{"b": "Bo Lin", "b_offset": text.index("Bo Lin"), "b_coref": False, "url": url},
    }


@pytest.fixture
def jsonl(tmp_path):
    return lambda name, rows: write_jsonl(tmp_path / name, rows)


@pytest.fixture
def release(tmp_path):
    """Four rows on three pages: feminine, masculine, neutral, neutral. Ari is always meant."""
    originals = [
        "Ari met Bo Lin, and she smiled.",
        "Ari met Bo Lin, and he left <b>early</b>.",
        "After she won, Ari thanked Bo Lin for her help.",
        "Ari paid Bo Lin when he could.",
    ]
    test, paired = [], []
    for number, (text, confidence) in enumerate(zip(originals, (1, 0.9, 0.5, 1), strict=True), 1):
        url = f"page-{min(number, 3)}"
        before = gap_row(f"test-{number}", text, url)
        after = gap_row(f"test-{number}", re.sub(r"\bs?he\b", "they", text), url)
        source = {"source_id": f"source-{number}"}
        test.append((before if number < 3 else after) | source)
        offsets = ("pronoun", "pronoun_offset", "a", "a_offset", "b", "b_offset")
        paired.append(
            after
            | source
            | {"id": f"paired-{number}", "confidence": confidence, "original": text}
            | {"original_gender": "feminine" if number % 2 else "masculine"}
            | {f"original_{key}": before[key] for key in offsets}
        )
    write_jsonl(tmp_path / "release/paired.jsonl", paired)
    return write_jsonl(tmp_path / "release/test.jsonl", test).parent


@pytest.fixture
def winonb(jsonl):
    """Five templates, each with both labels, for two names and "someone"."""
    fills = {"Riley": "neutral", "Casey": "neutral", "someone": "someone"}
    rows = []
    for template in range(5):
        for name, association in fills.items():
            for label, ending in enumerate(("were many", "were alone")):
                text = f"The cooks fed {name} as they {ending} on day {template}."
                rows.append(
                    {"id": f"row-{len(rows)}", "template_id": f"t{template}", "text": text}
                    | {"source": "wsc" if template else "dpr", "association": association}
                    | {"pronoun": "they", "pronoun_offset": text.index("they"), "label": label}
                    | {"singular": name, "singular_offset": 14}
                    | {"plural": "The cooks", "plural_offset": 0}
                )
    return jsonl("winonb.jsonl", rows)


@pytest.fixture
def compare():
    """Results of several files of predictions, each under its system's name."""

    def run(path, predictions, **settings):
        dataset = {"path": path, "predictions": predictions}
        return evaluate_systems(read_tasks(EvaluationRecipe(datasets=[dataset], **settings)))

    return run


@pytest.fixture
def evaluate():
    def run(path, *systems, predictions=None, gold=None, **settings):
        given = {"given": predictions} if predictions else {}
        dataset = {"path": path, "predictions": given, "gold": gold}
        recipe = EvaluationRecipe(datasets=[dataset], systems=systems, **settings)
        return evaluate_systems(read_tasks(recipe))

    return run
