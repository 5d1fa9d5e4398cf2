"""The d20 forum fight: describe, roll, confirm."""

from rules.fb.book import ForumFight

RULEBOOK = ForumFight
