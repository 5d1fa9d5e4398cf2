"""Writes trained networks as `weights.npz`: bytes with a scale for each row, and their labels."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nlp.tagger import vectors
from nlp.tagger.network import PADDING
from training.examples import HEADS, Example
from training.network import LAYERS, Inputs, Tagger


def export(path: Path, networks: list[Tagger], features: list[str], sample: Example) -> None:
    """PyTorch's answers for the sample go in too, so that a test can hold NumPy's to them."""
    labels = {"heads": HEADS, "features": features}
    arrays: dict[str, Any] = {
        "labels": _json(labels),
        "sample": _json([sample.features, sample.rows]),
    }
    answers = [_answers(network, features, sample) for network in networks]
    arrays["sample_answers"] = torch.stack(answers).half().numpy()
    for name, weight in _weights(networks).items():
        scale = weight.abs().amax(dim=-1, keepdim=True).clamp(min=1e-6) / 127
        arrays[name] = (weight / scale).round().to(torch.int8).contiguous().numpy()
        arrays[f"{name}_scale"] = scale.contiguous().numpy()
    np.savez_compressed(path, **arrays)


def _json(value: object) -> Any:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), dtype=np.uint8)


def _answers(network: Tagger, features: list[str], sample: Example) -> Tensor:
    index = {feature: i for i, feature in enumerate(features)}
    known = [[index[f] for f in token if f in index] for token in sample.features + [[]] * PADDING]
    found = torch.tensor([each for token in known for each in token])
    offsets = torch.tensor([0, *map(len, known[:-1])]).cumsum(0)
    pretrained = torch.from_numpy(vectors.table()[1][[sample.rows + [0] * PADDING], :])
    with torch.no_grad():
        heads = network(Inputs(found, offsets, torch.ones(len(found)), pretrained * vectors.SCALE))
    return torch.cat(list(heads.values()), dim=2)[0, :-PADDING].exp()


def _weights(networks: list[Tagger]) -> dict[str, Tensor]:
    states = [network.state_dict() for network in networks]

    def stacked(name: str) -> Tensor:
        return torch.stack([state[name] for state in states])

    def both_ways(layer: int, name: str) -> Tensor:
        ways = [stacked(f"layers.{layer}.{name}_l0{way}") for way in ("", "_reverse")]
        return _gates(torch.cat(ways))

    weights = {
        "embedding": stacked("embedding.weight").transpose(0, 1),
        "projection": stacked("projection.weight").mT,
    }
    for name in ("hidden", "output"):
        weights[name] = stacked(f"{name}.weight").mT
        weights[f"{name}_bias"] = stacked(f"{name}.bias")[:, None]
    for layer in range(LAYERS):
        weights[f"into{layer}"] = both_ways(layer, "weight_ih").mT
        weights[f"across{layer}"] = both_ways(layer, "weight_hh").mT
        weights[f"bias{layer}"] = (both_ways(layer, "bias_ih") + both_ways(layer, "bias_hh"))[
            :, None
        ]
    return weights


def _gates(weight: Tensor) -> Tensor:
    """Puts the sigmoid gates first and halves them, so that one tanh computes all four."""
    enter, forget, new, leave = weight.chunk(4, dim=1)
    return torch.cat([enter / 2, forget / 2, leave / 2, new], dim=1)
