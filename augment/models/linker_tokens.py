"""A batch of windows on its way up the encoder, which drops the tokens that nobody attends to."""

from collections.abc import Container, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from augment.models.linker_windows import Role
from augment.models.packing import split_heads, together

CUES_A_HEAD = 4
LEAST_ATTENTION = 1e-3
CUE_SCALE = 0.5  # so many weights would otherwise move the score too far in one step of training
HEED_KEPT = 0.7  # from one layer to the next


class Tokens(NamedTuple):
    """Windows padded to one length. Each field has a row for each, and a column for each token."""

    hidden: Tensor
    gathered: Tensor
    """What the token's attention has gathered in this layer."""
    cues: Tensor
    """What the attention of every layer so far says of the token."""
    heed: Tensor
    """How much the person and the candidates have lately attended to it."""
    roles: Tensor
    asked: Tensor
    real: Tensor
    """False for padding."""
    window: Tensor
    """The number of its window."""

    def attending(self, attention: Tensor, gathered: Tensor) -> "Tokens":
        readers = (self.asked | (self.roles == Role.PERSON)).to(attention.dtype)
        # The root lets one pronoun's strong interest count against the faint interest of many.
        heed = (readers[:, None, None] @ attention.detach()).float().sqrt().sum(dim=(1, 2))
        return self._replace(
            gathered=gathered,
            cues=torch.cat([self.cues, _attention_cues(attention, self.roles)], dim=-1),
            heed=self.heed * HEED_KEPT + heed,
        )

    def without(self, windows: Container[int]) -> "Tokens":
        rows = [row for row, own in enumerate(self.window[:, 0].tolist()) if own not in windows]
        return self if len(rows) == len(self.window) else Tokens(*(field[rows] for field in self))

    def most_heeded(self, count: int) -> "Tokens":
        """The marked and the asked tokens, and this many of the rest, in their order."""
        needed = self.asked | (self.roles != Role.NONE)
        counts = (needed.sum(dim=1) + count).minimum(self.real.sum(dim=1))
        heed = self.heed.masked_fill(needed, torch.inf).masked_fill(~self.real, -torch.inf)
        ranked = heed.argsort(dim=1, descending=True, stable=True)[:, : int(counts.max())]
        places, ranks = ranked.sort(dim=1)
        windows = torch.arange(len(places), device=places.device)[:, None]
        kept = Tokens(*(field[windows, places] for field in self))
        return kept._replace(real=ranks < counts[:, None])


def gather(layer: Any, groups: Sequence[Tokens]) -> list[Tokens]:
    """The first half of a RoBERTa layer, after which it is known which tokens are heeded."""
    own, hidden = layer.attention.self, [group.hidden for group in groups]
    projections = (together(project, hidden) for project in (own.query, own.key, own.value))
    return [
        group.attending(*_attention(layer, projected, group.real))
        for group, *projected in zip(groups, *projections, strict=True)
    ]


def digest(layer: Any, groups: Sequence[Tokens]) -> list[Tokens]:
    """The second half, which is three quarters of the work, and takes each token by itself."""
    inputs = [group.gathered for group in groups], [group.hidden for group in groups]
    outputs = together(partial(_output, layer), *inputs)
    return [group._replace(hidden=hidden) for group, hidden in zip(groups, outputs, strict=True)]


def attend(layer: Any, hidden: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """A whole layer's output and attention."""
    own = layer.attention.self
    projected = [project(hidden) for project in (own.query, own.key, own.value)]
    attention, gathered = _attention(layer, projected, real)
    return _output(layer, gathered, hidden), attention


def _attention(layer: Any, projected: Sequence[Tensor], real: Tensor) -> tuple[Tensor, Tensor]:
    """The attention and what it gathers, spelt out because the fused kernels hide the first."""
    heads = layer.attention.self.num_attention_heads
    queries, keys, values = (split_heads(each, heads) for each in projected)
    visible = real[:, None, None].to(keys.dtype).log()
    attention = ((queries * keys.shape[-1] ** -0.5) @ keys.mT + visible).softmax(dim=-1)
    return attention, (attention @ values).to(projected[0].dtype).transpose(1, 2).flatten(2)


def _output(layer: Any, gathered: Tensor, hidden: Tensor) -> Tensor:
    attended = layer.attention.output(gathered, hidden)
    output: Tensor = layer.output(layer.intermediate(attended), attended)
    return output


def _attention_cues(attention: Tensor, roles: Tensor) -> Tensor:
    """What one layer's attention says of each token: the encoder links words before any training.

    For each attention head, the logarithms of the token's attention to the person and to the
    others, of its overlap with the person's attention, and of the person's attention to it.
    """
    person, others = ((roles == role).to(attention.dtype) for role in (Role.PERSON, Role.OTHER))
    from_person = ((person / person.sum(dim=1, keepdim=True))[:, None, None] @ attention)[:, :, 0]
    keys = torch.stack(torch.broadcast_tensors(person[:, None], others[:, None], from_person), -1)
    cues = torch.cat([attention @ keys, from_person[..., None]], dim=-1).float()
    return (cues + LEAST_ATTENTION).log().transpose(1, 2).flatten(2) * CUE_SCALE
