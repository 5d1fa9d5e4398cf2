"""Trains one network."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from nlp.tagger import vectors
from nlp.tagger.network import PADDING
from training.examples import UNKNOWN, Example
from training.network import Inputs, Tagger

TOKENS_PER_BATCH = 2400
LEARNING_RATE = 5e-3
WEIGHT_DECAY = 0.4
RAREST = 4  # a feature seen fewer times is left out
# On new posts the reader meets words that neither it nor the lexicon knows.
# Hiding the word and the lexicon now and then teaches the network to read the context.
HIDE_WORD, HIDE_LEXICON, HIDE_FEATURE = 0.3, 0.1, 0.05
OTHER, WORD, LEXICON = range(3)
FAMILIES = {"lemma": WORD, "rule": LEXICON, "frame": LEXICON}
# What each side question weighs, against 1 for "is it the author's deed in this post".
WEIGHTS = {
    "kind": 0.4, "doer": 0.7, "status": 0.5, "zone": 0.4, "means": 0.4, "armed": 0.3, "count": 0.4,
    "wound": 0.5, "godmod": 0.7,
}  # fmt: skip
Integers = NDArray[np.int32]


@dataclass(frozen=True)
class Encoded:
    example: Example  # without its features, which take too much memory as text
    features: Integers
    families: Integers
    tokens: Integers  # the token of each feature


def vocabulary(examples: Iterable[Example]) -> list[str]:
    counts = Counter(
        feature for example in examples for token in example.features for feature in token
    )
    return sorted(feature for feature, count in counts.items() if count >= RAREST)


def encoder(features: list[str]) -> Callable[[Example], Encoded]:
    index = {feature: i for i, feature in enumerate(features)}
    families = np.array([FAMILIES.get(f.partition(":")[0], OTHER) for f in features], np.int32)

    def encode(example: Example) -> Encoded:
        known = [[index[f] for f in token if f in index] for token in example.features]
        found = np.array([each for token in known for each in token], np.int32)
        tokens = np.repeat(np.arange(len(known), dtype=np.int32), list(map(len, known)))
        return Encoded(replace(example, features=[]), found, families[found], tokens)

    return encode


def fit(versions: list[list[Encoded]], features: int, epochs: int, seed: int) -> Tagger:
    """Each epoch takes one version of each post."""
    torch.set_num_threads(1)  # more would make the sums, and so the weights, vary between runs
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
            rate = LEARNING_RATE * min(done / 0.05 + 0.01, (1 - done) / 0.95)
            optimiser.param_groups[0]["lr"] = rate
            optimiser.zero_grad()
            batch = batches[place]
            with torch.autocast("cpu", torch.bfloat16, enabled=_has_fast_halves()):
                heads = network(_inputs(batch, random))
            _loss(heads, [post.example for post in batch]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
        print(f"network {seed + 1}: epoch {epoch + 1} of {epochs}", flush=True)
    network.eval()
    return network


def _has_fast_halves() -> bool:
    """Where the processor has bfloat16 it is half as fast again; elsewhere it is far slower."""
    return bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())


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
        offsets=torch.from_numpy(np.searchsorted(tokens, np.arange(rows.size))).int(),
        strengths=torch.from_numpy(strengths).float(),
        pretrained=torch.from_numpy(vectors.table()[1][rows]).float() * vectors.SCALE,
    )


def _loss(heads: dict[str, Tensor], examples: list[Example]) -> Tensor:
    length = heads["kind"].shape[1]
    loss = _deed_loss(heads, examples) + WEIGHTS["godmod"] * _godmod_loss(heads["godmod"], examples)
    for head in examples[0].answers:
        padded = [e.answers[head] + [UNKNOWN] * (length - len(e.rows)) for e in examples]
        answers = torch.from_numpy(np.array(padded)).flatten()
        wrong = functional.nll_loss(heads[head].flatten(0, 1), answers, reduction="sum")
        loss = loss + WEIGHTS[head] * wrong
    return loss / 50


def _deed_loss(heads: dict[str, Tensor], examples: list[Example]) -> Tensor:
    """Exactly one token of each label is the author's deed, done now, and no other token is."""
    counted = heads["doer"][..., 0] + heads["status"][..., 0]
    nothing = torch.log(1 + 1e-6 - (1 - heads["kind"][..., 0].exp()) * counted.exp())
    real = torch.arange(nothing.shape[1]) < torch.tensor([[len(e.rows)] for e in examples])
    loss = -(nothing * real).sum()
    deeds = [(i, deed) for i, example in enumerate(examples) for deed in example.deeds]
    if not deeds:
        return loss
    most = max(len(deed.places) for _, deed in deeds)
    posts, kinds = torch.tensor([[i, deed.kind] for i, deed in deeds]).split(1, dim=1)
    places = torch.tensor([deed.places + [-1] * (most - len(deed.places)) for _, deed in deeds])
    odds = heads["kind"][posts, places, kinds] + (counted - nothing)[posts, places]
    return loss - odds.masked_fill(places < 0, -1e4).logsumexp(dim=1).sum()


def _godmod_loss(scores: Tensor, examples: list[Example]) -> Tensor:
    """A label marks a clause or a whole post, so its likeliest verbs stand for it."""
    verbs = torch.zeros(scores.shape[:2], dtype=torch.bool)
    for i, example in enumerate(examples):
        verbs[i, example.verbs] = True
    odds = (scores[..., 1] - scores[..., 0]).masked_fill(~verbs, -30).logsumexp(dim=1)
    labels = torch.tensor([float(example.godmod) for example in examples])
    return functional.binary_cross_entropy_with_logits(odds, labels, reduction="sum")
