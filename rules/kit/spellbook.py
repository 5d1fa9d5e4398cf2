"""Spells that a chat's house rules add to a rulebook, or give figures of their own."""

from collections.abc import Callable, Mapping
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field

from models.base import Frozen
from rules.kit.typed import stems, teachable
from rules.kit.words import say

MOST_HOUSE_SPELLS = 60


def _words(text: str) -> str:
    if not teachable(text):
        raise ValueError(say("bad_spell_name"))
    return text


SpellName = Annotated[str, AfterValidator(_words)]


class HouseSpell(Frozen):
    words: Annotated[tuple[SpellName, ...], Field(max_length=10)] = ()  # its other names


S = TypeVar("S", bound=HouseSpell)


def house_spell(spellbook: Mapping[str, S], name: str, usual: Callable[[str], str]) -> S | None:
    """`usual` gives the one name that the rulebook's catalogue has for all of a spell's."""
    wanted = stems(usual(name))
    for key, spell in spellbook.items():
        if any(stems(usual(each)) == wanted for each in (key, *spell.words)):
            return spell
    return None
