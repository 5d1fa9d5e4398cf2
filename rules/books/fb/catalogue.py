"""Well-known spells, by Russian name: what sort each is, and its level."""

from dataclasses import dataclass
from typing import Literal, cast

from models.scene import Term
from rules.books.fb.ruleset import OwnSpell, Rules
from rules.books.fb.words import is_a
from rules.kit.phrases import bundled, fold
from rules.kit.spellbook import house_spell

Sort = Literal["attack", "blast", "effect", "boon", "defence", "healing", "harmless"]


@dataclass(frozen=True)
class Spell:
    term: Term
    sort: Sort
    level: int | None


def _spell(entry: str, sort: Sort, level: str) -> Spell:
    name, *spellings = entry.split(" / ")
    term = Term(name=name, spellings=tuple(spellings))
    return Spell(term, sort, int(level) if level.isdecimal() else None)


SPELLS = tuple(
    _spell(entry, cast(Sort, sort), level)
    for sort, levels in bundled("rules.books.fb", "spells.toml").items()
    for level, entries in levels.items()
    for entry in entries
)
_BY_NAME = {fold(name): s for s in SPELLS for name in (s.term.name, *s.term.spellings)}


def sort_of(name: str) -> Sort | None:
    """From the catalogue, or else from the words of the name."""
    if spell := _BY_NAME.get(fold(name)):
        return spell.sort
    worded: tuple[Sort, ...] = ("healing", "defence", "blast")
    return next((sort for sort in worded if is_a(sort, name)), None)


def ours(name: str, rules: Rules) -> OwnSpell | None:
    return house_spell(rules.spellbook, name, identity)


def level_of(name: str, rules: Rules) -> int | None:
    if (own := ours(name, rules)) and own.level is not None:
        return own.level
    spell = _BY_NAME.get(fold(name))
    return spell.level if spell else None


def identity(name: str) -> str:
    """The same for every name of one spell."""
    spell = _BY_NAME.get(fold(name))
    return fold(spell.term.name if spell else name)


def term(name: str) -> Term:
    """A spell under this name, which also answers to its well-known ones."""
    spell = _BY_NAME.get(fold(name))
    return Term(name=name, spellings=(spell.term.name, *spell.term.spellings) if spell else ())
