"""Wishes about one setting of a rulebook: a figure, a choice or a switch."""

import re
from collections.abc import Iterator
from typing import Any

from rules.house.comparing import switches
from rules.house.wishes import formulas
from rules.house.wishes.amendment import Amendment
from rules.house.wishes.sentence import Sentence, plain
from rules.house.wishes.traits import filled, pieces
from rules.house.wishes.words import say
from rules.kit.phrases import plain as whole
from rules.kit.ruleset import Switch

_SECONDS = {"сек": 1, "мин": 60, "ч": 3600, "сут": 86400, "д": 86400, "нед": 604800}
_SPAN = r"(?:(\d+(?:\.\d+)?) ?)?(сек\w*|мин\w*|ч|час\w*|сут\w+|день|дн\w+|недел\w+)"
_ON = r"включ\w+|да|вкл|нужн\w*|можно"
_OFF = r"(?:вы|от)ключ\w+|нет|выкл|не нужн\w*|без|убери|убрать"


def settings_of(book: str) -> list[dict[str, Any]]:
    return [each for each in (*say.tables["settings"], *_wounds()) if book in each["key"]]


def _wounds() -> Iterator[dict[str, Any]]:
    for table, means in say.tables["wounds"]["means"].items():
        for zone, place in say.tables["wounds"]["zones"].items():
            yield {
                "key": {"dozor": f"damage.{table}.{zone}"},
                "label": say("wound", means=means["label"], place=place["label"]),
                "section": "damage",
                "needs": [place["says"], means["says"]],
                "allows": r"<HARM>|<DEALS>|удар\w*|попадани\w+",
            }


def named_setting(sentence: Sentence, rules: Amendment) -> bool:
    """«бюджет 12», «урон кулаком в голову 3», «исход атак решает судья»."""
    known = pieces(rules)
    for setting in settings_of(rules.book):
        rest = Sentence(sentence.text)
        if not all(rest.take(filled(each, known)) for each in setting["needs"]):
            continue
        value = _take_value(rest, setting, known)
        rest.take_all(filled(f"{setting.get('allows', '(?!)')}|<EVERYONE>", known))
        if value is not None and not rest.rest():
            meant = setting.get("means") or formulas.value(rules, value)
            rules.put(tuple(setting["key"][rules.book].split(".")), meant)
            rules.shift = 0
            for key, implied in setting.get("implies", {}).items():
                rules.put(tuple(key.split(".")), implied)
            return True
    return False


def _take_value(sentence: Sentence, setting: dict[str, Any], known: dict[str, str]) -> str | None:
    if "means" in setting:
        return ""
    if "seconds" in setting:
        if not (span := sentence.take(_SPAN)):
            return None
        unit = next(n for name, n in _SECONDS.items() if span[2].startswith(name))
        return str(whole(round(float(span[1] or 1) * unit / setting["seconds"], 2)))
    sentence.text = re.sub(r"¦ - ", "¦ ", sentence.text)
    found = sentence.take(filled("<F>", known))
    return found["value"] if found else None


def switch(sentence: Sentence, rules: Amendment) -> bool:
    """By its button in /settings: «выключи представление бойцов»."""
    for each in switches(rules.book):
        rest = Sentence(sentence.text)
        if rest.take(re.escape(plain(each.label).strip("*«»— "))):
            value = _take_position(rest, each)
            if value is not None and not rest.rest():
                rules.put(tuple(each.key.split(".")), value)
                return True
    return False


def _take_position(sentence: Sentence, switch: Switch) -> Any:
    if switch.values == (False, True):
        return False if sentence.take(_OFF) else True if sentence.take(_ON) else None
    named = sorted(zip(switch.names, switch.values, strict=False), key=lambda pair: -len(pair[0]))
    return next((value for name, value in named if sentence.take(re.escape(plain(name)))), None)
