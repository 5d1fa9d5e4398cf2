"""Reads Russian fight prose. Knows the language, and no prices and no Telegram."""

import os

from models.reading import Reading
from models.scene import Scene
from nlp.files import decode
from nlp.words.inflection import lemma
from nlp.words.names import decline, guess_gender

__all__ = ["decline", "decode", "guess_gender", "lemma", "read", "warm_up"]

# The tagger's matrices are small: BLAS threads would spin, and make reading several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def read(text: str, scene: Scene, *, explain: bool = False) -> Reading:
    """What the scene's actor does in this post. `explain` adds a verdict on every candidate."""
    from nlp.pipeline import analyse  # spaCy takes a second to import
    from nlp.report import report

    return report(analyse(text, scene), explain=explain)


def warm_up() -> None:
    """Load the dictionaries and the pipeline now, so that the first post does not wait."""
    from models.scene import Person

    read("Бью кулаком.", Scene(actor=Person(name="Антон")))
