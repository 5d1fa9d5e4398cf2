"""What is wrong with a setting, in Russian, and what was probably meant."""

import json
import math
import re
from collections.abc import Mapping
from datetime import date, time
from typing import Any

from pydantic_core import ErrorDetails

from rules.house.tables import Path, dotted, leaves, lookup
from rules.house.words import say
from rules.kit.ruleset import Ruleset
from rules.kit.typed import closest
from rules.kit.words import KINDS

_CODE = re.compile(r"[{}\\]|\.[*+]|\(\?|^\^|^(\.{0,2}|~|[A-Za-z]:)/|://")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e]")
_LOOSE = 0.6  # a suggestion changes nothing by itself, so it may be a long shot


def written(value: Any) -> str:
    """A value as the file would have it."""
    text = json.dumps(value, ensure_ascii=False, default=str).removesuffix(".0")
    return text if len(text) <= 60 else f"{text[:59]}…"


def unfit(value: Any) -> str | None:
    """Why no setting at all may have this key or value."""
    if isinstance(value, float) and not math.isfinite(value):
        return say("not_finite")
    if isinstance(value, date | time):
        return say("hint_quotes")
    if isinstance(value, str) and _CONTROL.search(value):
        return say("one_line")
    if isinstance(value, str) and _CODE.search(value):
        return say("code")
    return None


def explained(error: ErrorDetails, path: Path, stock: Ruleset) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden" or error["loc"][-1:] == ("[key]",):
        return _own_words(error) or _unknown_key(path, stock)
    if kind in ("literal_error", "enum"):
        return one_of(error["input"], re.findall(r"'([^']*)'|(\d+)", context["expected"]))
    template = kind if kind in say.tables["expected"] else kind.partition("_")[0]
    if template not in say.tables["expected"]:
        return _own_words(error) or say("unfit") + _stock_value(path, stock)
    wanted = say.tables["expected"][template].format(**{k: _bound(v) for k, v in context.items()})
    if kind == "missing":
        return str(wanted)
    return say("expected", wanted=wanted, value=written(error["input"])) + _stock_value(path, stock)


def one_of(value: Any, choices: list[tuple[str, str]]) -> str:
    words = [word for word, _ in choices if word]
    listed = ", ".join(written(word) if word else digits for word, digits in choices)
    meant = closest(str(value), words, _LOOSE)
    return say("one_of", value=written(value), choices=listed) + perhaps(meant)


def perhaps(meant: str | None) -> str:
    return f" {say('perhaps', meant=meant)}" if meant else ""


def _bound(value: Any) -> str:
    return str(value).removesuffix(".0")


def _own_words(error: ErrorDetails) -> str | None:
    """A rulebook's validator may explain itself in Russian."""
    text = str(error.get("ctx", {}).get("error", ""))
    if not re.search("[а-я]", text):
        return None
    return text if text.endswith((".", "?")) else f"{text}."


def _stock_value(path: Path, stock: Ruleset) -> str:
    value = lookup(stock.model_dump(mode="json"), path)
    return "" if value in (None, "", [], {}) else f" {say('stock', value=written(value))}"


def _unknown_key(path: Path, stock: Ruleset) -> str:
    settings = stock.model_dump(mode="json")
    table = lookup(settings, path[:-1])
    siblings = list(table) if isinstance(table, Mapping) else []
    siblings = list(dict.fromkeys((*siblings, *_fields(stock, path[:-1]))))
    key = str(path[-1])
    if meant := closest(key, (*siblings, *(KINDS[each] for each in siblings if each in KINDS))):
        return say("unknown_key") + perhaps(meant)
    if len(path) > 1 and key in (*settings, "extends"):
        return say("belongs_on_top", name=key)
    homes = (found[:-1] for found, _ in leaves(settings) if len(found) > 1 and found[-1] == key)
    if home := next(homes, None):
        return say("belongs_under", name=key, table=dotted(home))
    if meant := closest(key, siblings, _LOOSE):
        return say("unknown_key") + perhaps(meant)
    return f"{say('unknown_key')} {say('known_keys', keys=', '.join(siblings))}"


def _fields(stock: Ruleset, path: Path) -> list[str]:
    """The keys that a table may have, whether or not the stock rules give them."""
    schema = node = stock.model_json_schema()

    def resolved(node: Any) -> Any:
        if not isinstance(node, dict):
            return {}
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    for step in path:
        entries = [node.get("additionalProperties"), *node.get("patternProperties", {}).values()]
        inner = (node.get("properties", {}).get(step), node.get("items"), *entries)
        node = resolved(next(filter(None, inner), None))
    return list(node.get("properties") or resolved(node.get("propertyNames")).get("enum", ()))
