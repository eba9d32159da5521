"""fastcoref's real trainer, on a tiny random encoder, with the lines of docs/training.md."""

import re
import shlex
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest
import yaml
from typer.testing import CliRunner

from augment.models.fastcoref_clusterer import FastcorefClusterer, import_fastcoref
from augment.scoring.bias.recipe import EvaluationRecipe
from flows.cli import app

pytestmark = pytest.mark.slow

PAGE = (Path(__file__).parents[2] / "docs/training.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL))
ORIGINAL = [["Mira", "a policewoman", "She", "her", "her"], ["her brother", "him", "He"]]
AUGMENTED = [["Mira", "a policewoman", "They", "their", "them"], ["their brother", "them", "They"]]
NO_MENTIONS = "#begin document rain\nRain\t-\nfell\t-\n#end document\n"
# It is longer than the 512 tokens that fastcoref encodes at a time.
LONG = "#begin document long\nBo\t(1)\n" + "calls\t-\n\n" * 520 + "Bo\t(1)\n#end document\n"


@pytest.fixture
def encoder(tmp_path, monkeypatch):
    import datasets
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaConfig, RobertaModel, RobertaTokenizerFast

    folder = tmp_path / "encoder"
    folder.mkdir()
    bpe = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    bpe.train_from_iterator(["Mira calls"], 300, 1, show_progress=False, special_tokens=specials)
    tokenizer = RobertaTokenizerFast(*bpe.save_model(str(folder)))
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = RobertaConfig(
        len(tokenizer), num_hidden_layers=1, max_position_embeddings=514, **sizes
    )
    RobertaModel(config).save_pretrained(folder)
    import_fastcoref()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "datasets")
    # The trainer always imports Weights & Biases; with this entry, that import fails.
    monkeypatch.setitem(sys.modules, "wandb", None)
    return str(folder)


def chains_of(trainer):
    """Each document's chains, spelt from the tokens and labels that the model is given."""
    return [
        [
            [trainer.tokenizer.decode(row["input_ids"][a : b + 1]).strip() for a, b in cluster]
            for cluster in row["gold_clusters"]
        ]
        for row in trainer.train_dataset
    ]


def test_the_fastcoref_trainer_reads_the_output(augment, samples, encoder):
    import spacy
    from fastcoref import CorefTrainer, TrainingArgs

    names = ["sentences.jsonlines", "tokens.jsonlines", "text.jsonl"]
    target, _ = augment("".join((samples / name).read_text() for name in names), keep_original=True)
    sys.modules["wandb"] = MagicMock()
    arguments = TrainingArgs(encoder, "model", ffnn_size=8, device="cpu")
    trainer = CorefTrainer(arguments, train_file=str(target), nlp=spacy.blank("en"))
    assert chains_of(trainer) == [ORIGINAL, AUGMENTED] * 3


def test_the_manuals_lines_train_a_model_that_can_be_evaluated(samples, encoder, monkeypatch):
    from safetensors.torch import load_file

    augmenting, training = map(shlex.split, BLOCKS["sh"].splitlines())

    def run(corpus, fraction):
        Path("train.conll").write_text(corpus)
        arguments = [*augmenting[1:], "--fraction", fraction, "--rules-only"]
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
        monkeypatch.setattr(sys, "argv", [training[1], encoder, *training[3:]])
        exec(BLOCKS["python"], script := {})
        return chains_of(script["trainer"])

    shift = (samples / "shift.conll").read_text()
    assert run(shift, "0") == [ORIGINAL]
    # The files have the same names as before, which must not bring back the earlier data.
    assert run(shift + NO_MENTIONS + LONG, "1") == [AUGMENTED, [["Bo", "Bo"]]]

    model = EvaluationRecipe.model_validate(yaml.safe_load(BLOCKS["yaml"])).models.fastcoref_model
    before, after = (load_file(Path(each, "model.safetensors")) for each in (encoder, model))
    weight = "encoder.layer.0.output.dense.weight"
    # Training began from the encoder's weights, and moved them a little.
    assert 0 < (after[f"roberta.{weight}"] - before[weight]).abs().max() < 1e-3
    assert len(FastcorefClusterer("fcoref", model=model).clusters(["Mira calls them."])) == 1
