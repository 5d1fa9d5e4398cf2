"""Builds the word vectors that ship, from the Navec news vectors in the natasha package.

Run it as `python -m training.vectors`.
"""

from collections import defaultdict
from importlib.metadata import distribution

import numpy as np
from navec import Navec
from rich.progress import track

from nlp.tagger.vectors import FILE
from nlp.words.dictionary import from_dictionary, is_proper, lemma_of, parses
from nlp.words.spelling import CYRILLIC

SOURCE = "natasha/data/emb/navec_news_v1_1B_250K_300d_100q.tar"
WIDTH = 128


def main() -> None:
    navec = Navec.load(str(distribution("natasha").locate_file(SOURCE)))
    table = navec.pq.unpack()
    rows = _rows_by_lemma(navec.vocab.words)
    weights = np.sqrt(np.asarray(navec.vocab.counts, dtype=np.float32))
    # News has few verbs in the first person, so a lemma pools all of its forms.
    pooled = np.stack([weights[forms] @ table[forms] for forms in rows.values()])
    pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
    pooled -= pooled.mean(axis=0)
    _, axes = np.linalg.eigh(pooled.T @ pooled)
    reduced = pooled @ axes[:, ::-1][:, :WIDTH]
    reduced /= np.linalg.norm(reduced, axis=1, keepdims=True)
    values = np.clip(np.round(reduced * WIDTH**0.5 * 8), -31, 31).astype(np.int8)
    lemmas = np.frombuffer("\n".join(rows).encode(), dtype=np.uint8)
    np.savez_compressed(FILE, lemmas=lemmas, values=values)


def _rows_by_lemma(words: list[str]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, word in enumerate(track(words, "Lemmatising")):
        if CYRILLIC.match(word) and "-" not in word:
            parse = parses(word)[0]
            if from_dictionary(parse) and not is_proper(parse):
                rows[lemma_of(parse)].append(row)
    return dict(sorted(rows.items()))


if __name__ == "__main__":
    main()
