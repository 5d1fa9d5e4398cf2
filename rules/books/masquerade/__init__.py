"""Live-action combat of Vampire: the Masquerade, played in text."""

from rules.books.masquerade.book import Masquerade

RULEBOOK = Masquerade
