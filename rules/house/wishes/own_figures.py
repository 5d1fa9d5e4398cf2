"""Wishes about the stats, pools, armour and turn order of the own-rules book."""

import re

from rules.house.wishes import formulas, own_things, subjects
from rules.house.wishes.amendment import Amendment, Unclear
from rules.house.wishes.sentence import Sentence, figure, listed
from rules.house.wishes.traits import filled, pieces
from rules.house.wishes.words import say


def _take(sentence: Sentence, rules: Amendment, wish: str) -> re.Match[str] | None:
    known = pieces(rules)
    found = (sentence.take(filled(each, known)) for each in say.tables["wishes"][wish])
    return next(filter(None, found), None)


def armour(sentence: Sentence, rules: Amendment) -> bool:
    """«броня уменьшает урон», «каждое очко брони поглощает 2 урона»."""
    is_about_harm = sentence.has(filled("<HARM>|вычита\\w+", pieces(rules)))
    kind, each_point = _take(sentence, rules, "damage_type"), _take(sentence, rules, "each_point")
    if not (found := _take(sentence, rules, "armour")):
        return False
    if "name" in found.groupdict() and not is_about_harm:
        return False  # «удар снижает броню» does something to the stat itself
    typed = found.groupdict().get("stat") or "броня"
    if subjects.action(rules, typed) and not rules.find(typed, rules.names("stats")):
        return False  # «защита» is a stat only where it has been made one
    amount = sentence.take(r"(?P<value>\d+)(?: ?(?:ед\w*|очк\w+))?")
    each_point = each_point or sentence.take("за (?:1 |кажд\\w+ )?(?:очко|единицу)")
    sentence.take_all(filled(say.tables["wishes"]["around_armour"], pieces(rules)))
    if sentence.rest():
        return False
    rules.require_own_rules()
    formula = f"цель.{formulas.stat(rules, typed)}"
    if amount and not each_point:
        formula = f"min({formula}, 1)"
        rules.note("flat_armour", n=int(amount["value"]))
    if amount and amount["value"] != "1":
        formula = f"{amount['value']} * {formula}"
    name = own_things.damage_type(kind["value"]) if kind else "физический"
    rules.put(("absorb", name), formula)
    if name == "магический" and name not in rules.names("types"):
        rules.put(("types", name, "actions"), ["cast"])
    return True


def turn_order(sentence: Sentence, rules: Amendment) -> bool:
    """«первым ходит самый ловкий», «инициатива d20 + ловкость»."""
    if not _take(sentence, rules, "turn_order"):
        return False
    sentence.take_all(say.tables["wishes"]["around_turn_order"])
    found = sentence.take(filled("<F>", pieces(rules)))
    if not found or sentence.rest():
        return False
    rules.require_own_rules()
    rules.put(("resolution", "initiative"), str(formulas.value(rules, found["value"])))
    return True


def pool(sentence: Sentence, rules: Amendment) -> bool:
    """«мана 10», «мана восстанавливается на 2 за ход», «добавь запас ярость 5»."""
    if not (found := _take(sentence, rules, "pool")):
        return False
    keys = {key: _take(sentence, rules, f"pool_{key}") for key in ("regen", "start", "size")}
    sentence.take_all(
        filled("<ADD>|<EVERYONE>|запас\\w*|объем\\w*|максимум|очк\\w+", pieces(rules))
    )
    if sentence.rest():
        return False
    rules.require_own_rules()
    notes = list(rules.notes)
    name = own_things.pool(rules, found["pool"])
    rules.notes = notes if keys["size"] else rules.notes
    for key, said in keys.items():
        if said:
            rules.put(
                ("pools", name, key), formulas.value(rules, said.groupdict().get("value") or "0")
            )
    return True


def stats(sentence: Sentence, rules: Amendment) -> bool:
    """«характеристики: сила, ловкость», «сила от 1 до 20»."""
    declares = _take(sentence, rules, "stats")
    keys = {key: _take(sentence, rules, f"stat_{key}") for key in ("start", "min", "max")}
    sentence.take_all(filled("<ADD>|<EVERYONE>", pieces(rules)))
    if len(rest := sentence.rest()) != 1:
        return False
    usual = [*rules.names("stats"), *formulas.USUAL_STATS]
    if not declares and not all(rules.find(each, usual) for each in listed(rest[0])):
        return False
    rules.require_own_rules()
    for typed in listed(rest[0]):
        words = typed.split()
        several = (
            len(words) > 1 and all(rules.find(w, usual) for w in words) and typed != "сила воли"
        )
        for each in words if several else [typed]:
            _bound(rules, formulas.stat(rules, each), {k: v["value"] for k, v in keys.items() if v})
    if "броня" in rules.names("stats") and not rules.get("absorb") and "брон" in rest[0]:
        rules.note("armour_unused")
    return True


def _bound(rules: Amendment, name: str, bounds: dict[str, str]) -> None:
    if name not in rules.names("stats"):
        raise Unclear(name)
    for key, value in bounds.items():
        rules.put(("stats", name, key), figure(value))
    if bounds and name in rules.added.get("new_stats", ()):
        rules.added["new_stats"].remove(name)
