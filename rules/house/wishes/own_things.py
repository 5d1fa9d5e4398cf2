"""Traits as settings of the own-rules book, for an action and for the effect that it lays."""

import re
from typing import Any

from rules.house.wishes import formulas, subjects
from rules.house.wishes.amendment import Amendment, Unclear
from rules.house.wishes.sentence import figure, listed
from rules.house.wishes.traits import LASTING, USUAL_EFFECTS, Traits, usual_pools
from rules.house.wishes.words import say

_ELSEWHERE = {"price": "prices", "damage": "damage", "cooldown": "cooldowns", "uses": "uses"}
_OF_AN_EFFECT = {*LASTING, "is_effect", "is_new"}
_PER_TURN = {"damage": "tick", "healing": "mending", "lessens": "shield"}


def describe(rules: Amendment, subject: str, traits: Traits) -> None:
    effect, key = _known_effect(rules, subject), subjects.action(rules, subject)
    as_effect = Traits([(_PER_TURN.get(name, name), groups) for name, groups in traits])
    is_own_action = key in rules.names("actions") and not traits.names & set(LASTING)
    if (
        "is_effect" in traits or (effect and not is_own_action)
    ) and as_effect.names <= _OF_AN_EFFECT:
        name = _define_effect(rules, effect or rules.new_name(subject), as_effect)
        return _hint_at_use(rules, name)
    if traits.names <= {"inflicts", *LASTING} and (zone := subjects.zone(rules, subject)):
        return rules.put(("inflicts", zone), _effect_of(rules, subject, traits))
    if "turns" in traits and not traits.names & {"inflicts", *LASTING} - {"turns"} and not effect:
        traits = as_effect  # «кислота наносит 2 урона 3 хода»
    key = None if key == "item" and "healing" in traits else key
    if "bare" in traits and (
        not key or key in ("attack", *rules.get("categories", "attack"), *rules.names("actions"))
    ):
        raise (
            say.refusal("price_or_damage", name=rules.new_name(subject), n=traits.value("bare"))
            if key
            else Unclear(subject)
        )
    is_new = not key
    key = key or _new_action(rules, subject, effect, traits)
    if key == "strike" and re.search(r"меч|кулак|оруж|топор|нож|ног|рук", subject):
        rules.note("any_strike")
    for name, groups in traits:
        _give_figure(rules, key, name, groups)
        _give_nature(rules, key, name, groups.get("value", ""))
    if traits.names & {"inflicts", *LASTING} or (is_new and effect):
        _attach(rules, key, _effect_of(rules, subjects.label(key).lower(), traits))
    if is_new:
        _hint_at_new(rules, key)


def _known_effect(rules: Amendment, text: str) -> str | None:
    usual = (name for name, e in USUAL_EFFECTS.items() if re.fullmatch(e.get("names", ""), text))
    own = rules.names("effects")
    return rules.find(text, own) or rules.find(text, USUAL_EFFECTS) or next(usual, None)


def _new_action(rules: Amendment, subject: str, effect: str | None, traits: Traits) -> str:
    if "is_new" not in traits and (meant := subjects.nearly(rules, subject, 0.85)):
        raise say.refusal("perhaps_action", name=subject, meant=meant)
    name = effect or rules.new_name(subject)
    words = USUAL_EFFECTS.get(name, {}).get("words")
    is_spell = re.search(say.tables["words"]["magic"], subject)
    rules.put(
        ("actions", name),
        {"words": [name, *words]} if words else {"spell": True} if is_spell else {},
    )
    return name


def _give_figure(rules: Amendment, key: str, trait: str, groups: dict[str, str]) -> None:
    text = groups.get("value", "")
    match trait:
        case "price" | "cooldown" | "uses" | "reach" | "bare":
            _set(rules, key, "price" if trait == "bare" else trait, _number(text))
        case "every":
            _set(rules, key, "cooldown", _number(text) - 1)
            rules.note("every", n=_number(text), pause=_number(text) - 1)
        case "damage" | "healing":
            _set(rules, key, trait, formulas.value(rules, text))
        case "bonus":
            now = rules.get("actions", key, "damage") or rules.get("damage", key)
            now = rules.get("damage", "other") if now is None else now
            _set(rules, key, "damage", f"{now} + {formulas.value(rules, text)}")
        case "limit":
            rules.put(("limits", key), _number(text))
        case "lessens" | "counter":
            rules.put(("defences", key, trait), formulas.value(rules, text))
        case "pool_cost":
            rules.put(("pools", pool(rules, groups["pool"]), "costs", key), _number(text))


def _give_nature(rules: Amendment, key: str, trait: str, text: str) -> None:
    match trait:
        case "is_spell" if key != "cast":
            _set(rules, key, "spell", True)
        case "type":
            _give_type(rules, key, damage_type(text))
        case "words":
            known = rules.get("actions", key, "words") or [key]
            _set(rules, key, "words", [*known, *listed(text)])
        case "level":
            rules.note("no_levels")
        case "is_effect":
            raise Unclear(subjects.label(key))


def _number(text: str) -> float:
    try:
        return figure(text)
    except ValueError as error:
        raise say.refusal("number_only", text=text) from error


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
    return (
        "магический"
        if adjective.startswith("маг")
        else re.sub(
            r"(?:ого|ому|ым|им|ом)$",
            "ий" if re.search("ск(?:ого|ому|им|ом)$", adjective) else "ый",
            adjective,
        )
    )


def _give_type(rules: Amendment, key: str, name: str) -> None:
    if key in rules.names("actions"):
        return rules.put(("actions", key, "type"), name)
    rules.put(("types", name, "actions"), [*(rules.get("types", name, "actions") or ()), key])


def pool(rules: Amendment, typed: str) -> str:
    if found := rules.find(typed, rules.names("pools")):
        return found
    name = rules.find(typed, usual_pools()) or rules.new_name(typed)
    rules.put(("pools", name), {"size": 10})
    rules.note("new_pool", name=name)
    return name


def _effect_of(rules: Amendment, own_name: str, traits: Traits) -> str:
    """The one that the wish names, or else one that is called as its action is."""
    verb, typed = traits.value("inflicts", "verb"), traits.value("inflicts", "effect")
    by_verb = (name for name, each in USUAL_EFFECTS.items() if re.fullmatch(each["verb"], verb))
    name = next(by_verb, None) or (typed and (_known_effect(rules, typed) or rules.new_name(typed)))
    name = name or rules.get("actions", own_name, "effect") or rules.lemma(own_name)
    return _define_effect(rules, name, traits)


def _define_effect(rules: Amendment, name: str, traits: Traits) -> str:
    if name not in rules.names("effects"):
        acts = traits.names & set(LASTING) - {"turns"}
        usual = USUAL_EFFECTS.get(name, {}).get("does", {})
        if not acts and not usual:
            raise say.refusal("effect_does_nothing", name=name)
        rules.put(("effects", name), {k: v for k, v in usual.items() if not acts or k == "turns"})
    for trait, groups in traits:
        _give_effect(rules, name, trait, groups)
    if rules.get("effects", name, "turns") is None:
        rules.note("one_turn", name=name)
    return name


def _give_effect(rules: Amendment, name: str, trait: str, groups: dict[str, str]) -> None:
    path, text = ("effects", name), groups.get("value", "")
    if trait == "turns" or (trait == "skip" and text):
        rules.put((*path, "turns"), _number(text), usual=1)
    if trait == "skip":
        rules.put((*path, "skip"), True)
    elif key := {"tick": "damage", "mending": "healing", "shield": "shield"}.get(trait):
        rules.put((*path, key), formulas.value(rules, text))
    elif trait == "stat":
        sign = -1 if "less" in groups else 1
        rules.put((*path, "stats", formulas.stat(rules, groups["stat"])), sign * _number(text))
    elif trait == "bans":
        banned = [subjects.action(rules, each) for each in listed(text)]
        if None in banned:
            raise Unclear(text)
        rules.put((*path, "bans"), banned)


def _attach(rules: Amendment, key: str, effect: str) -> None:
    """Only an attack lays an effect on an enemy, so a harmful one makes its action an attack."""
    does = rules.get("effects", effect)
    harms = any(map(does.get, ("skip", "damage", "bans"))) or any(
        str(change).startswith("-") for change in does.get("stats", {}).values()
    )
    if key not in rules.names("actions"):
        rules.put(("inflicts", key), effect)
        return
    rules.put(("actions", key, "effect"), effect)
    if harms and rules.get("actions", key, "damage") is None:
        rules.put(("actions", key, "damage"), 0)


def _hint_at_use(rules: Amendment, effect: str) -> None:
    laid = [each.get("effect") for each in (rules.get("actions") or {}).values()]
    if effect not in (*laid, *(rules.get("inflicts") or {}).values()):
        rules.note("effect_unused", name=effect)


def _hint_at_new(rules: Amendment, key: str) -> None:
    action = rules.get("actions", key)
    helps = action.get("healing") or action.get("effect") or key in rules.names("defences")
    rules.note("new_action", name=key)
    if not action.get("damage") and ("damage" in action or not helps):
        rules.note("no_damage_yet", name=key)
