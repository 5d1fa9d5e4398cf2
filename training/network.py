"""The tagger in PyTorch: summed feature embeddings, two BiLSTM layers and a head per question."""

from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor, nn

from nlp.tagger import vectors
from training.examples import HEADS

LAYERS = 2
WIDTH = 128
STATE = 80
HIDDEN = 160
DROPOUT = 0.25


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
            starts = dict(zip(HEADS, accumulate(map(len, HEADS.values()), initial=0), strict=False))
            for rare in ("kind", "wound", "godmod"):  # most words are none of these
                self.output.bias[starts[rare]] = 5.0

    def forward(self, inputs: Inputs) -> dict[str, Tensor]:
        """For each head, the log-probability of each choice at each token."""
        summed = self.embedding(inputs.features, inputs.offsets, inputs.strengths)
        embedded = summed.view(*inputs.pretrained.shape[:2], WIDTH) + self.projection(
            inputs.pretrained
        )
        states = embedded = self._drop(embedded)
        for place, layer in enumerate(self.layers):
            states = self._drop(layer(states)[0] + (states if place else 0))
        hidden = self.hidden(torch.cat([states, embedded], dim=2)).relu()
        parts = (
            self.output(hidden).float().split([len(choices) for choices in HEADS.values()], dim=2)
        )
        return {name: part.log_softmax(dim=2) for name, part in zip(HEADS, parts, strict=True)}

    def _drop(self, values: Tensor) -> Tensor:
        """One mask for a whole post, which is cheaper than one a token and suits an LSTM."""
        mask = torch.ones(len(values), 1, values.shape[2])
        return values * nn.functional.dropout(mask, DROPOUT, self.training)
