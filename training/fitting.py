"""Trains one network."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nlp.tagger import vectors
from nlp.tagger.network import PADDING
from training.examples import Example
from training.network import Inputs, Tagger

TOKENS_PER_BATCH = 1200
LEARNING_RATE = 7e-3
WEIGHT_DECAY = 0.2
RAREST = 3  # a feature seen fewer times is left out
# The lexicon was written with the training posts in view, so on new posts it knows less.
# Hiding it, and the word itself, now and then teaches the network to read the context.
HIDE_WORD, HIDE_LEXICON, HIDE_FEATURE = 0.25, 0.1, 0.05
OTHER, WORD, LEXICON = range(3)
FAMILIES = {"lemma": WORD, "rule": LEXICON, "frame": LEXICON}
DETAIL_WEIGHT, GODMOD_WEIGHT = 0.3, 1.0
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Encoded:
    example: Example
    features: Integers
    families: Integers
    tokens: Integers  # the token of each feature


def vocabulary(examples: Sequence[Example]) -> list[str]:
    counts = Counter(
        feature for example in examples for token in example.features for feature in token
    )
    return sorted(feature for feature, count in counts.items() if count >= RAREST)


def encode(example: Example, index: dict[str, int]) -> Encoded:
    known = [
        (index[feature], FAMILIES.get(feature.partition(":")[0], OTHER), place)
        for place, token in enumerate(example.features)
        for feature in token
        if feature in index
    ]
    return Encoded(example, *np.array(known, dtype=np.int64).T)


def fit(
    versions: list[list[Encoded]],
    features: int,
    epochs: int,
    seed: int,
    advance: Callable[[], None],
) -> Tagger:
    """Each epoch takes one version of each post."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = Tagger(features)
    optimiser = torch.optim.AdamW(
        network.parameters(), weight_decay=WEIGHT_DECAY, betas=(0.9, 0.98), fused=True
    )
    for epoch in range(epochs):
        batches = list(_batches([post[random.integers(len(post))] for post in versions], random))
        for step, place in enumerate(random.permutation(len(batches))):
            done = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(
                done / 0.05 + 0.01, (1 - done) / 0.95
            )
            optimiser.zero_grad()
            batch = batches[place]
            _loss(network(_inputs(batch, random)), [post.example for post in batch]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
        advance()
    return network


def _batches(posts: list[Encoded], random: np.random.Generator) -> Iterator[list[Encoded]]:
    """Posts of about one length go together, so that there is little padding."""
    batch: list[Encoded] = []
    for post in sorted(posts, key=lambda post: len(post.example.rows) + 4 * random.random()):
        batch.append(post)
        if len(batch) * len(post.example.rows) >= TOKENS_PER_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _inputs(batch: list[Encoded], random: np.random.Generator) -> Inputs:
    length = max(len(post.example.rows) for post in batch) + PADDING
    rows = np.array([post.example.rows + [0] * (length - len(post.example.rows)) for post in batch])
    tokens = np.concatenate([post.tokens + i * length for i, post in enumerate(batch)])
    families = np.concatenate([post.families for post in batch])
    shown = random.random((rows.size, 3)) >= (0, HIDE_WORD, HIDE_LEXICON)
    strengths = shown[tokens, families] & (random.random(len(tokens)) >= HIDE_FEATURE)
    rows *= random.random(rows.shape) >= 2 * HIDE_FEATURE
    return Inputs(
        features=torch.from_numpy(np.concatenate([post.features for post in batch])),
        offsets=torch.from_numpy(np.searchsorted(tokens, np.arange(rows.size))),
        strengths=torch.from_numpy(strengths).float(),
        pretrained=torch.from_numpy(vectors.table()[1][rows]).float() * vectors.SCALE,
    )


def _loss(heads: dict[str, Tensor], examples: list[Example]) -> Tensor:
    length = heads["kind"].shape[1]
    real = torch.arange(length) < torch.tensor([[len(example.rows)] for example in examples])
    loss = -(heads["kind"][..., 0] * real).sum() + GODMOD_WEIGHT * _godmod_loss(
        heads["godmod"], examples
    )
    if any(example.deeds for example in examples):
        loss = loss + _deed_loss(heads, examples)
    return loss / 50


def _deed_loss(heads: dict[str, Tensor], examples: list[Example]) -> Tensor:
    """Added to "no token is an action", it makes "exactly one token of each label is"."""
    deeds = [(i, deed) for i, example in enumerate(examples) for deed in example.deeds]
    most = max(len(deed.places) for _, deed in deeds)
    posts = torch.tensor([[i] for i, _ in deeds])
    places = torch.tensor([deed.places + [-1] * (most - len(deed.places)) for _, deed in deeds])

    def chosen(head: str) -> Tensor:
        return heads[head][posts, places, torch.tensor([[deed.answers[head]] for _, deed in deeds])]

    odds = (chosen("kind") - heads["kind"][posts, places, 0]).masked_fill(places < 0, -1e4)
    details = (chosen("zone") + chosen("means") + chosen("count")) * odds.detach().softmax(dim=1)
    return -odds.logsumexp(dim=1).sum() - DETAIL_WEIGHT * details.sum()


def _godmod_loss(scores: Tensor, examples: list[Example]) -> Tensor:
    """Labels mark the post and not the words, so its likeliest verbs stand for it."""
    verbs = torch.zeros(scores.shape[:2], dtype=torch.bool)
    for i, example in enumerate(examples):
        verbs[i, example.verbs] = True
    odds = (scores[..., 1] - scores[..., 0]).masked_fill(~verbs, -30).logsumexp(dim=1)
    labels = torch.tensor([float(example.godmod) for example in examples])
    return torch.nn.functional.binary_cross_entropy_with_logits(odds, labels, reduction="sum")
