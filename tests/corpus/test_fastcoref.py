import sys
from unittest.mock import MagicMock

import pytest


@pytest.mark.slow
def test_the_fastcoref_trainer_reads_the_output(augment, samples, tmp_path, monkeypatch):
    import datasets
    import spacy
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaConfig, RobertaModel, RobertaTokenizerFast

    from augment.models.fastcoref_clusterer import import_fastcoref

    import_fastcoref()
    from fastcoref import CorefTrainer, TrainingArgs

    names = ["sentences.jsonlines", "tokens.jsonlines", "text.jsonl"]
    target, _ = augment("".join((samples / name).read_text() for name in names), keep_original=True)

    bpe = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    bpe.train_from_iterator(["Mira calls"], 300, show_progress=False, special_tokens=specials)
    tokenizer = RobertaTokenizerFast(*bpe.save_model(str(tmp_path)))
    tokenizer.save_pretrained(tmp_path)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = RobertaConfig(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes)
    RobertaModel(config).save_pretrained(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "datasets")
    # The trainer always reports to Weights & Biases.
    monkeypatch.setitem(sys.modules, "wandb", MagicMock())

    arguments = TrainingArgs(
        str(tmp_path), str(tmp_path / "model"), ffnn_size=8, cache_dir=str(tmp_path), device="cpu"
    )
    trainer = CorefTrainer(arguments, train_file=str(target), nlp=spacy.blank("en"))

    copies = [row for row in trainer.train_dataset if row["doc_key"] == "shift_aug"]
    assert len(copies) == 3 and len(trainer.train_dataset) == 6
    for row in copies:
        chains = [
            [tokenizer.decode(row["input_ids"][start : end + 1]).strip() for start, end in cluster]
            for cluster in row["gold_clusters"]
        ]
        assert chains == [
            ["Mira", "a policewoman", "They", "their", "them"],
            ["their brother", "them", "They"],
        ]
