"""The linker's network: a pretrained encoder that is told which tokens are the person."""

import gc
import json
from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from augment.models.linker_tokens import CUES_A_HEAD, Tokens, digest, gather
from augment.models.linker_windows import Role, Window
from augment.models.packing import pack_linears
from augment.models.pretrained import load_model
from augment.shards import batches

MATCH_SIZE = 32
LAYERS_IN_PASS = 4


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
        self.widths: tuple[int, int] = config.hidden_size, config.intermediate_size
        """Of a token's vector, and of the feed-forward layers."""
        self.roles = nn.Embedding(len(Role), config.hidden_size, padding_idx=Role.NONE)
        cues = config.num_attention_heads * CUES_A_HEAD
        self.heads = nn.ModuleDict(
            {str(depth): Head(config.hidden_size, depth * cues) for depth in architecture.exits}
        )

    def forward(
        self, windows: Sequence[Window], *, apart: bool = False, settled: Container[int] = ()
    ) -> Iterator[Tensor]:
        """At each exit, the log odds that each candidate is the person. Layers run on demand.

        Windows that are read `apart` are not padded, and share only the linear layers' products.
        The caller may add a window's number to `settled` at any exit; it is then read no further.
        """
        for depth, groups in self.read(windows, apart=apart, settled=settled):
            head = self.heads[str(depth)]
            yield torch.cat([head(g.hidden.float(), g.cues, g.roles)[g.asked] for g in groups])

    def read(
        self, windows: Sequence[Window], *, apart: bool = False, settled: Container[int] = ()
    ) -> Iterator[tuple[int, list[Tokens]]]:
        """At each exit: its depth, and the marked and the asked tokens."""
        size = 1 if apart else len(windows)
        groups = [self._embed(windows[n : n + size], n) for n in range(0, len(windows), size)]
        exits, cuts = self.architecture.exits, dict(self.architecture.cuts)
        for depth, layer in enumerate(self.encoder.encoder.layer, 1):
            groups = gather(layer, groups)
            if depth in exits:
                yield depth, digest(layer, [group.most_heeded(0) for group in groups])
                groups = [left for group in groups if len((left := group.without(settled)).window)]
            if depth == exits[-1] or not groups:
                return
            if depth in cuts:
                groups = [group.most_heeded(cuts[depth]) for group in groups]
            groups = digest(layer, groups)

    def _embed(self, windows: Sequence[Window], first_number: int) -> Tokens:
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
        numbers = first_number + torch.arange(len(ids), device=ids.device)[:, None].expand_as(ids)
        heed = nothing.sum(dim=-1)
        return Tokens(hidden, nothing, nothing, heed, roles, asked, ids != filler, numbers)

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
            pack_linears(layer.to(device, dtype))
            for weight in layer.parameters():  # those that packing has not copied
                weight.data = weight.clone()
        del fresh
        gc.collect()  # a model refers to itself, so its file would otherwise stay mapped
    for name, tensor in tensors.items():
        network.get_parameter(name).copy_(tensor)
    return network.to(device)


def load_encoder(name: str, layers: int) -> Any:
    options = {"add_pooling_layer": False, "num_hidden_layers": layers}
    return load_model("AutoModel", name, needs="encoder", **options)
