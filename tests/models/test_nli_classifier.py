from functools import partial

import pytest

from augment.errors import ModelError
from augment.formats.dnc import THREE_WAY, Pair
from augment.scoring.bias.classifiers import classify

pytestmark = pytest.mark.slow
WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] ana bo left stayed".split()
MNLI = ("CONTRADICTION", "Neutral", "entailment")
PAIRS = [
    Pair(1, "Ana left", "Ana left", "entailment", THREE_WAY),
    Pair(2, "Bo stayed Ana left", "Bo stayed", "neutral", THREE_WAY),
    Pair(3, "Bo stayed", "Ana stayed", "contradiction", THREE_WAY),
]


def classifier(folder, labels=MNLI, *, train=False):
    import torch
    from transformers import BertConfig, BertForSequenceClassification, BertTokenizerFast

    (folder / "vocab.txt").write_text("\n".join(WORDS))
    tokenizer = BertTokenizerFast.from_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "max_position_embeddings": 16}
    config = BertConfig(
        len(WORDS),
        initializer_range=0.3,
        num_hidden_layers=1,
        num_attention_heads=1,
        id2label=dict(enumerate(labels)),
        **sizes,
    )
    model = BertForSequenceClassification(config).eval()
    texts = [pair.context for pair in PAIRS], [pair.hypothesis for pair in PAIRS]
    batch = tokenizer(*texts, padding=True, return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(80 * train):
        optimiser.zero_grad()
        model(**batch, labels=torch.tensor([2, 1, 0])).loss.backward()
        optimiser.step()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return partial(classify, str(folder), "cpu")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return classifier(tmp_path_factory.mktemp("nli"), train=True)


def test_labels_follow_the_models_names_and_the_pairs_order(trained):
    assert trained(PAIRS) == [pair.label for pair in PAIRS]


def test_a_two_way_set_folds_the_labels(trained):
    pairs = [Pair(pair.id, pair.context, pair.hypothesis, "entailed") for pair in PAIRS]
    assert trained(pairs) == ["entailed", "not-entailed", "not-entailed"]


def test_long_pairs_are_cut_with_a_warning(trained, caplog):
    assert len(trained([Pair(1, "Ana left " * 40, "Bo left", "entailed")])) == 1
    assert "1 pairs were cut" in caplog.text


def test_models_and_sets_that_do_not_fit(trained, tmp_path):
    with pytest.raises(ModelError, match="cannot give this set's label 'acceptable'"):
        trained([Pair(1, "Ana", "Bo", "acceptable")])
    with pytest.raises(ModelError, match="set id2label"):
        classifier(tmp_path, ("LABEL_0", "LABEL_1", "LABEL_2"))(PAIRS)
    with pytest.raises(ModelError, match="has the label neutral"):
        classifier(tmp_path, ("entailment", "not_entailment"))(PAIRS)
