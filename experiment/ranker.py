"""The trained part of the resolver: it ranks a pronoun's candidates, and having none."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from augment.shards import batches
from experiment.features import Features
from experiment.recipe import ResolverOptions
from training.batching import DEVICE

MATCH_SIZE = 32
PAIR_SIZE = 128
DROPOUT = 0.2
DIRECT_SCALE = 0.25  # so many weights would otherwise move a score too far in one step
LEAST_SPREAD = 0.1
WARM_UP = 0.05
DISTANCE_BANDS = (-32, -16, -8, -4, -2, 0, 1, 2, 3, 5, 8, 12, 16, 24, 32, 48, 64)


class Standardise(nn.Module):
    """Features far from zero would all act as one bias, and learn slowly."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mean = nn.Parameter(torch.zeros(size), requires_grad=False)
        self.spread = nn.Parameter(torch.ones(size), requires_grad=False)

    def fit(self, rows: Tensor) -> None:
        self.mean.copy_(rows.mean(dim=0))
        self.spread.copy_(rows.std(dim=0, correction=0) + LEAST_SPREAD)

    def forward(self, rows: Tensor) -> Tensor:
        return (rows - self.mean) / self.spread


class Ranker(nn.Module):
    def __init__(self, width: int, cues: int) -> None:
        super().__init__()
        self.standard = nn.ModuleList(map(Standardise, (width, 2 * width, cues)))
        self.pronoun = nn.Linear(width, MATCH_SIZE)
        self.candidate = nn.Linear(2 * width, MATCH_SIZE)
        self.distance = nn.Embedding(len(DISTANCE_BANDS) + 1, MATCH_SIZE)
        size = cues + 4 * MATCH_SIZE
        self.direct = nn.Linear(size, 1)
        self.deep = nn.Sequential(nn.Linear(size, PAIR_SIZE), nn.GELU(), nn.Linear(PAIR_SIZE, 1))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, features: Features) -> Tensor:
        """Each pronoun's score with each candidate. Having none scores 0."""
        pronouns, candidates, cues = (
            standardise(rows) for standardise, rows in zip(self.standard, features, strict=False)
        )
        pronoun = self.pronoun(self.dropout(pronouns))[:, None]
        candidate = self.candidate(self.dropout(candidates))[None]
        bands = torch.bucketize(features.distances, cues.new_tensor(DISTANCE_BANDS))
        parts = pronoun, candidate, pronoun * candidate, self.distance(bands)
        pairs = self.dropout(torch.cat([cues, *torch.broadcast_tensors(*parts)], dim=-1))
        scores: Tensor = self.direct(pairs) * DIRECT_SCALE + self.deep(pairs)
        return scores[..., 0]


def train_ranker(
    features: Sequence[Features], links: Sequence[Tensor], options: ResolverOptions, seed: int
) -> Ranker:
    """The seed alone decides the first weights and the order, so it pairs the arms."""
    torch.manual_seed(seed)
    ranker = Ranker(features[0].pronouns.shape[-1], features[0].cues.shape[-1]).to(DEVICE)
    for standardise, field in zip(ranker.standard, zip(*features, strict=True), strict=False):
        assert isinstance(standardise, Standardise)
        standardise.fit(torch.cat([rows.flatten(0, -2) for rows in field]))
    weights = [weight for weight in ranker.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, options.learning_rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / options.steps / WARM_UP, 1 - step / options.steps)
    )
    order = _shuffled_again_and_again(len(features), Random(seed))
    for batch in islice(batches(order, options.batch_size), options.steps):
        torch.stack([_loss(ranker(features[n]), links[n]) for n in batch]).mean().backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return ranker.eval()


def _shuffled_again_and_again(count: int, random: Random) -> Iterator[int]:
    while True:
        yield from random.sample(range(count), count)


def _loss(scores: Tensor, links: Tensor) -> Tensor:
    """The marginal likelihood of the true antecedents, or of having none (Lee et al. 2017)."""
    chances = pad(scores, (0, 1)).log_softmax(dim=1)
    is_true = torch.cat([links, ~links.any(dim=1, keepdim=True)], dim=1)
    total = chances.masked_fill(~is_true, -torch.inf).logsumexp(dim=1).sum()
    # The root keeps a passage with twenty pronouns from outweighing ten with two.
    return -total / math.sqrt(len(scores))
