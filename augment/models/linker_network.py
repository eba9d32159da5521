"""The linker's network: a pretrained encoder that is told which tokens are the person."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from augment.models.linker_windows import Role

MATCH_SIZE = 32
CUES_A_HEAD = 4
LEAST_ATTENTION = 1e-3
CUE_SCALE = 0.5  # so many weights would otherwise move the score too far in one step of training


@dataclass(frozen=True, slots=True)
class Architecture:
    encoder: str
    """A RoBERTa model on Hugging Face."""
    exits: tuple[int, ...]
    """The layers after which the network can answer. Those above the last are never loaded."""


def attention_cues(attention: Tensor, roles: Tensor) -> Tensor:
    """What one layer's attention says of each token: the encoder links words before any training.

    For each attention head, the logarithms of the token's attention to the person and to the
    others, of its overlap with the person's attention, and of the person's attention to it.
    """
    person, others = ((roles == role).to(attention.dtype) for role in (Role.PERSON, Role.OTHER))
    from_person = ((person / person.sum(dim=1, keepdim=True))[:, None, None] @ attention)[:, :, 0]
    keys = torch.stack(torch.broadcast_tensors(person[:, None], others[:, None], from_person), -1)
    cues = torch.cat([attention @ keys, from_person[..., None]], dim=-1).float()
    return (cues + LEAST_ATTENTION).log().transpose(1, 2).flatten(2) * CUE_SCALE


class Head(nn.Module):
    """Scores each token by itself, by its likeness to the person's tokens, and by attention."""

    def __init__(self, width: int, cues: int) -> None:
        super().__init__()
        self.cue_weights = nn.Parameter(torch.zeros(cues))
        self.cue_means = nn.Parameter(torch.zeros(cues), requires_grad=False)  # set before training
        self.token = nn.Linear(width, MATCH_SIZE + 1)
        self.person = nn.Linear(width, MATCH_SIZE)
        self.scale = nn.Parameter(torch.ones(1), requires_grad=False)  # set by calibration

    def forward(self, hidden: Tensor, cues: Tensor, is_person: Tensor) -> Tensor:
        weights = is_person / is_person.sum(dim=1, keepdim=True)
        person = self.person((hidden * weights[..., None]).sum(dim=1, keepdim=True))
        token = self.token(hidden)
        logits: Tensor = token[..., 0] + (token[..., 1:] * person).sum(dim=-1) / MATCH_SIZE**0.5
        return (logits + ((cues - self.cue_means) * self.cue_weights).sum(dim=-1)) * self.scale


class LinkerNetwork(nn.Module):
    def __init__(self, architecture: Architecture, *, weights: str | None = None) -> None:
        """`weights` is a folder that holds a copy of the encoder."""
        super().__init__()
        self.architecture = architecture
        source = weights or architecture.encoder
        config = AutoConfig.from_pretrained(source, num_hidden_layers=architecture.exits[-1])
        # The heads read attention weights, which the fused kernels do not give.
        self.encoder = AutoModel.from_pretrained(
            source, config=config, add_pooling_layer=False, attn_implementation="eager"
        )
        self.roles = nn.Embedding(len(Role), config.hidden_size, padding_idx=Role.NONE)
        cues = config.num_attention_heads * CUES_A_HEAD
        self.heads = nn.ModuleDict(
            {str(depth): Head(config.hidden_size, depth * cues) for depth in architecture.exits}
        )

    def forward(self, ids: Tensor, roles: Tensor, mask: Tensor | None = None) -> Iterator[Tensor]:
        """At each exit, every token's log odds of being the person. Layers run only when asked."""
        for depth, hidden, cues in self.read(ids, roles, mask):
            yield self.heads[str(depth)](hidden, cues, roles == Role.PERSON)

    def read(
        self, ids: Tensor, roles: Tensor, mask: Tensor | None = None
    ) -> Iterator[tuple[int, Tensor, Tensor]]:
        """At each exit: its depth, the tokens' vectors, and the cues of all layers so far."""
        words = self.encoder.embeddings.word_embeddings(ids)
        marked = words + self.roles(roles).to(words.dtype)
        hidden = self.encoder.embeddings(inputs_embeds=marked)
        visible = None if mask is None else mask[:, None, None, :].to(hidden.dtype).log()
        cues = []
        for depth, layer in enumerate(self.encoder.encoder.layer, 1):
            attended, attention = layer.attention(hidden, visible, output_attentions=True)[:2]
            hidden = layer.feed_forward_chunk(attended)
            cues.append(attention_cues(attention, roles))
            if depth in self.architecture.exits:
                yield depth, hidden.float(), torch.cat(cues, dim=-1)


def save_adapter(path: Path, architecture: Architecture, tensors: dict[str, Tensor]) -> None:
    """`NAME.down` and `NAME.up` are the low-rank update of the weight NAME; the rest are whole."""
    halves = {name: tensor.detach().cpu().half().contiguous() for name, tensor in tensors.items()}
    save_file(halves, path, metadata={"architecture": json.dumps(asdict(architecture))})


def read_architecture(adapter: Path) -> Architecture:
    with safe_open(adapter, "pt") as file:
        fields = json.loads(file.metadata()["architecture"])
    return Architecture(fields["encoder"], tuple(fields["exits"]))


def load_network(adapter: Path) -> LinkerNetwork:
    """The encoder with the adapter merged into its weights, so that it costs nothing to run."""
    network = LinkerNetwork(read_architecture(adapter)).eval().requires_grad_(False)
    tensors = {name: tensor.float() for name, tensor in load_file(adapter).items()}
    for name, tensor in tensors.items():
        weight, _, part = name.rpartition(".")
        if part == "up":
            network.get_parameter(weight).addmm_(tensor, tensors[f"{weight}.down"])
        elif part != "down":
            network.get_parameter(name).copy_(tensor)
    return network
