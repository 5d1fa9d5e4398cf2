"""The d20 forum fight: describe, roll, confirm."""

from rules.books.fb.book import ForumFight

RULEBOOK = ForumFight
