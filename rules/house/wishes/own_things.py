"""Traits as settings of the own-rules book, for an action and for the effect that it lays."""

import re
from typing import Any

from rules.house.wishes import formulas, own_effects, subjects
from rules.house.wishes.amendment import Amendment, Unclear
from rules.house.wishes.sentence import figure, listed
from rules.house.wishes.traits import LASTING, USUAL_EFFECTS, Traits, usual_pools
from rules.house.wishes.words import say

_ELSEWHERE = {"price": "prices", "damage": "damage", "cooldown": "cooldowns", "uses": "uses"}
_OF_AN_EFFECT = {*LASTING, "is_effect", "is_new"}
_LAYING = {*LASTING, "inflicts"}
_PER_TURN = {"damage": "tick", "healing": "mending", "lessens": "shield"}


def describe(rules: Amendment, subject: str, traits: Traits) -> None:
    effect, key = own_effects.known(rules, subject), subjects.action(rules, subject)
    per_turn = Traits([(_PER_TURN.get(name, name), groups) for name, groups in traits])
    is_own_action = key in rules.names("actions") and not traits.names & set(LASTING)
    is_effect = "is_effect" in traits or (effect and not is_own_action)
    if is_effect and per_turn.names <= _OF_AN_EFFECT:
        name = own_effects.define(rules, effect or rules.new_name(subject), per_turn)
        own_effects.hint_at_use(rules, name)
    elif traits.names <= _LAYING and (zone := subjects.zone(rules, subject)):
        rules.put(("inflicts", zone), own_effects.laid_by(rules, subject, traits))
    elif "bare" in traits and not key:
        raise Unclear(subject)
    else:
        only_lasts = traits.names & _LAYING == {"turns"}  # «кислота наносит 2 урона 3 хода»
        key = None if key == "item" and "healing" in traits else key  # «зелье» is a new action
        _action(rules, subject, key, effect, per_turn if only_lasts and not effect else traits)


def _action(
    rules: Amendment, subject: str, known: str | None, effect: str | None, traits: Traits
) -> None:
    key = known or _new_action(rules, subject, effect, traits)
    attacks = ("attack", *rules.get("categories", "attack"), *rules.names("actions"))
    if "bare" in traits and key in attacks:
        raise say.refusal("price_or_damage", name=subjects.label(key), n=traits.value("bare"))
    if key == "strike" and re.search(r"меч|кулак|оруж|топор|нож|рук", subject):
        rules.note("any_strike")
    for name, groups in traits:
        _give_figure(rules, key, name, groups)
        _give_nature(rules, key, name, groups.get("value", ""))
    if traits.names & _LAYING or (effect and not known):
        laid = own_effects.laid_by(rules, subjects.label(key).lower(), traits)
        own_effects.attach(rules, key, laid)
    if not known:
        _hint_at_new(rules, key)


def _new_action(rules: Amendment, subject: str, effect: str | None, traits: Traits) -> str:
    if "is_new" not in traits and (meant := subjects.nearly(rules, subject, 0.85)):
        raise say.refusal("perhaps_action", name=subject, meant=meant)
    if "is_new" not in traits and not _may_be_new(rules, subject, traits):
        raise Unclear(subject)
    name = effect or rules.new_name(subject)
    words = USUAL_EFFECTS.get(name, {}).get("words")
    is_spell = re.search(say.tables["words"]["magic"], subject)
    rules.put(
        ("actions", name),
        {"words": [name, *words]} if words else {"spell": True} if is_spell else {},
    )
    return name


def _may_be_new(rules: Amendment, subject: str, traits: Traits) -> bool:
    """Not a pool, something only forbidden, or a stray word of a later clause."""
    is_pool = rules.find(subject, [*rules.names("pools"), *usual_pools(rules)])
    is_stray = rules.continues and not rules.continues.lstrip("«").startswith(subject)
    return not (is_pool or is_stray or traits.value("limit") == "0")


def _give_figure(rules: Amendment, key: str, trait: str, groups: dict[str, str]) -> None:
    text = groups.get("value", "")
    match trait:
        case "price" | "cooldown" | "uses" | "bare":
            _set(rules, key, "price" if trait == "bare" else trait, figure(text))
        case "every":
            _set(rules, key, "cooldown", figure(text) - 1)
            rules.note("every", n=figure(text), pause=figure(text) - 1)
        case "damage" | "healing":
            _set(rules, key, trait, formulas.value(rules, text))
        case "bonus":
            now = rules.get("actions", key, "damage") or rules.get("damage", key)
            now = rules.get("damage", "other") if now is None else now
            _set(rules, key, "damage", f"{now} + {formulas.value(rules, text)}")
        case "limit":
            rules.put(("limits", key), figure(text))
        case "lessens" | "counter":
            rules.put(("defences", key, trait), formulas.value(rules, text))
        case "pool_cost" | "pool_gain":
            cost = figure(text) if trait == "pool_cost" else -figure(text)
            rules.put(("pools", pool(rules, groups["pool"], abs(cost)), "costs", key), cost)
        case "reach" | "moves":
            _give_metres(rules, key, trait, figure(text))


def _give_metres(rules: Amendment, key: str, trait: str, metres: float) -> None:
    if trait == "reach":
        _set(rules, key, trait, metres)
    elif key in rules.get("categories", "movement"):
        rules.put(("distance", "moves", key), metres)
    else:
        raise Unclear(f"{metres} м")
    if not rules.get("distance", "start"):
        rules.note("no_distance")


def _give_nature(rules: Amendment, key: str, trait: str, text: str) -> None:
    match trait:
        case "is_spell" if key != "cast":
            _set(rules, key, "spell", True)
        case "type":
            _give_type(rules, key, name := damage_type(text))
            if rules.names("absorb") and name not in rules.names("absorb"):
                rules.note("no_armour_for_type", name=f"{name[:-2]}ого")
        case "pierces":
            _give_type(rules, key, "магический" if key == "cast" else "чистый")
        case "words":
            known = rules.get("actions", key, "words") or [key]
            _set(rules, key, "words", [*known, *listed(text)])
        case "level":
            rules.note("no_levels")
        case "is_effect":
            raise Unclear(subjects.label(key))


def _set(rules: Amendment, key: str, trait: str, value: Any) -> None:
    """The chat's own action holds its traits; those of the book's lie in tables."""
    table = _ELSEWHERE.get(trait)
    usual = rules.get(table, "other") if table else None
    if key in rules.names("actions"):
        rules.put(("actions", key, trait), value, usual=usual or 0)
    elif trait == "reach":
        rules.put(("distance", "reach", key), value)
    elif (key, trait) == ("attack", "damage"):
        rules.put(("damage", "other"), value)
        rules.note("other_damage")
    elif table in ("prices", "damage") and key in rules.names("categories"):
        for member in rules.get("categories", key):
            _set(rules, member, trait, value)
    elif table:
        rules.put((table, key), value, usual=usual or 0)
        if trait == "damage" and key not in (*rules.get("categories", "attack"), "cast", "other"):
            rules.put(("categories", "attack"), [*rules.get("categories", "attack"), key])
    elif (key, trait) == ("cast", "healing"):
        rules.put(("spells", "heals"), value)
    else:
        raise say.refusal(
            "teach_instead" if trait == "words" else "own_action_only", name=subjects.label(key)
        )


def damage_type(adjective: str) -> str:
    """In the nominative: «огненного» is «огненный»."""
    if element := say.tables["elements"].get(adjective):
        return str(element)
    if adjective.startswith("маг"):
        return "магический"
    ending = "ий" if "ск" in adjective else "ой" if adjective.startswith(("лед", "свят")) else "ый"
    return re.sub(r"(?:ого|ому|[ыио]м)$", ending, adjective)


def _give_type(rules: Amendment, key: str, name: str) -> None:
    if key in rules.names("actions"):
        return rules.put(("actions", key, "type"), name)
    rules.put(("types", name, "actions"), [*(rules.get("types", name, "actions") or ()), key])


def pool(rules: Amendment, typed: str, cost: float = 0) -> str:
    """A new one holds enough to pay this cost a few times."""
    if found := rules.find(typed, rules.names("pools")):
        return found
    name = rules.find(typed, usual_pools(rules)) or rules.new_name(typed)
    size = 10 if cost <= 5 else 3 * cost
    rules.put(("pools", name), {"size": size})
    rules.note("new_pool", name=name, n=size)
    return name


def _hint_at_new(rules: Amendment, key: str) -> None:
    action = rules.get("actions", key)
    refills = any(
        each.get("costs", {}).get(key, 0) < 0 for each in (rules.get("pools") or {}).values()
    )
    helps = (
        action.get("healing") or action.get("effect") or key in rules.names("defences") or refills
    )
    rules.announce("new_actions", key)
    ticks = rules.get("effects", action.get("effect", ""), "damage")
    if not (action.get("damage") or ticks) and ("damage" in action or not helps):
        heals = any(stem in key for stem in rules.get("spells", "healing"))
        rules.note("no_healing_yet" if heals else "no_damage_yet", name=key)
