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
    """One that sums backwards from so many rows on, as a kernel for large products may."""

    def __init__(self, linear, changes_at):
        super().__init__()
        self.weight, self.changes_at = linear.weight.float(), changes_at

    def forward(self, rows):
        columns = range(rows.shape[1])[:: -1 if len(rows) >= self.changes_at else 1]
        return sum(rows[:, [n]].float() * self.weight[:, n] for n in columns).to(rows.dtype)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize(
    ("texts", "changes_at", "size"), [(9999, 9999, 8), (9999, 8, 1), (9999, 512, 1), (3, 9999, 1)]
)
def test_texts_share_only_where_no_bit_changes(monkeypatch, texts, dtype, changes_at, size):
    def pack(layer):
        layer[0] = Product(layer[0], changes_at)

    monkeypatch.setattr(packing, "_rows_are_independent", packing._rows_are_independent.__wrapped__)
    monkeypatch.setattr(packing, "pack_linears", pack)
    with single_threaded_workers("cpu") as pool:
        assert shared_size(texts, 8, (32, 64), dtype, pool) == size
