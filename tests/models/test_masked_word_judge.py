from dataclasses import replace

import pytest
import torch

from augment.blanks import Blank
from augment.models.loading import load_judge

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
        assert judge.weigh([OWNER, OBJECT] * 2) == alone * 2
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(threads)


def test_a_word_of_several_tokens_is_not_judged_by_its_first(judge):
    assert judge.weigh([replace(OWNER, words=("hiszxq",))]) == [0]


def test_any_text_fits(judge):
    odd = replace(OWNER, before="<mask> " + "x9" * 2000 + ". Ben lost")
    assert judge.weigh([odd])[0] > 2
