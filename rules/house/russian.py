"""Russian names of actions, categories and zones, wherever a file may have their keys."""

from collections.abc import Mapping
from typing import Any

from rules import library
from rules.house.source import Source
from rules.house.tables import Path
from rules.house.words import say
from rules.kit.phrases import fold
from rules.kit.words import KINDS, ZONES

_GROUPS = {fold(say.tables["keys"][key]): key for key in ("attack", "defence", "movement")}
_ALL = {
    **{fold(say.tables["keys"][key]): key for key in say.tables["russian"]["more_keys"]},
    **{name: kind for name, kind in say.tables["senses"].items() if kind},
    **{fold(name): key for key, name in (*ZONES.items(), *KINDS.items())},
}


def in_english(source: Source, book: str, house: library.Settings | None = None) -> Source:
    """The chat's own actions and categories keep their names."""
    whole = library.merged(house or {}, source.table)
    tables = (whole.get(table) for table in ("actions", "categories"))
    own = {name for table in tables if isinstance(table, Mapping) for name in table}
    translation = _Translation(source, book, {name for name in own if fold(name) not in _GROUPS})
    return Source(translation.value(source.table, (), ()), translation.lines)


class _Translation:
    def __init__(self, source: Source, book: str, own: set[str]) -> None:
        self._source, self._book, self._own = source, book, own
        self.lines = dict(source.lines)

    def value(self, value: Any, written: Path, path: Path) -> Any:
        if written in self._source.lines:
            self.lines[path] = self._source.lines[written]
        if isinstance(value, Mapping):
            return self._table(value, written, path)
        if isinstance(value, list):
            return [self.value(each, (*written, n), (*path, n)) for n, each in enumerate(value)]
        return self._key(value, path) if isinstance(value, str) and _at(path, "values") else value

    def _table(self, table: Mapping[str, Any], written: Path, path: Path) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for name, inner in table.items():
            key = self._key(name, path) if _at(path, "keys") else name
            if path == ("categories",):
                key = _GROUPS.get(fold(name), name)
            if key in result:
                raise self._source.refusal((*written, name), say("repeated"))
            result[key] = self.value(inner, (*written, name), (*path, key))
        return result

    def _key(self, name: str, path: Path) -> str:
        """«защита» is a category wherever one may stand, and an action elsewhere."""
        if name in self._own:
            return name
        kinds_only = path[0] in ("prices", "damage", "categories", "clock", "forbidden")
        key = (_ALL if kinds_only else _ALL | _GROUPS).get(fold(name), name)
        if path == ("prices",):
            renamed = say.tables["russian"]["prices"].get(self._book, {})
            return str(renamed.get(fold(name)) or renamed.get(key, key))
        return key


def _at(path: Path, what: str) -> bool:
    patterns = (each.split(".") for each in say.tables["russian"][what])
    return any(
        len(steps) == len(path) and all(s in ("*", p) for s, p in zip(steps, path, strict=True))
        for steps in patterns
    )
