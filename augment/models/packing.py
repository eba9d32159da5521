"""Linear layers on a processor: how their weights are laid out, and how texts share a product.

A product is fastest with several hundred rows, and a passage has fewer than a hundred tokens.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import cache, partial

import torch
from torch import Tensor, nn

USUAL_TOKENS = 96
# Products of fewer rows than this go to another kernel, which sums in another order.
ROW_STEP = 4
PROBED_ROWS = (4, 8, 12, 16, 28, 60, 132, 300, 1368)

# oneDNN would keep a kernel for each length of passage: 200 MB an encoder, for no gain in speed.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")
os.environ.setdefault("LRU_CACHE_CAPACITY", "16")


class PackedLinear(nn.Module):
    """Its weights are laid out once, not again at every call: up to a third faster in float32."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight, USUAL_TOKENS)
        self._bias = linear.bias.detach().clone()

    def forward(self, inputs: Tensor) -> Tensor:
        multiply = torch.ops.mkldnn._linear_pointwise
        outputs: Tensor = multiply(inputs, self._weight, self._bias, "none", [], "")
        return outputs


def pack_linears(module: nn.Module) -> None:
    """For inference only. They stay as they are on a GPU, or where packing gains nothing."""
    weight = next(module.parameters())
    if not weight.is_cpu or not torch.backends.mkldnn.is_available():
        return
    if weight.dtype == torch.bfloat16:
        if not torch.ops.mkldnn._is_mkldnn_bf16_supported():
            return
    elif torch.backends.cpu.get_cpu_capability() == "AVX2":
        return  # there, the plain product of many rows is a fifth faster
    for name, part in list(module.named_modules()):
        if isinstance(part, nn.Linear):
            module.set_submodule(name, PackedLinear(part))


def together(function: Callable[..., Tensor], *inputs: Sequence[Tensor]) -> list[Tensor]:
    """A function that treats each token by itself, applied to the tokens of many texts at once.

    Each of `inputs` is one of its arguments, with a tensor for each text or padded group of texts.
    """
    shapes = [each.shape[:-1] for each in inputs[0]]
    counts = [shape.numel() for shape in shapes]
    spare = -sum(counts) % ROW_STEP
    rows = [
        torch.cat(
            [*(t.flatten(0, -2) for t in parts), parts[0].new_zeros(spare, parts[0].size(-1))]
        )
        for parts in inputs
    ]
    outputs = function(*rows).split([*counts, spare])[:-1]
    return [each.unflatten(0, shape) for each, shape in zip(outputs, shapes, strict=True)]


def split_heads(projected: Tensor, heads: int) -> Tensor:
    """Queries, keys or values as attention takes them: by text, then head, then token."""
    # On a processor, bfloat16 needs new kernels for each length of text, so float32 is faster.
    projected = projected.float() if projected.is_cpu else projected
    return projected.reshape(*projected.shape[:-1], heads, -1).transpose(1, 2)


def shared_size(
    texts: int, most: int, widths: tuple[int, int], dtype: torch.dtype, pool: Executor
) -> int:
    """How many of these texts one of the `pool`'s workers should take `together`.

    An answer must not depend on its batch, which depends on what a cache already holds. So texts
    share only where that changes no bit.
    """
    size = min(most, texts // (2 * torch.get_num_threads()))
    return size if size > 1 and pool.submit(_rows_are_independent, *widths, dtype).result() else 1


@cache
@torch.inference_mode()
def _rows_are_independent(width: int, inner_width: int, dtype: torch.dtype) -> bool:
    for columns, outputs in ((width, width), (width, inner_width), (inner_width, width)):
        linear, rows = _cancelling_product(columns, outputs, dtype)
        pack_linears(layer := nn.Sequential(linear))
        whole = layer(rows[1:])
        if not all(torch.equal(layer(rows[:n])[1:], whole[: n - 1]) for n in PROBED_ROWS[:-1]):
            return False
    return True


def _cancelling_product(columns: int, outputs: int, dtype: torch.dtype) -> tuple[nn.Linear, Tensor]:
    """A layer and rows whose terms cancel, so that only the rounding of their sum is left.

    That shows the order of the sum, which an ordinary result in bfloat16 is too coarse to show.
    """
    draw = partial(torch.randn, generator=(random := torch.Generator().manual_seed(0)))
    weight, rows = draw(outputs, columns // 2), draw(PROBED_ROWS[-1] + 1, columns // 2)
    order = torch.randperm(columns // 2, generator=random)
    weights = {"weight": torch.cat([weight, weight[:, order]], 1), "bias": draw(outputs) * 1e-6}
    linear = nn.Linear(columns, outputs, device="meta")
    linear.load_state_dict({name: each.to(dtype) for name, each in weights.items()}, assign=True)
    return linear, torch.cat([rows, -rows[:, order]], 1).to(dtype)
