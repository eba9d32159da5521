"""A batch of windows on its way up the encoder, which drops the tokens that nobody attends to."""

from typing import Any, NamedTuple

import torch
from torch import Tensor

from augment.models.linker_windows import Role

CUES_A_HEAD = 4
LEAST_ATTENTION = 1e-3
CUE_SCALE = 0.5  # so many weights would otherwise move the score too far in one step of training
HEED_KEPT = 0.7  # from one layer to the next


class Tokens(NamedTuple):
    """Each field has a row for each window, and a column for each token."""

    hidden: Tensor
    cues: Tensor
    """What the attention of every layer so far says of the token."""
    heed: Tensor
    """How much the person and the candidates have lately attended to it."""
    roles: Tensor
    asked: Tensor
    real: Tensor
    """False for padding."""

    def after(self, layer: Any) -> "Tokens":
        hidden, attention = attend(layer, self.hidden, self.real)
        readers = (self.asked | (self.roles == Role.PERSON)).to(attention.dtype)
        # The root lets one pronoun's strong interest count against the faint interest of many.
        heed = (readers[:, None, None] @ attention.detach()).float().sqrt().sum(dim=(1, 2))
        return self._replace(
            hidden=hidden,
            cues=torch.cat([self.cues, _attention_cues(attention, self.roles)], dim=-1),
            heed=self.heed * HEED_KEPT + heed,
        )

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


def attend(layer: Any, hidden: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """One RoBERTa layer's output and attention, spelt out because the fused kernels hide it."""
    own = layer.attention.self
    queries, keys, values = (
        project(hidden).unflatten(-1, (own.num_attention_heads, -1)).transpose(1, 2)
        for project in (own.query, own.key, own.value)
    )
    visible = real[:, None, None].to(keys.dtype).log()
    attention = ((queries * keys.shape[-1] ** -0.5) @ keys.mT + visible).softmax(dim=-1)
    attended = layer.attention.output((attention @ values).transpose(1, 2).flatten(2), hidden)
    return layer.output(layer.intermediate(attended), attended), attention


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
