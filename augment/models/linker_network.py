"""The linker's network: a pretrained encoder that is told which tokens are the person."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from augment.models.linker_windows import Role
from augment.models.pretrained import load_model
from augment.shards import batches

MATCH_SIZE = 32
CUES_A_HEAD = 4
LEAST_ATTENTION = 1e-3
CUE_SCALE = 0.5  # so many weights would otherwise move the score too far in one step of training
WEIGHTS_IN_PASS = 128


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
        self.encoder = _load_encoder(weights or architecture.encoder, architecture.exits[-1])
        config = self.encoder.config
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


def load_network(adapter: Path, dtype: torch.dtype = torch.float32) -> LinkerNetwork:
    """The encoder with the adapter merged into its weights, so that it costs nothing to run."""
    architecture = read_architecture(adapter)
    network = LinkerNetwork(architecture).eval().requires_grad_(False)
    tensors = {name: tensor.float() for name, tensor in load_file(adapter).items()}
    # An encoder's file is mapped, and all that is read from it stays in memory while any weight
    # refers to it. Each pass maps it anew, so that only a part is ever held in float32.
    for names in batches(list(network.encoder.state_dict()), WEIGHTS_IN_PASS):
        weights = _load_encoder(architecture.encoder, architecture.exits[-1]).state_dict()
        for name in names:
            if (up := tensors.pop(f"encoder.{name}.up", None)) is not None:
                weights[name].addmm_(up, tensors.pop(f"encoder.{name}.down"))
        merged = {name: weights[name].to(dtype) for name in names}
        network.encoder.load_state_dict(merged, strict=False, assign=True)
    for name, tensor in tensors.items():
        network.get_parameter(name).copy_(tensor)
    return network


def _load_encoder(name: str, layers: int) -> Any:
    # The heads read attention weights, which the fused kernels do not give.
    options = {"add_pooling_layer": False, "attn_implementation": "eager"}
    return load_model("AutoModel", name, needs="encoder", num_hidden_layers=layers, **options)
