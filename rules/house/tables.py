"""Settings as nested tables, and paths into them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.library import Settings

Path = tuple[str | int, ...]


def leaves(value: Any, path: Path = (), *, into_lists: bool = False) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, Mapping) and (value or not path):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key), into_lists=into_lists)
    elif into_lists and isinstance(value, list):
        for place, inner in enumerate(value):
            yield from leaves(inner, (*path, place), into_lists=True)
    else:
        yield path, value


def lookup(value: Any, path: Path) -> Any:
    """None where the path leads nowhere."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def with_value(settings: Settings, path: Path, value: Any) -> dict[str, Any]:
    key = str(path[0])
    inner = with_value(settings.get(key, {}), path[1:], value) if path[1:] else value
    return {**settings, key: inner}


def without(settings: Settings, path: Path) -> dict[str, Any]:
    if len(path) == 1:
        return {key: value for key, value in settings.items() if key != path[0]}
    return {**settings, str(path[0]): without(settings[str(path[0])], path[1:])}


def pruned(settings: Settings) -> dict[str, Any]:
    """Without empty tables. An empty entry stays: it may be a stat with the usual bounds."""
    return {key: value for key, value in settings.items() if value != {}}


def difference(settings: Settings, base: Settings) -> dict[str, Any]:
    """The part of the settings that the base does not already say."""
    result: dict[str, Any] = {}
    for key, value in settings.items():
        if isinstance(value, Mapping) and isinstance(base.get(key), Mapping):
            if inner := difference(value, base[key]):
                result[key] = inner
        elif key not in base or value != base[key]:
            result[key] = value
    return result


def dotted(path: Path) -> str:
    """As a message names it. The line number stands in for a place in a list."""
    return re.sub(r"\s", " ", ".".join(step for step in path if isinstance(step, str)))
