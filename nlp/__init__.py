"""Reads Russian fight prose. Knows the language, and no prices and no Telegram."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from models.reading import Reading
from models.scene import Scene
from nlp.files import decode
from nlp.words.inflection import lemma, singular
from nlp.words.names import decline, guess_gender

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = [
    "decline",
    "decode",
    "draw",
    "guess_gender",
    "language",
    "lemma",
    "read",
    "singular",
    "warm_up",
]

# The tagger's matrices are small: BLAS threads would spin, and make reading several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def read(text: str, scene: Scene, *, explain: bool = False) -> Reading:
    """What the scene's actor does in this post. `explain` adds a verdict on every candidate."""
    from nlp.pack import read_pack
    from nlp.pipeline import analysed  # spaCy takes a second to import
    from nlp.report import verdicts

    if scene.pack:
        return read_pack(text, scene, read)
    with analysed(text, scene) as doc:
        reading: Reading = doc._.reading
        return reading.but(verdicts=verdicts(doc._.post)) if explain else reading


def language() -> "Language":
    """The reader as a spaCy pipeline. The actions are `doc.spans["actions"]`."""
    from nlp import pipeline

    return pipeline.language()


def draw(text: str, reading: Reading, kinds: Mapping[str, str]) -> str:
    """A web page with the reading drawn on the text, captioned by `kinds`."""
    from nlp.spans import mark_reading, page

    doc = language().make_doc(text)
    mark_reading(doc, reading)
    return page(doc, kinds)


def warm_up() -> None:
    """Load the dictionaries and the pipeline now, so that the first post does not wait."""
    from models.scene import Person

    read("Сжав зубы, бью кулаком.", Scene(actor=Person(name="Антон")))
