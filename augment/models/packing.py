"""Linear layers whose weights are laid out once for the processor, not again at every call.

On one passage at a time, that makes them a third faster in float32, and more in bfloat16.
"""

import os

import torch
from torch import Tensor, nn

USUAL_TOKENS = 96

# oneDNN would keep a kernel for each length of passage: 200 MB an encoder, for no gain in speed.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")
os.environ.setdefault("LRU_CACHE_CAPACITY", "16")


class PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight, USUAL_TOKENS)
        self._bias = linear.bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        multiply = torch.ops.mkldnn._linear_pointwise
        outputs: Tensor = multiply(inputs, self._weight, self._bias, "none", [], "")
        return outputs


def pack_linears(module: nn.Module) -> None:
    """For inference only. They stay as they are on a GPU, or where this torch cannot pack them."""
    weight = next(module.parameters())
    if not weight.is_cpu or not torch.backends.mkldnn.is_available():
        return
    if weight.dtype == torch.bfloat16 and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        return
    for name, part in list(module.named_modules()):
        if isinstance(part, nn.Linear):
            module.set_submodule(name, PackedLinear(part))
