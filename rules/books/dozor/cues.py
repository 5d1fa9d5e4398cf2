"""Phrases that the rulebook asks the reader to listen for."""

from models.scene import Term
from rules.books.dozor.catalogue import GEAR

CLAWS = Term(name=GEAR.words.claws[0], spellings=GEAR.words.claws[1:])
HEALING = Term(name=GEAR.words.healing[0], spellings=GEAR.words.healing[1:])
PROTECTION = Term(name="защитный", spellings=("защита", "охранный"))
# With no sheet to give the race, only the words tell a vampire's change from a beast's.
VAMPIRE_FORM = Term(
    name="боевая форма",
    spellings=("боевой облик", "истинный облик", "вампирский облик", "вампирская форма"),
)
ALL = (CLAWS, HEALING, PROTECTION, VAMPIRE_FORM)
