"""Pretrained word vectors, which tell the tagger about words that it never saw in training."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nlp.post import Token
from nlp.words.cache import per_word

FILE = Path(__file__).with_name("vectors.npz")
SCALE = 1 / 4
PREFIXES = "по за про от под при вы пере рас раз на до у с в о"


@cache
def table() -> tuple[dict[str, int], NDArray[np.int8]]:
    """Each lemma's row, and the rows. Row 0 is the zeros of a word that has no vector."""
    with np.load(FILE) as data:
        lemmas, values = data["lemmas"].tobytes().decode().split("\n"), data["values"]
    rows = {lemma: row for row, lemma in enumerate(lemmas, 1)}
    return rows, np.vstack([np.zeros_like(values[:1]), values])


def row_of(token: Token) -> int:
    if token.has("@name"):
        return 0
    return _row(token.lemma)


@per_word
def _row(lemma: str) -> int:
    """A rare verb borrows the vector of a relative: «отшвырнуть» that of «швырнуть»."""
    rows = table()[0]
    bare = [lemma.removeprefix(prefix) for prefix in PREFIXES.split() if lemma.startswith(prefix)]
    relatives = [lemma.removesuffix("ся"), *(word for word in bare if len(word) > 5)]
    return next((rows[word] for word in (lemma, *relatives) if word in rows), 0)
