import pytest
import torch

from augment.models import packing
from augment.models.packing import shared_size, together
from augment.models.runtime import single_threaded_workers


def test_each_text_gets_its_own_rows_back():
    firsts = [torch.randn(*shape, 3) for shape in ((5,), (2, 4), (1,))]
    seconds = [torch.randn_like(each) for each in firsts]
    found = together(torch.sub, firsts, seconds)
    assert all(torch.equal(own, a - b) for own, a, b in zip(found, firsts, seconds, strict=True))


class Product(torch.nn.Module):
    """One whose last bits change from so many rows on, as a kernel for large products may."""

    def __init__(self, changes_at):
        super().__init__()
        self.changes_at = changes_at

    def forward(self, rows):
        return rows * (1 + 1e-6 * (len(rows) >= self.changes_at))


@pytest.mark.parametrize(
    ("texts", "dtype", "changes_at", "size"),
    [
        (9999, torch.float32, 9999, 8),
        (9999, torch.float32, 16, 1),
        (9999, torch.float32, 512, 1),
        (9999, torch.bfloat16, 9999, 1),
        (3, torch.float32, 9999, 1),
    ],
)
def test_texts_share_only_where_no_bit_changes(monkeypatch, texts, dtype, changes_at, size):
    monkeypatch.setattr(packing, "_rows_are_independent", packing._rows_are_independent.__wrapped__)
    monkeypatch.setattr(packing, "pack_linears", lambda m: m.add_module("0", Product(changes_at)))
    with single_threaded_workers("cpu") as pool:
        assert shared_size(texts, 8, (4, 8), dtype, pool) == size
