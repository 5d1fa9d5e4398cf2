"""Phrases that the rulebook asks the reader to listen for."""

from collections.abc import Mapping, Sequence
from itertools import product

from models.scene import Term
from rules.books.dozor.catalogue import GEAR
from rules.books.dozor.words import say


def _escapes(words: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    pairs = product(["от", "из-под"], words["attack"])
    return (*words["phrases"], *map(" ".join, pairs))


CLAWS = Term(name=GEAR.words.claws[0], spellings=GEAR.words.claws[1:])
HEALING = Term(name=GEAR.words.healing[0], spellings=GEAR.words.healing[1:])
PROTECTION = Term(name="защитный", spellings=("защита", "охранный"))
# With no sheet to give the race, only the words tell a vampire's change from a beast's.
VAMPIRE_FORM = Term(
    name="боевая форма",
    spellings=("боевой облик", "истинный облик", "вампирский облик", "вампирская форма"),
)
ESCAPE = Term(name="уход с линии", spellings=_escapes(say.tables["escape"]))
ALL = (CLAWS, HEALING, PROTECTION, VAMPIRE_FORM, ESCAPE)
