"""The tagger's answers for one post."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from nlp.post import Post, Token
from nlp.tagger.features import describe, visible_tokens
from nlp.tagger.network import Ensemble, Floats
from nlp.tagger.vectors import row_of

WINDOW = 400  # tokens


@dataclass(frozen=True)
class Answers:
    tokens: list[Token]
    labels: dict[str, list[Any]]
    heads: dict[str, Floats]  # by token and choice, as the mean of the networks
    deeds: Floats  # by token and kind: it names such a deed, the author's, done in this post

    def of(self, head: str, place: int) -> dict[Any, float]:
        return dict(zip(self.labels[head], self.heads[head][place].tolist(), strict=True))


def ask(ensemble: Ensemble, post: Post) -> Answers | None:
    """The networks have seen only posts of ordinary length, so a longer one goes in parts."""
    tokens = visible_tokens(post)
    if not tokens:
        return None
    described, rows = describe(post, tokens), [row_of(token) for token in tokens]
    cuts = [0]
    for place, token in enumerate(tokens):
        if place - cuts[-1] >= (WINDOW if token.opens_sentence else 2 * WINDOW):
            cuts.append(place)
    parts = [ensemble.predict(described[a:b], rows[a:b]) for a, b in pairwise([*cuts, len(tokens)])]
    each = {head: np.concatenate([part[head] for part in parts], axis=1) for head in ensemble.heads}
    # The first choice of `kind` is "none", of `doer` the author, and of `status` "done".
    deeds = (each["kind"] * each["doer"][..., :1] * each["status"][..., :1]).mean(axis=0)
    deeds[:, 0] = 0
    return Answers(
        tokens, ensemble.heads, {head: p.mean(axis=0) for head, p in each.items()}, deeds
    )
