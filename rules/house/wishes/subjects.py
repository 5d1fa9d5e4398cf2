"""The action that a wish is about, by any of its names."""

import re

from rules.house.wishes.amendment import Amendment
from rules.house.wishes.words import say
from rules.kit.typed import closest
from rules.kit.words import KINDS, ZONES

_BY_LABEL = {label: kind for kind, label in KINDS.items() if kind != "call"}


def action(rules: Amendment, text: str) -> str | None:
    """The key of one of the chat's actions, a kind, a category or `other`."""
    if own := rules.find(text, rules.names("actions")):
        return own
    for key, pattern in say.tables["synonyms"].items():
        if re.fullmatch(pattern, text) or re.fullmatch(pattern, rules.lemma(text)):
            return str(key)
    if label := rules.find(text, _BY_LABEL):
        return _BY_LABEL[label]
    return text if text in KINDS else rules.find(text, rules.names("categories"))


def zone(rules: Amendment, text: str) -> str | None:
    """«попадание в голову»."""
    found = re.fullmatch(r"(?:удар\w*|попадани\w+|атак\w+|рана) (?:в|по) (\w+)", text)
    zones = {label: key for key, label in ZONES.items()} | {"рука": "limb", "нога": "limb"}
    return zones.get(rules.find(found[1], zones) or "") if found else None


def nearly(rules: Amendment, text: str, cutoff: float) -> str | None:
    return closest(text, (*rules.names("actions"), *_BY_LABEL), cutoff)


def label(key: str) -> str:
    return str({**say.tables["groups"], **KINDS}.get(key, key))
