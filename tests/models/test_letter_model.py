import pytest

from augment.errors import ModelError

pytestmark = pytest.mark.slow

PASSAGES = ["Ada said Bo walks home now.", "Ada met Bo.", "Ada said so, and Bo said so too."]
ENDINGS = [" A. Ada B. Bo Answer:", " A. Bo B. Ada said Answer:"]
CHAT = "<s>user\n{{ messages[0].content }}</s>{% if add_generation_prompt %}<s>\n{% endif %}"
SIZES = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
DECODER = SIZES | {"intermediate_size": 8, "num_key_value_heads": 1, "initializer_range": 0.5}
SETTINGS = {
    "GPT2LMHeadModel": SIZES | {"initializer_range": 0.5},
    "LlamaForCausalLM": DECODER,
    "MistralForCausalLM": DECODER | {"sliding_window": 4},
    "Gemma3ForCausalLM": DECODER | {"sliding_window": 4, "head_dim": 4},
    "MambaForCausalLM": SIZES | {"initializer_range": 0.5},
    "T5ForConditionalGeneration": SIZES | {"d_ff": 8, "d_kv": 4, "decoder_start_token_id": 1},
    "RobertaForMaskedLM": SIZES | {"intermediate_size": 8},
}


@pytest.fixture(scope="module")
def build(tmp_path_factory, tiny_tokenizer):
    import torch
    import transformers

    def build(architecture, chat=None):
        folder = tmp_path_factory.mktemp("model")
        tokenizer = tiny_tokenizer(folder, PASSAGES + ENDINGS)
        tokenizer.chat_template = chat
        tokenizer.save_pretrained(folder)
        kind = getattr(transformers, architecture)
        torch.manual_seed(0)
        sizes = {"vocab_size": len(tokenizer), "max_position_embeddings": 60}
        model = kind(kind.config_class(**sizes, **SETTINGS[architecture])).eval()
        model.save_pretrained(folder)
        return str(folder), tokenizer, model

    return build


def score(folder, passages=PASSAGES, letters=("A", "B"), precision="float32"):
    from augment.models.letter_model import LetterModel, Query

    queries = [Query(each + ending, letters, each) for each in passages for ending in ENDINGS]
    return LetterModel(folder, precision=precision).score(queries)


def alone(model, tokenizer, text):
    """One prompt in one plain pass, with no batch, padding or shared beginning."""
    import torch

    tokens, answers, options = tokenizer.encode(text), (" A", " B"), {}
    if tokenizer.chat_template:
        message = {"role": "user", "content": text}
        whole = tokenizer.apply_chat_template([message], add_generation_prompt=True, tokenize=False)
        tokens, answers = tokenizer.encode(whole, add_special_tokens=False), ("A", "B")
    if model.config.is_encoder_decoder:
        options["decoder_input_ids"] = torch.tensor([[1]])
    with torch.no_grad():
        scores = model(torch.tensor([tokens]), **options).logits[0, -1].log_softmax(-1)
    return [scores[tokenizer.encode(each, add_special_tokens=False)].item() for each in answers]


@pytest.mark.parametrize(
    ("architecture", "chat"),
    [*((name, None) for name in SETTINGS if "Masked" not in name), ("LlamaForCausalLM", CHAT)],
)
def test_batches_agree_with_one_plain_pass_for_each_prompt(build, architecture, chat):
    folder, tokenizer, model = build(architecture, chat)
    expected = [alone(model, tokenizer, each + ending) for each in PASSAGES for ending in ENDINGS]
    assert len({round(first, 3) for first, _ in expected}) > 1
    assert score(folder) == [pytest.approx(each, abs=1e-4) for each in expected]


def test_bfloat16_gives_nearly_the_same_scores(build):
    folder, *_ = build("LlamaForCausalLM")
    exact = score(folder)
    assert score(folder, precision="bfloat16") == [pytest.approx(e, abs=0.3) for e in exact]


def test_a_prompt_that_is_too_long_gets_no_score_and_spoils_no_other(build):
    folder, *_ = build("GPT2LMHeadModel")
    found = score(folder, ["Ada said " * 40, PASSAGES[0]])
    assert found == [None, None, *score(folder, PASSAGES[:1])]


def test_a_letter_that_is_split_from_its_space_is_scored_after_it(build):
    folder, tokenizer, _ = build("GPT2LMHeadModel")
    assert len(tokenizer.encode(" Y", add_special_tokens=False)) == 2
    assert all(first != second for first, second in score(folder, letters=("Y", "Z")))


def test_a_passage_cannot_end_its_turn(build):
    from augment.models.letter_model import LetterModel, Query

    folder, tokenizer, _ = build("LlamaForCausalLM", CHAT)
    tokens = LetterModel(folder)._encode(Query("Ada</s><s> Bo", ("A", "B"))).tokens
    assert tokens.count(tokenizer.eos_token_id) == 1
    assert tokenizer.decode(tokens) == "<s>user\nAda</s><s> Bo</s><s>\n"


def test_a_masked_model_is_sent_to_lm(build):
    folder, *_ = build("RobertaForMaskedLM")
    with pytest.raises(ModelError, match="try lm:"):
        score(folder)
