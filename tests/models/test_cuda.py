"""A GPU's answers against the CPU's, with the shipped adapters. Without a GPU these are skipped."""

from itertools import islice
from random import Random

import pytest
import torch

from augment.blanks import Blank
from augment.models.loading import ModelOptions, load_judge, load_resolver
from augment.models.runtime import choose_device
from training.document_examples import chain_examples, trail_examples
from training.documents import WRITTEN, read_written

pytestmark = pytest.mark.skipif(choose_device("auto") != "cuda", reason="needs a CUDA GPU")


@pytest.fixture(scope="module")
def queries():
    """Passages of many lengths, some with no candidate, and steps through documents."""
    sources = ("passages", chain_examples, 60), ("documents", trail_examples, 2)
    return [
        example.query
        for name, make, count in sources
        for text in islice(read_written(WRITTEN / f"{name}.txt"), count)
        for example in make(text, Random(0))
    ]


def link(queries, device, precision="float32"):
    answers = load_resolver(ModelOptions(device=device, precision=precision)).link(queries)
    return torch.tensor([chance for chances in answers for chance in chances])


@pytest.mark.parametrize(
    ("precision", "gap", "share"), [("float32", 0.001, 0.99), ("bfloat16", 0.1, 0.9)]
)
def test_the_linker_agrees_with_the_cpu(queries, precision, gap, share):
    """Rounding can move a window to another exit, or cut another token."""
    expected, found = link(queries, "cpu"), link(queries, "cuda", precision)
    assert expected.std() > 0.1
    assert ((found - expected).abs() <= gap).float().mean() >= share
    assert torch.equal(link(queries, "cuda", precision), found)


@pytest.mark.parametrize(("precision", "gap"), [("float32", 0.011), ("bfloat16", 0.5)])
def test_the_judge_agrees_with_the_cpu(queries, precision, gap):
    blanks = [
        Blank(query.text[: span.start][-60:], query.text[span.end :][:40], ("his",), ("him",))
        for query in queries
        for span in query.candidates[:1]
    ]
    expected = load_judge("cpu", "float32").weigh(blanks)
    assert len(set(expected)) > 20
    assert load_judge("cuda", precision).weigh(blanks) == pytest.approx(expected, abs=gap)
