"""Traits as settings of the three ready rulebooks: prices, and spells of the chat's own."""

import re
from typing import Any

from rules import library
from rules.house.wishes import formulas, subjects
from rules.house.wishes.amendment import Amendment, Beyond, Unclear
from rules.house.wishes.sentence import listed
from rules.house.wishes.traits import Traits
from rules.house.wishes.words import say
from rules.kit.phrases import capital


def describe(rules: Amendment, subject: str, traits: Traits) -> None:
    key = subjects.action(rules, subject)
    if not key and _is_spell(rules, subject, traits):
        return (_discipline if rules.book == "masquerade" else _spell)(rules, subject, traits)
    if "damage" in traits and (key or subjects.zone(rules, subject)):
        raise rules.beyond(f"damage_in_{rules.book}")
    if traits.names - {"is_spell"} not in ({"price"}, {"bare"}):
        raise rules.beyond()
    if not key and "bare" in traits:
        raise Unclear(subject)
    if not rules.names("prices"):
        raise rules.beyond("no_prices")
    if not key:
        meant = subjects.nearly(rules, rules.new_name(subject), 0.75)
        raise Beyond(
            say("perhaps_action" if meant else "no_such_action", name=subject, meant=meant)
        )
    for priced in _priced_as(rules, key):
        rules.put(
            ("prices", priced), formulas.value(rules, traits.value("price") or traits.value("bare"))
        )


def _is_spell(rules: Amendment, subject: str, traits: Traits) -> bool:
    is_known = rules.find(subject, (*rules.names("spellbook"), *_disciplines(rules)))
    is_magic = re.search(say.tables["words"]["magic"], subject)
    return bool(traits.names & {"is_spell", "level"} or is_known or is_magic)


def _figures(rules: Amendment, traits: Traits, *allowed: str) -> dict[str, Any]:
    if not traits.names <= {"is_new", "is_spell", "words", *allowed}:
        raise rules.beyond(f"spell_in_{rules.book}")
    return {each: formulas.value(rules, traits.value(each)) for each in allowed if each in traits}


def _spell(rules: Amendment, subject: str, traits: Traits) -> None:
    figures = _figures(rules, traits, "level", "damage", *["price"] * (rules.book == "dozor"))
    if not (name := rules.find(subject, rules.names("spellbook"))):
        rules.put(("spellbook", name := capital(rules.new_name(subject))), {})
    for key, value in figures.items():
        rules.put(("spellbook", name, key), value)
        if key != "price":
            rules.note(f"spell_{key}_in_{rules.book}", n=value)
    if "words" in traits:
        rules.put(("spellbook", name, "words"), listed(traits.value("words")))


def _disciplines(rules: Amendment) -> dict[str, str]:
    known = (rules.get("disciplines") or {}).items()
    return {name: key for key, each in known for name in (each["name"], *each.get("aliases", ()))}


def _discipline(rules: Amendment, subject: str, traits: Traits) -> None:
    figures, known = _figures(rules, traits, "level", "damage"), _disciplines(rules)
    if not (key := known.get(rules.find(subject, known) or "")):
        rules.put(("disciplines", key := capital(rules.new_name(subject))), {"name": key})
        rules.note("new_discipline", name=key, n=figures.get("level", 1))
    path = ("disciplines", key)
    if "level" in figures:
        rules.put((*path, "powers", rules.get(*path, "name").lower()), figures["level"])
    if "damage" in figures:
        rules.put((*path, "damage"), figures["damage"])
        rules.put((*path, "aimed"), True)
    if "words" in traits:
        words = [*(rules.get(*path, "aliases") or ()), *listed(traits.value("words"))]
        rules.put((*path, "aliases"), words)


def _priced_as(rules: Amendment, key: str) -> list[str]:
    prices = rules.names("prices")
    if key in prices:
        return [key]
    if shared := say.tables["priced_as"].get(rules.book, {}).get(key):
        if key not in ("cast", "speak"):
            rules.note("shared_price", name=subjects.label(shared))
        return [shared]
    if members := library.defaults("generic")["categories"].get(key):
        return [each for each in members if each in prices]
    raise rules.beyond("no_own_price", name=subjects.label(key))
