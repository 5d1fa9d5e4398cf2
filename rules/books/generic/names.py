"""Checks of the names and words that a house-rules file makes up or refers to."""

import re
from collections.abc import Iterable
from contextlib import suppress

from pydantic import ValidationInfo

from models.action import Kind
from models.note import Refusal
from rules.books.generic.words import say
from rules.dice import canonical
from rules.kit.phrases import fold
from rules.kit.sheets import COMMON
from rules.kit.typed import closest, teachable
from rules.kit.words import KINDS

OTHER = "other"  # in [prices] and [damage]: every action that is not listed
CATEGORIES = ("attack", "defence", "movement")
SHEET_KEYS = ("health", "budget", "gear", "damage")

_PLAIN_DICE = re.compile(r"([1-9]|1\d|20)d([2-9]|[1-9]\d\d?|1000)(k[hl][1-9])?([-+]\d{1,3})?")


def words(text: str) -> str:
    if not teachable(text):
        raise ValueError(say("bad_words"))
    return text


def plain_dice(text: str) -> str:
    with suppress(Refusal):
        expression, comment = canonical(text, default="")
        if _PLAIN_DICE.fullmatch(expression) and not comment:
            return expression
    raise ValueError(say("bad_dice"))


def hour(text: str) -> str:
    if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError(say("bad_hour"))
    return text


def among(name: str, known: Iterable[str], phrase: str) -> str:
    names = {fold(label): kind for kind, label in KINDS.items()}
    known = list(known)
    if name not in known:
        meant = closest(names.get(fold(name), name), known, 0.6)
        hint = say("perhaps", meant=meant) if meant else say("possible", names=", ".join(known))
        raise ValueError(f"{say(phrase, name=name)} {hint if known else ''}".strip())
    return name


def priced_kind(name: str, info: ValidationInfo) -> str:
    if name in info.data.get("actions", ()):
        raise ValueError(say("priced_in_place", name=name))
    return among(name, (*Kind, OTHER), "no_such_kind")


def kind_or_action(name: str, info: ValidationInfo) -> str:
    return among(name, (*Kind, *info.data.get("actions", ())), "no_such_kind")


def group(name: str, info: ValidationInfo) -> str:
    groups = (*info.data.get("categories", ()), *info.data.get("actions", ()), *Kind)
    return among(name, groups, "no_such_group")


def new_action(name: str) -> str:
    for kind, label in {**KINDS, OTHER: OTHER}.items():
        if fold(name) in (kind, fold(label)):
            raise ValueError(say("action_exists", kind=kind))
    return name


def category(name: str) -> str:
    """`defense = […]` would be a new category that defends against nothing."""
    known = {each: key for key in CATEGORIES for each in (key, say(f"group_{key}"))}
    if name not in CATEGORIES and (meant := closest(name, known)):
        raise ValueError(say("category_exists", key=known[meant]))
    return name


def new_figure(name: str, info: ValidationInfo) -> str:
    common = (each for field in COMMON for each in (field.key, field.label, *field.aliases))
    ours = (*SHEET_KEYS, *(say(f"label_{key}") for key in SHEET_KEYS))
    if fold(name) in map(fold, (*common, *ours, *info.data.get("stats", ()))):
        raise ValueError(say("name_taken"))
    return name
