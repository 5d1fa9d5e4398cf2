"""The setting's spells and gear, found by the names that players give them."""

import re
from functools import lru_cache
from typing import Literal, Self

from pydantic import model_validator

from models.base import Frozen
from models.scene import Use
from rules.kit.phrases import bundled, fold
from rules.kit.typed import closest, mentions, stems

Role = Literal["attack", "defence", "other"]
Harm = Literal["damage", "weakness", "freeze", "curse"]
Does = Literal[Harm, "shield", "ward", "haste", "heal", "gather", "charm", "nothing"]

_LONG_GUN = 50  # centimetres: the book prices a submachine gun by its length
_TYPO = 0.88  # forgives a letter, yet keeps «огненный кнут» apart from «огненный щит»


class Spell(Frozen):
    name: str
    role: Role
    does: Does
    spellings: tuple[str, ...] = ()
    generic: bool = False

    @classmethod
    def invented(cls, name: str, role: Role) -> Self:
        return cls(name=name, role=role, does=_DEEDS[role][0])

    @model_validator(mode="after")
    def _role_fits(self) -> Self:
        if self.does not in _DEEDS[self.role]:
            raise ValueError(f"{self.name}: a spell of role {self.role} cannot do {self.does}")
        return self


# The first of each is what an invented spell of that role does.
_DEEDS: dict[Role, tuple[Does, ...]] = {
    "attack": ("damage", "weakness", "freeze", "curse"),
    "defence": ("shield", "ward"),
    "other": ("charm", "haste", "heal", "gather", "nothing"),
}
ROLES = tuple(_DEEDS)


class GearKind(Frozen):
    price: str
    use: Use
    names: tuple[str, ...]
    firearm: bool = False
    automatic: bool = False
    models: str = ""  # a pattern


class GearWords(Frozen):
    claws: tuple[str, ...]
    healing: tuple[str, ...]
    harmless: tuple[str, ...]
    trifles: tuple[str, ...]
    classes: tuple[str, ...]
    single_shot: str
    automatic: str


class GearCatalogue(Frozen):
    kinds: tuple[GearKind, ...]
    loose: dict[str, tuple[Use, ...]]
    words: GearWords


SPELLS = tuple(map(Spell.model_validate, bundled("rules.books.dozor", "spells.toml")["spells"]))
GEAR = GearCatalogue.model_validate(bundled("rules.books.dozor", "gear.toml"))

_SPELL_BY_STEMS = {" ".join(stems(n)): s for s in SPELLS for n in (s.name, *s.spellings)}
_GEAR_BY_STEMS = {stems(name): kind for kind in GEAR.kinds for name in kind.names}


@lru_cache(maxsize=1024)
def find_spell(name: str) -> Spell | None:
    found = closest(" ".join(stems(name)), _SPELL_BY_STEMS, _TYPO)
    return _SPELL_BY_STEMS[found] if found else None


def spell_doing(does: Does) -> Spell:
    """The best-known spell that does this."""
    return next(spell for spell in SPELLS if spell.does == does)


def spell_name(typed: str) -> str:
    """The catalogue's name for a spell, or the player's own, tidied."""
    known = find_spell(typed)
    return known.name if known else " ".join(typed.replace("_", " ").split())[:40].capitalize()


@lru_cache(maxsize=1024)
def find_gear(text: str) -> GearKind | None:
    """The kind whose name fits most fully; of two such, the one named first."""
    length = re.search(r"(?<!менее )(?<!до )\b(\d{1,3}) ?см", fold(text))
    words = stems(f"{text} длинный" if length and int(length[1]) > _LONG_GUN else text)
    fitting = [name for name in _GEAR_BY_STEMS if set(name) <= set(words)]
    best = min(fitting, key=lambda name: (-len(name), words.index(name[0])), default=None)
    model = next(
        (k for k in GEAR.kinds if k.models and re.search(rf"\b(?:{k.models})", fold(text))), None
    )
    # «Автомат Узи» is what the model is, and «нож Беретта» is still a knife.
    named = _GEAR_BY_STEMS[best] if best else None
    return model if model and (not named or (named.firearm and len(best or ()) == 1)) else named


def is_automatic(name: str) -> bool:
    """What the sheet says of a gun outranks its kind. An unknown one may be anything."""
    if re.search(GEAR.words.single_shot, fold(name)):
        return False
    kind = find_gear(name)
    return not kind or kind.automatic or bool(re.search(GEAR.words.automatic, fold(name)))


def is_unknown(name: str) -> bool:
    return not find_gear(name) and not mentions(name, GEAR.words.trifles)
