"""The effects of the own-rules book: what a wish says that one does, and what lays it."""

import re

from rules.house.wishes import formulas, subjects
from rules.house.wishes.amendment import Amendment, Unclear
from rules.house.wishes.sentence import figure, listed
from rules.house.wishes.traits import LASTING, USUAL_EFFECTS, Traits
from rules.house.wishes.words import say


def known(rules: Amendment, text: str) -> str | None:
    usual = (name for name, e in USUAL_EFFECTS.items() if re.fullmatch(e.get("names", ""), text))
    own = rules.names("effects")
    return rules.find(text, own) or rules.find(text, USUAL_EFFECTS) or next(usual, None)


def laid_by(rules: Amendment, own_name: str, traits: Traits) -> str:
    """The one that the wish names, or else one that is called as its action is."""
    verb, typed = traits.value("inflicts", "verb"), traits.value("inflicts", "effect")
    by_verb = (name for name, each in USUAL_EFFECTS.items() if re.fullmatch(each["verb"], verb))
    name = next(by_verb, None) or (typed and (known(rules, typed) or rules.new_name(typed)))
    name = name or rules.get("actions", own_name, "effect") or rules.lemma(own_name)
    return define(rules, name, traits)


def define(rules: Amendment, name: str, traits: Traits) -> str:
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
        rules.put((*path, "turns"), figure(text), usual=1)
    if trait == "skip":
        rules.put((*path, "skip"), True)
    elif key := {"tick": "damage", "mending": "healing", "shield": "shield"}.get(trait):
        rules.put((*path, key), formulas.value(rules, text))
    elif trait == "stat":
        sign = -1 if "less" in groups else 1
        rules.put((*path, "stats", formulas.stat(rules, groups["stat"])), sign * figure(text))
    elif trait == "bans":
        banned = [subjects.action(rules, each) for each in listed(text)]
        if None in banned:
            raise Unclear(text)
        rules.put((*path, "bans"), banned)


def attach(rules: Amendment, key: str, effect: str) -> None:
    """Only an attack lays an effect on an enemy, so a harmful one makes its action an attack."""
    if key not in rules.names("actions"):
        rules.put(("inflicts", key), effect)
        return
    rules.put(("actions", key, "effect"), effect)
    if _harms(rules, effect) and rules.get("actions", key, "damage") is None:
        rules.put(("actions", key, "damage"), 0)


def _harms(rules: Amendment, effect: str) -> bool:
    does = rules.get("effects", effect)
    lowers = any(str(change).startswith("-") for change in does.get("stats", {}).values())
    return lowers or any(map(does.get, ("skip", "damage", "bans")))


def hint_at_use(rules: Amendment, effect: str) -> None:
    laid = [each.get("effect") for each in (rules.get("actions") or {}).values()]
    if effect not in (*laid, *(rules.get("inflicts") or {}).values()):
        action = "подсечка" if _harms(rules, effect) else "молитва"
        rules.note("effect_unused", name=effect, action=action)
