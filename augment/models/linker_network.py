"""The linker's network: a pretrained encoder that is told which tokens are the person."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from augment.models.linker_tokens import CUES_A_HEAD, Tokens
from augment.models.linker_windows import Role, Window
from augment.models.packing import pack_linears
from augment.models.pretrained import load_model
from augment.shards import batches

MATCH_SIZE = 32
LAYERS_IN_PASS = 6


@dataclass(frozen=True, slots=True)
class Architecture:
    encoder: str
    """A RoBERTa model on Hugging Face."""
    exits: tuple[int, ...]
    """The layers after which the network can answer. Those above the last are never loaded."""
    cuts: tuple[tuple[int, int], ...] = ()
    """Layers after which it reads on with only so many unmarked tokens."""


class Head(nn.Module):
    """Scores each token by itself, by its likeness to the person's tokens, and by attention."""

    def __init__(self, width: int, cues: int) -> None:
        super().__init__()
        self.cue_weights = nn.Parameter(torch.zeros(cues))
        self.cue_means = nn.Parameter(torch.zeros(cues), requires_grad=False)  # set before training
        self.token = nn.Linear(width, MATCH_SIZE + 1)
        self.person = nn.Linear(width, MATCH_SIZE)
        self.scale = nn.Parameter(torch.ones(1), requires_grad=False)  # set by calibration

    def forward(self, hidden: Tensor, cues: Tensor, roles: Tensor) -> Tensor:
        is_person = roles == Role.PERSON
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
        self.encoder = load_encoder(weights or architecture.encoder, architecture.exits[-1])
        config = self.encoder.config
        self.roles = nn.Embedding(len(Role), config.hidden_size, padding_idx=Role.NONE)
        cues = config.num_attention_heads * CUES_A_HEAD
        self.heads = nn.ModuleDict(
            {str(depth): Head(config.hidden_size, depth * cues) for depth in architecture.exits}
        )

    def forward(self, windows: Sequence[Window]) -> Iterator[Tensor]:
        """At each exit, the log odds that each candidate is the person. Layers run on demand."""
        for depth, tokens in self.read(windows):
            logits = self.heads[str(depth)](tokens.hidden.float(), tokens.cues, tokens.roles)
            yield logits[tokens.asked]

    def read(self, windows: Sequence[Window]) -> Iterator[tuple[int, Tokens]]:
        """At each exit: its depth, and the tokens that are still being read."""
        filler = self.encoder.config.pad_token_id
        ids = self._padded([window.ids for window in windows], filler)
        roles = self._padded([window.roles for window in windows], Role.NONE)
        asked = torch.zeros_like(ids, dtype=torch.bool)
        for row, window in zip(asked, windows, strict=True):
            row[list(window.candidates.values())] = True
        words = self.encoder.embeddings.word_embeddings(ids)
        hidden = self.encoder.embeddings(inputs_embeds=words + self.roles(roles).to(words.dtype))
        # The table of words stays as it is stored, so that only the rows in use are ever read.
        hidden = hidden.to(self.encoder.encoder.layer[0].output.LayerNorm.weight.dtype)
        nothing = torch.zeros(*ids.shape, 0, device=ids.device)
        tokens = Tokens(hidden, nothing, nothing.sum(dim=-1), roles, asked, ids != filler)
        cuts = dict(self.architecture.cuts)
        for depth, layer in enumerate(self.encoder.encoder.layer, 1):
            tokens = tokens.after(layer)
            if depth in self.architecture.exits:
                yield depth, tokens
            if depth in cuts:
                tokens = tokens.most_heeded(cuts[depth])

    def _padded(self, rows: Sequence[list[int]], filler: int) -> Tensor:
        return pad_sequence(list(map(torch.tensor, rows)), True, filler).to(
            self.roles.weight.device
        )


def save_adapter(path: Path, architecture: Architecture, tensors: dict[str, Tensor]) -> None:
    """`NAME.down` and `NAME.up` are the low-rank update of the weight NAME; the rest are whole."""
    halves = {name: tensor.detach().cpu().half().contiguous() for name, tensor in tensors.items()}
    save_file(halves, path, metadata={"architecture": json.dumps(asdict(architecture))})


def read_architecture(adapter: Path) -> Architecture:
    with safe_open(adapter, "pt") as file:
        fields = json.loads(file.metadata()["architecture"])
    cuts = tuple((depth, count) for depth, count in fields.get("cuts", ()))
    return Architecture(fields["encoder"], tuple(fields["exits"]), cuts)


@torch.no_grad()
def load_network(
    adapter: Path, dtype: torch.dtype = torch.float32, device: str = "cpu"
) -> LinkerNetwork:
    """The encoder with the adapter merged into its weights, so that it costs nothing to run."""
    architecture = read_architecture(adapter)
    network = LinkerNetwork(architecture).eval().requires_grad_(False)
    tensors = {name: tensor.float() for name, tensor in load_file(adapter).items()}
    layers = network.encoder.encoder.layer
    # An encoder's file is mapped, and all that is read from it stays in memory while any weight
    # refers to it. Each pass maps it anew, so that only a part is ever held twice.
    for depths in batches(range(len(layers)), LAYERS_IN_PASS):
        fresh = load_encoder(architecture.encoder, len(layers)).encoder.layer
        for depth in depths:
            layer = layers[depth] = fresh[depth].requires_grad_(False)
            for name, weight in layer.named_parameters(f"encoder.encoder.layer.{depth}"):
                if (up := tensors.pop(f"{name}.up", None)) is not None:
                    weight.addmm_(up, tensors.pop(f"{name}.down"))
                weight.data = weight.to(device, dtype, copy=True)
            pack_linears(layer)
    for name, tensor in tensors.items():
        network.get_parameter(name).copy_(tensor)
    return network.to(device)


def load_encoder(name: str, layers: int) -> Any:
    options = {"add_pooling_layer": False, "num_hidden_layers": layers}
    return load_model("AutoModel", name, needs="encoder", **options)
