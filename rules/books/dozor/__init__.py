"""The Night Watch duel, after the rules by Cados."""

from rules.books.dozor.book import Dozor

RULEBOOK = Dozor
