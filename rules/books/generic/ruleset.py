"""The settings of `ruleset.toml`, with their bounds."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from models.action import Kind
from models.base import Frozen
from models.note import Refusal
from rules.books.generic.words import say
from rules.dice import canonical
from rules.kit.clocks import QuietHours
from rules.kit.phrases import fold
from rules.kit.ruleset import Ruleset, Strictness
from rules.kit.sheets import COMMON
from rules.kit.typed import closest, teachable
from rules.kit.words import KINDS

MOST = 1000  # of any figure
OTHER = "other"  # in [prices] and [damage]: every action that is not listed
CATEGORIES = ("attack", "defence", "movement")
SHEET_KEYS = ("health", "budget", "gear", "damage")

_PLAIN_DICE = re.compile(r"([1-9]|1\d|20)d([2-9]|[1-9]\d\d?|1000)(k[hl][1-9])?([-+]\d{1,3})?")


def _words(text: str) -> str:
    if not teachable(text):
        raise ValueError(say("bad_words"))
    return text


def _dice(text: str) -> str:
    with suppress(Refusal):
        expression, comment = canonical(text, default="")
        if _PLAIN_DICE.fullmatch(expression) and not comment:
            return expression
    raise ValueError(say("bad_dice"))


def _hour(text: str) -> str:
    if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError(say("bad_hour"))
    return text


def _among(name: str, known: Iterable[str], phrase: str) -> str:
    names = {fold(label): kind for kind, label in KINDS.items()}
    known = list(known)
    if name not in known:
        meant = closest(names.get(fold(name), name), known, 0.6)
        hint = say("perhaps", meant=meant) if meant else say("possible", names=", ".join(known))
        raise ValueError(f"{say(phrase, name=name)} {hint if known else ''}".strip())
    return name


def _kind(name: str, info: ValidationInfo) -> str:
    if name in info.data.get("actions", ()):
        raise ValueError(say("priced_in_place", name=name))
    return _among(name, (*Kind, OTHER), "no_such_kind")


def _kind_or_action(name: str, info: ValidationInfo) -> str:
    return _among(name, (*Kind, *info.data.get("actions", ())), "no_such_kind")


def _group(name: str, info: ValidationInfo) -> str:
    groups = (*info.data.get("categories", ()), *info.data.get("actions", ()), *Kind)
    return _among(name, groups, "no_such_group")


def _new_action(name: str) -> str:
    for kind, label in {**KINDS, OTHER: OTHER}.items():
        if fold(name) in (kind, fold(label)):
            raise ValueError(say("action_exists", kind=kind))
    return name


def _category(name: str) -> str:
    """`defense = […]` would be a new category that defends against nothing."""
    known = {each: key for key in CATEGORIES for each in (key, say(f"group_{key}"))}
    if name not in CATEGORIES and (meant := closest(name, known)):
        raise ValueError(say("category_exists", key=known[meant]))
    return name


def _new_figure(name: str, info: ValidationInfo) -> str:
    common = (each for field in COMMON for each in (field.key, field.label, *field.aliases))
    ours = (*SHEET_KEYS, *(say(f"label_{key}") for key in SHEET_KEYS))
    if fold(name) in map(fold, (*common, *ours, *info.data.get("stats", ()))):
        raise ValueError(say("name_taken"))
    return name


Amount = Annotated[float, Field(ge=0, le=MOST)]
Change = Annotated[float, Field(ge=-MOST, le=MOST)]
Whole = Annotated[int, Field(ge=-MOST, le=MOST)]
Words = Annotated[str, AfterValidator(_words)]
WordList = Annotated[tuple[Words, ...], Field(max_length=30)]
Name = Annotated[str, Field(max_length=24), AfterValidator(_words)]
Hour = Annotated[str, AfterValidator(_hour)]
KindKey = Annotated[str, AfterValidator(_kind)]
FigureName = Annotated[Name, AfterValidator(_new_figure)]
Members = tuple[Annotated[str, AfterValidator(_kind_or_action)], ...]


class NewAction(Frozen):
    words: WordList = ()  # with none, its name is its word
    spell: bool = False  # the words name a spell, so it also counts as `cast`
    price: Amount | None = None
    damage: Amount | None = None  # with any, it is an attack
    healing: Amount = 0


class Spells(Frozen):
    defence: WordList
    healing: WordList
    harmless: WordList
    heals: Amount


class Stat(Frozen):
    min: Whole = 0
    max: Whole = 10
    start: Whole | None = None  # for a sheet that does not say; else `min`

    @property
    def usual(self) -> int:
        return self.min if self.start is None else self.start

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self.min <= self.usual <= self.max:
            raise ValueError(say("bad_stat"))
        return self


class Pool(Frozen):
    size: Amount
    regen: Amount = 0
    costs: dict[str, Change] = {}


class Result(Frozen):
    min: Whole
    name: Annotated[str, Field(min_length=1, max_length=30)]
    damage: Amount  # multiplies the attack's own


class Resolution(Frozen):
    by: Literal["defender", "referee", "threshold", "opposed"]
    dice: Annotated[str, AfterValidator(_dice)]
    threshold: Whole
    attack_stat: str
    defence_stat: str
    defence_bonus: Whole
    ties: Literal["defender", "attacker"]

    @property
    def by_dice(self) -> bool:
        return self.by in ("threshold", "opposed")


class Clock(Frozen):
    minutes: Annotated[int, Field(ge=0, le=30 * 24 * 60)]
    warn_minutes: Annotated[int, Field(ge=0, le=30 * 24 * 60)]
    late: Literal["remind", "skip", "defeat"]
    skips: Annotated[int, Field(ge=1, le=20)]
    quiet_from: Hour
    quiet_until: Hour
    utc_offset: Annotated[float, Field(ge=-12, le=14)]

    @property
    def quiet(self) -> QuietHours:
        return QuietHours(self.quiet_from, self.quiet_until, self.utc_offset)


class Checks(Frozen):
    budget: Strictness
    limits: Strictness
    pools: Strictness
    length: Strictness


class Rules(Ruleset):
    """A table that names the entries of another comes after it, for its validator to see them."""

    unit: Annotated[str, Field(max_length=20)]
    budget: Amount
    health: Amount
    min_length: Annotated[int, Field(ge=0, le=4096)]
    actions: Annotated[
        dict[Annotated[Name, AfterValidator(_new_action)], NewAction], Field(max_length=30)
    ] = {}
    prices: dict[KindKey, Amount]
    damage: dict[KindKey, Amount]
    categories: Annotated[
        dict[Annotated[Name, AfterValidator(_category)], Members], Field(max_length=12)
    ]
    limits: dict[Annotated[str, AfterValidator(_group)], Annotated[int, Field(ge=0, le=100)]] = {}
    spells: Spells
    stats: Annotated[dict[FigureName, Stat], Field(max_length=6)] = {}
    pools: Annotated[dict[FigureName, Pool], Field(max_length=4)] = {}
    resolution: Resolution
    results: Annotated[tuple[Result, ...], Field(max_length=12)] = ()
    clock: Clock
    checks: Checks

    @field_validator("pools")
    @classmethod
    def _costs_name_groups(cls, pools: Mapping[str, Pool], info: ValidationInfo) -> object:
        for pool in pools.values():
            for name in pool.costs:
                _group(name, info)
        return pools

    @field_validator("resolution")
    @classmethod
    def _stats_exist(cls, resolution: Resolution, info: ValidationInfo) -> Resolution:
        for name in filter(None, (resolution.attack_stat, resolution.defence_stat)):
            _among(name, info.data.get("stats", ()), "no_such_stat")
        return resolution

    @field_validator("results")
    @classmethod
    def _ascending(cls, results: tuple[Result, ...]) -> tuple[Result, ...]:
        if len({row.min for row in results}) < len(results):
            raise ValueError(say("bad_results"))
        return tuple(sorted(results, key=lambda row: row.min))
