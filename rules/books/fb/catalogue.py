"""Well-known spells, by Russian name and level."""

from dataclasses import dataclass

from models.scene import Term
from rules.kit.phrases import bundled, fold


@dataclass(frozen=True)
class Spell:
    term: Term
    level: int


def _spell(entry: str, level: str) -> Spell:
    name, *spellings = entry.split(" / ")
    return Spell(Term(name=name, spellings=tuple(spellings)), int(level))


SPELLS = tuple(
    _spell(entry, level)
    for level, entries in bundled("rules.books.fb", "spells.toml").items()
    for entry in entries
)
_BY_NAME = {fold(name): s for s in SPELLS for name in (s.term.name, *s.term.spellings)}


def level_of(name: str) -> int | None:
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
