"""Wishes that take something out of the house rules."""

import re
from typing import Any

from rules.house.tables import Path, leaves, lookup, pruned, without
from rules.house.wishes import subjects
from rules.house.wishes.amendment import Amendment
from rules.house.wishes.sentence import Sentence
from rules.house.wishes.words import say

_TABLES = {
    "actions": r"действие|прием|заклинание|умение|способность|навык",
    "spellbook": r"заклинание",
    "disciplines": r"дисциплину",
    "effects": r"эффект|статус",
    "stats": r"характеристику|стат|параметр",
    "pools": r"запас|ресурс",
}
_TRAITS = {
    r"цен\w+|стоимост\w+": ("price", "prices"),
    r"урон\w*": ("damage", "damage"),
    r"откат\w*|кд|кулдаун\w*|перезарядк\w+": ("cooldown", "cooldowns"),
    r"лимит\w*|ограничени\w+": ("uses", "uses", "limits"),
    r"эффект": ("effect", "inflicts"),
}
_BY_ACTION = ("limits", "cooldowns", "uses", "inflicts", "defences")


def removal(sentence: Sentence, rules: Amendment) -> bool:
    """«убери молнию», «удали эффект яд», «верни цену прыжка»."""
    if not sentence.take(
        r"^(?:убери|убрать|удали(?:ть)?|верни|вернуть|сбрось|сбросить|отмени(?:ть)?)"
    ):
        return False
    sentence.take_all(r"обычн\w+|исходн\w+|прежн\w+|как было|обратно")
    paths = _whole_thing(Sentence(sentence.text), rules) or _one_trait(sentence, rules)
    if not (paths := [path for path in paths if lookup(rules.settings, path) is not None]):
        raise say.refusal("nothing_to_remove")
    for path in paths:
        rules.settings = pruned(without(rules.settings, path))
    return True


def _whole_thing(sentence: Sentence, rules: Amendment) -> list[Path]:
    tables = [table for table, words in _TABLES.items() if sentence.has(words)] or list(_TABLES)
    sentence.take("|".join(_TABLES.values()))
    text = " ".join(sentence.rest())
    for table in tables:
        if name := rules.find(text, rules.settings.get(table, ())):
            return [*_mentions(rules, table, name), (table, name)]
    return []


def _mentions(rules: Amendment, table: str, name: str) -> list[Path]:
    """What goes with it. A formula does not, since its author has to say what it becomes."""
    found = list(leaves(rules.settings))
    if table == "effects":
        return [
            p for p, value in found if value == name and (p[0] == "inflicts" or p[-1] == "effect")
        ]
    if table == "actions":
        costs = [p for p, _ in found if p[-2:] == ("costs", name)]
        return [*costs, *((each, name) for each in _BY_ACTION)]
    users = [path for path, value in found if _names(value, name) or path[2:] == ("stats", name)]
    if table in ("stats", "pools") and any(path[0] != "absorb" for path in users):
        raise say.refusal("still_used", name=name)
    return users if table == "stats" else []


def _names(value: Any, name: str) -> bool:
    return isinstance(value, str) and bool(re.search(rf"\b{re.escape(name)}\b", value))


def _one_trait(sentence: Sentence, rules: Amendment) -> list[Path]:
    trait = next((keys for words, keys in _TRAITS.items() if sentence.take(words)), None)
    if not (key := subjects.action(rules, " ".join(sentence.rest()))):
        return []
    own, *tables = trait or ("", "prices", "damage", *_BY_ACTION)
    return [("actions", key, own), *((table, key) for table in tables)]
