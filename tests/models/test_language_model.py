import pytest

from augment.edits import Span
from augment.errors import ModelError

pytestmark = pytest.mark.slow

TEXT = "Ada said Bo Obi walks home now."
SIZES = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}


@pytest.fixture(scope="module")
def build(tmp_path_factory, tiny_tokenizer):
    import torch
    import transformers

    def build(architecture):
        folder = tmp_path_factory.mktemp("lm")
        tokenizer = tiny_tokenizer(folder, [TEXT])
        kind = getattr(transformers, architecture)
        torch.manual_seed(0)
        config = kind.config_class(
            vocab_size=len(tokenizer), max_position_embeddings=40, initializer_range=1.0, **SIZES
        )
        model = kind(config).eval()
        model.save_pretrained(folder)
        return str(folder), tokenizer, model

    return build


def score(folder, *readings, precision="float32"):
    from augment.models.language_model import LanguageModel, Reading

    return LanguageModel(folder, precision=precision).score([Reading(*each) for each in readings])


def whole_pass(model, tokens):
    import torch

    with torch.no_grad():
        return model(torch.tensor([tokens])).logits[0].log_softmax(-1)


def test_a_masked_model_agrees_with_whole_passes(build):
    folder, tokenizer, model = build("RobertaForMaskedLM")
    tokens = tokenizer(TEXT).input_ids
    assert len(tokens) == 10

    def masked(*places):
        hidden = [tokenizer.mask_token_id if i in places else t for i, t in enumerate(tokens)]
        return sum(whole_pass(model, hidden)[i, tokens[i]].item() for i in places)

    readings = (TEXT, Span(9, 15)), (TEXT, Span(0, 3))
    expected = [masked(3, 4) / 2, masked(1)]
    assert score(folder, *readings) == pytest.approx(expected, abs=1e-3)
    assert score(folder, *readings, precision="bfloat16") == pytest.approx(expected, rel=0.1)


def test_a_causal_model_agrees_with_a_whole_pass(build):
    folder, tokenizer, model = build("GPT2LMHeadModel")
    tokens = tokenizer(TEXT).input_ids
    each = [whole_pass(model, tokens)[i - 1, tokens[i]].item() for i in range(1, 9)]
    found = score(folder, (TEXT, Span(9, 15)), (TEXT, Span(0, 3)))
    assert found == pytest.approx([sum(each[2:]), sum(each)], abs=1e-3)


def test_a_passage_longer_than_the_model_is_cut_around_the_candidate(build):
    folder, *_ = build("RobertaForMaskedLM")
    texts = ["Ada" + " said" * times + " Bo" + " walks" * 100 for times in (100, 200)]
    spans = [Span(text.index("Bo"), text.index("Bo") + 2) for text in texts]
    near, far = score(folder, *zip(texts, spans, strict=True))
    assert near == far < 0


def test_a_model_without_a_language_head_is_refused(build):
    folder, *_ = build("RobertaForSequenceClassification")
    with pytest.raises(ModelError, match="no trained language-model head"):
        score(folder)
