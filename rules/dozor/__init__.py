"""The Night Watch duel, after the rules by Cados."""

from rules.dozor.book import Dozor

RULEBOOK = Dozor
