from dataclasses import replace
from random import Random

import pytest
import torch
from transformers import AutoTokenizer, RobertaConfig, RobertaModel

from augment.edits import Span
from augment.formats.gap import GapRow, Mention
from augment.models.linker_network import Architecture, load_network
from augment.pronouns import Gender
from augment.rewriter import pronoun_query
from training import train
from training.examples import Example, write_examples
from training.swaps import FirstNames, swap

pytestmark = pytest.mark.slow


def test_a_swap_changes_names_nouns_and_pronouns_together(tmp_path, tagger):
    births = tmp_path / "names.txt"
    births.write_text("Mary,F,100\nPeter,M,500\nJane,F,500\n")
    [parse] = tagger.parse(["Mary lost her keys, so her mother let her in."])
    swapped = swap(parse, [Gender.FEMININE], FirstNames(births), Random(0))
    assert swapped.text == "Peter lost his keys, so his father let him in."


def test_first_names_are_taken_from_the_full_names_of_gaps_rows():
    def row(pronoun, a, b):
        text = f"{a} met {b}. {pronoun} wore a red hat."
        pronoun, a, b = (Mention(each, text.index(each)) for each in (pronoun, a, b))
        return GapRow("row", text, pronoun, a, True, b, False)

    names = FirstNames(
        [
            row("She", "Ana Diaz", "Robin Lund"),
            row("She", "Ana Ito", "Mrs Novak"),
            row("He", "Robin Rao", "Omar Haddad"),
            row("He", "Okafor", "Red Mensah"),
        ]
    )
    assert names.genders == {"Ana": Gender.FEMININE, "Omar": Gender.MASCULINE}
    assert names.common == {Gender.FEMININE: ["Ana"], Gender.MASCULINE: []}


def test_a_saved_adapter_gives_what_training_learnt(tmp_path, monkeypatch):
    encoder = tmp_path / "encoder"
    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    tokenizer.save_pretrained(encoder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = RobertaConfig(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes)
    RobertaModel(config).save_pretrained(encoder)
    monkeypatch.setitem(train.PLANS, "tiny", train.Plan(Architecture(str(encoder), (1,)), 2, 0.03))
    query = pronoun_query("She knew her and she left.", Span(0, 3))
    example = Example("development-1", "chain", query, (False, True))
    write_examples(tmp_path / "training.jsonl", [example] * train.BATCH_SIZE * 40)
    write_examples(tmp_path / "checks.jsonl", [replace(example, source="validation-1")])

    train.train(tmp_path, "tiny", tmp_path / "tiny.safetensors")

    network = load_network(tmp_path / "tiny.safetensors", device=train.DEVICE)
    [encoded] = train.encode([example], str(encoder))
    [logits] = train.predict(network, [encoded])
    assert torch.allclose(logits[0].sigmoid(), encoded.labels, atol=0.1)

    # A run that goes on from it, and learns nothing, gives the same answers.
    again = tmp_path / "again.safetensors"
    write_examples(tmp_path / "training.jsonl", [example])
    train.train(tmp_path, "tiny", again, learning_rate=1e-9, start=tmp_path / "tiny.safetensors")
    [resumed] = train.predict(load_network(again, device=train.DEVICE), [encoded])
    assert torch.allclose(resumed, logits, atol=0.05)
