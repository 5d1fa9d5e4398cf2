"""Builds the word vectors that ship: `python -m training.vectors FOLDER`.

The source is Navec's vectors of Russian fiction, as spaCy's `ru_core_news_lg` carries them.
"""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.progress import track
from spacy.vocab import Vocab

from nlp.tagger.vectors import FILE
from nlp.words.dictionary import from_dictionary, is_proper, lemma_of, parses
from nlp.words.spelling import CYRILLIC

WIDTH = 160


def main(
    model: Annotated[Path, typer.Argument(help="The model's folder, which holds vocab/.")],
) -> None:
    vocab = Vocab().from_disk(model / "vocab")
    table = np.array(vocab.vectors.data)
    lemmas, forms = _group({vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()})
    for rows in forms.values():  # the tagger knows the grammar already, and wants the meaning
        table[rows] -= table[rows].mean(axis=0) * len(rows) / (len(rows) + 20)
    pooled = np.stack([table[rows].sum(axis=0) for rows in lemmas.values()])
    pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
    _, axes = np.linalg.eigh(pooled.T @ pooled)
    reduced = pooled @ axes[:, ::-1][:, :WIDTH]
    reduced /= np.linalg.norm(reduced, axis=1, keepdims=True)
    values = np.clip(np.round(reduced * WIDTH**0.5 * 4), -15, 15).astype(np.int8)
    names = np.frombuffer("\n".join(lemmas).encode(), dtype=np.uint8)
    np.savez_compressed(FILE, lemmas=names, values=values)


def _group(words: dict[str, int]) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """The rows of each lemma, and of each grammatical form."""
    lemmas, forms = defaultdict(list), defaultdict(list)
    for word, row in track(words.items(), "Lemmatising"):
        if CYRILLIC.match(word) and "-" not in word:
            parse = parses(word)[0]
            if from_dictionary(parse) and not is_proper(parse):
                lemmas[lemma_of(parse)].append(row)
                forms[str(parse.tag)].append(row)
    return dict(sorted(lemmas.items())), forms


if __name__ == "__main__":
    typer.run(main)
