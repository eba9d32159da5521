from dataclasses import replace

import pytest
import torch

from augment.blanks import Blank
from augment.models.loading import JUDGE, load_judge
from augment.models.pretrained import load_model, load_tokenizer

pytestmark = pytest.mark.slow
OWNER = Blank("Ben lost", " keys at the station.", ("his", "their"), ("him", "them"))
OBJECT = replace(OWNER, before="Ben wished", after=" good luck.")


@pytest.fixture
def judge():
    return load_judge("auto", "auto")


def test_the_answer_is_the_log_odds_of_the_words(judge):
    swapped = replace(OWNER, words=OWNER.rivals, rivals=OWNER.words)
    owner, opposite, object_ = judge.weigh([OWNER, swapped, OBJECT])
    assert owner == -opposite
    assert object_ < -2 < 2 < owner


def test_no_answer_depends_on_the_batch_or_the_cores(judge):
    threads = torch.get_num_threads()
    try:
        torch.set_num_threads(1)
        alone = [*judge.weigh([OWNER]), *judge.weigh([OBJECT])]
        torch.set_num_threads(3)
        assert judge.weigh([OWNER, OBJECT] * 12) == alone * 12
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(threads)


def test_a_word_of_several_tokens_is_not_judged_by_its_first(judge):
    unknown, known = judge.weigh([replace(OWNER, words=("hiszxq",)), OWNER])
    assert unknown == 0 < known


def test_any_text_fits(judge):
    odd = replace(OWNER, before="<mask> " + "x9" * 2000 + ". Ben lost")
    assert judge.weigh([odd])[0] > 2


def test_the_answers_are_those_of_the_librarys_own_network():
    tokenizer = load_tokenizer(JUDGE)
    model = load_model("RobertaForMaskedLM", JUDGE, needs="masked-word head")
    blanks = [OWNER, OBJECT, replace(OWNER, before="“Zoë <s> <pad>” lost")]
    for blank, odds in zip(blanks, load_judge("cpu", "float32").weigh(blanks), strict=True):
        before, after = tokenizer(blank.before).input_ids[:-1], tokenizer(blank.after).input_ids[1:]
        with torch.no_grad():
            logits = model(torch.tensor([[*before, tokenizer.mask_token_id, *after]])).logits
        ours, theirs = (
            logits[0, len(before), [tokenizer.encode(f" {word}")[1] for word in words]].logsumexp(0)
            for words in (blank.words, blank.rivals)
        )
        assert odds == pytest.approx(float(ours - theirs), abs=0.006)
