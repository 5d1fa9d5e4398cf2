"""Runs the trained networks in NumPy.

`training/network.py` is the same network in PyTorch. The weights carry a sample post with
PyTorch's answers, and a test holds this file to them.
"""

import json
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlp.tagger import vectors

FILE = Path(__file__).with_name("weights.npz")
Floats = NDArray[np.float32]
PADDING = 1


@dataclass(frozen=True)
class Ensemble:
    """Several networks of one shape. The first axis of each weight is the network."""

    heads: dict[str, list[Any]]  # each question that it answers of a token, with the choices
    features: dict[str, int]
    weights: dict[str, Floats]
    embedding: NDArray[np.int8]  # the largest weight stays in bytes
    embedding_scale: Floats

    def predict(self, described: list[list[str]], rows: list[int]) -> dict[str, Floats]:
        """For each head, the probability of each choice: by network, token and choice."""
        # Training pads every post with blank tokens, so the backward pass starts on some here too.
        embedded = self._embed(described + [[]] * PADDING, rows + [0] * PADDING)
        states, w = embedded, self.weights
        for layer in range(sum(name.startswith("across") for name in w)):
            states = self._both_ways(states, layer) + (states if layer else 0)
        hidden = np.concatenate([states, embedded], axis=2) @ w["hidden"] + w["hidden_bias"]
        scores = np.maximum(hidden, 0) @ w["output"] + w["output_bias"]
        ends = list(accumulate(map(len, self.heads.values())))
        parts = np.split(scores[:, :-PADDING], ends[:-1], axis=2)
        return {name: _softmax(part) for name, part in zip(self.heads, parts, strict=True)}

    def _embed(self, described: list[list[str]], rows: list[int]) -> Floats:
        known = [[self.features[f] for f in token if f in self.features] for token in described]
        used, places = np.unique(np.fromiter(chain(*known), np.intp), return_inverse=True)
        embedding = self.embedding[used] * self.embedding_scale[used]  # feature, network, width
        bounds = pairwise(accumulate(map(len, known), initial=0))
        summed = np.stack([embedding[places[a:b]].sum(axis=0) for a, b in bounds], axis=1)
        pretrained = vectors.table()[1][rows].astype(np.float32) * np.float32(vectors.SCALE)
        result: Floats = summed + pretrained @ self.weights["projection"]
        return result

    def _both_ways(self, inputs: Floats, layer: int) -> Floats:
        """One LSTM layer. All networks and both directions take each step together."""
        into, across, bias = (self.weights[f"{name}{layer}"] for name in ("into", "across", "bias"))
        networks, length, width = len(inputs), inputs.shape[1], across.shape[1]
        gates = (np.concatenate([inputs, inputs[:, ::-1]]) @ into + bias).transpose(1, 0, 2)[
            :, :, None
        ]
        state = np.zeros((2 * networks, 1, width), dtype=np.float32)
        cell = state.copy()
        states = np.empty((length, *state.shape), dtype=np.float32)
        for step in range(length):
            # The three sigmoid gates were halved on export: sigmoid(x) = (tanh(x / 2) + 1) / 2.
            active = np.tanh(gates[step] + state @ across)
            opened = active[..., : 3 * width] * np.float32(0.5) + np.float32(0.5)
            cell = (
                opened[..., width : 2 * width] * cell
                + opened[..., :width] * active[..., 3 * width :]
            )
            state = states[step] = opened[..., 2 * width :] * np.tanh(cell)
        ordered = states[:, :, 0].transpose(1, 0, 2)
        return np.concatenate([ordered[:networks], ordered[networks:, ::-1]], axis=2)


@cache
def shipped() -> Ensemble:
    return load(FILE)


def load(path: Path) -> Ensemble:
    with np.load(path) as data:
        labels = json.loads(data["labels"].tobytes())
        weights = {
            name: (data[name] * data[f"{name}_scale"]).astype(np.float32)
            for name in data.files
            if f"{name}_scale" in data.files and name != "embedding"
        }
        embedding = data["embedding"], data["embedding_scale"]
    features = {name: i for i, name in enumerate(labels["features"])}
    return Ensemble(labels["heads"], features, weights, *embedding)


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    result: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return result
