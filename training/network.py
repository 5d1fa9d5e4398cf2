"""The tagger in PyTorch: summed feature embeddings, two BiLSTM layers and a head per question."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nlp.tagger import vectors
from nlp.tagger.network import HEADS, LAYERS

WIDTH = 128
STATE = 96
HIDDEN = 160
DROPOUT = 0.3


@dataclass(frozen=True)
class Inputs:
    """A batch of posts, padded to one length."""

    features: Tensor  # every token's features, end to end
    offsets: Tensor  # where each token's features begin
    strengths: Tensor  # 0 for a feature that is hidden this time
    pretrained: Tensor  # post, token, vector


class Tagger(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, WIDTH, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.08)
        self.projection = nn.Linear(vectors.table()[1].shape[1], WIDTH, bias=False)
        self.layers = nn.ModuleList(
            nn.LSTM(2 * STATE if layer else WIDTH, STATE, batch_first=True, bidirectional=True)
            for layer in range(LAYERS)
        )
        self.hidden = nn.Linear(2 * STATE + WIDTH, HIDDEN)
        self.output = nn.Linear(HIDDEN, sum(map(len, HEADS.values())))
        with torch.no_grad():
            self.projection.weight *= 0.5
            self.output.bias[0] = 5.0  # most words are no action
            self.output.bias[-2] = 5.0  # nor godmod

    def forward(self, inputs: Inputs) -> dict[str, Tensor]:
        """For each head, the log-probability of each choice at each token."""
        summed = self.embedding(inputs.features, inputs.offsets, inputs.strengths)
        embedded = summed.view(*inputs.pretrained.shape[:2], WIDTH) + self.projection(
            inputs.pretrained
        )
        states = embedded = self._drop(embedded)
        for layer in self.layers:
            states = self._drop(layer(states)[0])
        hidden = self.hidden(torch.cat([states, embedded], dim=2)).relu()
        parts = self.output(hidden).split([len(choices) for choices in HEADS.values()], dim=2)
        return {name: part.log_softmax(dim=2) for name, part in zip(HEADS, parts, strict=True)}

    def _drop(self, values: Tensor) -> Tensor:
        """One mask for a whole post, which is cheaper than one a token and suits an LSTM."""
        mask = torch.ones(len(values), 1, values.shape[2])
        return values * nn.functional.dropout(mask, DROPOUT, self.training)


def export(networks: list[Tagger], features: list[str]) -> dict[str, NDArray[np.generic]]:
    """The arrays of `weights.npz`, as bytes with a scale for each row."""
    states = [network.state_dict() for network in networks]

    def stacked(name: str) -> Tensor:
        return torch.stack([state[name] for state in states])

    weights = {
        "embedding": stacked("embedding.weight").transpose(0, 1),
        "projection": stacked("projection.weight").mT,
    }
    for name in ("hidden", "output"):
        weights |= {
            name: stacked(f"{name}.weight").mT,
            f"{name}_bias": stacked(f"{name}.bias")[:, None],
        }
    for layer in range(LAYERS):
        into, across, bias, more_bias = (
            _gates(
                torch.cat([stacked(f"layers.{layer}.{name}_l0{way}") for way in ("", "_reverse")])
            )
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        weights |= {
            f"into{layer}": into.mT,
            f"across{layer}": across.mT,
            f"bias{layer}": (bias + more_bias)[:, None],
        }
    arrays: dict[str, NDArray[np.generic]] = {
        "features": np.frombuffer("\0".join(features).encode(), dtype=np.uint8)
    }
    for name, weight in weights.items():
        scale = weight.abs().amax(dim=-1, keepdim=True).clamp(min=1e-6) / 127
        arrays[name] = (weight / scale).round().to(torch.int8).contiguous().numpy()
        arrays[f"{name}_scale"] = scale.contiguous().numpy()
    return arrays


def _gates(weight: Tensor) -> Tensor:
    """Puts the sigmoid gates first and halves them, so that one tanh computes all four."""
    enter, forget, new, leave = weight.chunk(4, dim=1)
    return torch.cat([enter / 2, forget / 2, leave / 2, new], dim=1)
