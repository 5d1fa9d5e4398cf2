"""Runs the trained networks in NumPy. `training/network.py` is the same network in PyTorch."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from models.action import Kind, Means, Zone
from nlp.tagger import vectors

FILE = Path(__file__).with_name("weights.npz")
Floats = NDArray[np.float32]
# What the network says of each token. The first choice of each head is "nothing".
HEADS: dict[str, tuple[object, ...]] = {
    "kind": (None, *(kind.value for kind in Kind)),
    "zone": (None, *get_args(Zone)),
    "means": (None, *get_args(Means)),
    "count": (1, 2, 3, 4),  # only a training signal: the rules count better
    "godmod": (False, True),
}
LAYERS = 2
PADDING = 1


@dataclass(frozen=True)
class Ensemble:
    """Several networks of one shape. The first axis of each weight is the network."""

    features: dict[str, int]
    weights: dict[str, Floats]

    def predict(self, described: list[list[str]], rows: list[int]) -> dict[str, Floats]:
        """For each head, the probability of each choice at each token."""
        # Training pads every post with blank tokens, so the backward pass starts on some here too.
        embedded = self._embed(described + [[]] * PADDING, rows + [0] * PADDING)
        states = embedded
        for layer in range(LAYERS):
            states = self._both_ways(states, layer)
        w = self.weights
        hidden = np.concatenate([states, embedded], axis=2) @ w["hidden"] + w["hidden_bias"]
        scores = np.maximum(hidden, 0) @ w["output"] + w["output_bias"]
        parts = np.split(
            scores[:, :-PADDING], list(accumulate(map(len, HEADS.values())))[:-1], axis=2
        )
        return {name: _softmax(part).mean(axis=0) for name, part in zip(HEADS, parts, strict=True)}

    def _embed(self, described: list[list[str]], rows: list[int]) -> Floats:
        known = self.features
        embedding = self.weights["embedding"]  # feature, network, width
        summed = np.stack(
            [embedding[[known[f] for f in token if f in known]].sum(axis=0) for token in described],
            axis=1,
        )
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
        names = data["features"].tobytes().decode().split("\0")
        weights = {
            name: (data[name] * data[f"{name}_scale"]).astype(np.float32)
            for name in data.files
            if f"{name}_scale" in data.files
        }
    return Ensemble({name: i for i, name in enumerate(names)}, weights)


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    result: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return result
