"""What one set of house rules changes against another, line by line."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules import library
from rules.house.tables import Path, difference, dotted, leaves, lookup
from rules.house.words import say
from rules.kit.clocks import span
from rules.kit.phrases import bundled, number
from rules.kit.ruleset import Ruleset, Switch
from rules.kit.words import KINDS, ZONES

_COMMON = tuple(Switch.model_validate(switch) for switch in say.tables["switches"])
_NAMES: Mapping[str, str] = {**say.tables["keys"], **KINDS, **ZONES}
_ENTRIES = ("actions", "effects", "stats", "pools", "spellbook", "disciplines")


def switches(name: str) -> tuple[Switch, ...]:
    """The settings that have buttons: the rulebook's own, then those of every rulebook."""
    own = library.wording(name).switches
    return (*own, *(each for each in _COMMON if each.key not in {switch.key for switch in own}))


def in_full(name: str, settings: library.Settings) -> dict[str, Any]:
    """Every setting but the taught words, with those that `ruleset.toml` leaves unsaid."""
    stock = library.open_rulebook(name).ruleset
    common = stock.model_dump(mode="json", include=set(Ruleset.model_fields))
    whole = library.merged(library.merged(common, library.defaults(name)), settings)
    return {key: value for key, value in whole.items() if key != "taught"}


def overrides(name: str, settings: library.Settings) -> dict[str, Any]:
    """Only what differs, so that a chat follows the rulebook in everything else."""
    return difference(settings, in_full(name, {}))


def in_force(name: str, ruleset: library.Settings) -> dict[str, Any]:
    """The house rules that a fight's whole ruleset amounts to, without its words."""
    own = difference(ruleset, library.open_rulebook(name).ruleset.model_dump(mode="json"))
    return {key: value for key, value in own.items() if key != "taught"}


def changes(name: str, old: library.Settings, new: library.Settings) -> list[str]:
    """«Бюджет поста: 10 → 12». Taught words are not settings, and are left out."""
    whole_old, whole_new = in_full(name, old), in_full(name, new)
    before, after = dict(_items(whole_old, whole_new)), dict(_items(whole_new, whole_old))
    buttons = {switch.key: switch for switch in switches(name)}
    lines = []
    for path in dict.fromkeys((*after, *before)):
        was, now, switch = before.get(path), after.get(path), buttons.get(dotted(path))
        if was != now:
            phrase = "added" if was is None else "removed" if now is None else "changed"
            title = switch.label if switch else label(name, path)
            lines.append(say(phrase, label=title, old=_shown(was, switch), new=_shown(now, switch)))
    return lines


def _items(settings: library.Settings, other: library.Settings) -> Iterator[tuple[Path, Any]]:
    """Leaves, but an action, an effect or the like that only one side has is one item."""
    for path, value in leaves(settings):
        if path[0] in _ENTRIES and len(path) > 1 and lookup(other, path[:2]) is None:
            yield path[:2], described(lookup(settings, path[:2]))
        elif value != {}:
            yield (
                path,
                _named(value)
                if path[-1] in ("bans", "actions") or path[0] == "categories"
                else value,
            )


def described(entry: Mapping[str, Any]) -> str:
    """«заклинание; урон 5; откат 2»."""
    parts = []
    for path, value in leaves(entry):
        if path != ("name",) and value is not False and value not in (None, "", [], {}):
            keys = ("level",) if path[0] == "powers" else map(str, path)
            name = " ".join(_NAMES.get(key, key).partition(",")[0] for key in keys)
            parts.append(name if value is True else f"{name} {_shown(_named(value))}")
    return "; ".join(parts) or say("as_usual")


def _named(value: Any) -> Any:
    return [_NAMES.get(str(each), each) for each in value] if isinstance(value, list) else value


def label(book: str, path: Path) -> str:
    """First of all, the name that /rule knows the setting by."""
    for each in bundled("rules.house.wishes", "wording.toml")["settings"]:
        if "label" in each and each["key"].get(book) == dotted(path):
            return str(each["label"])
    table, *rest = map(str, path or ("",))
    if table not in say.tables["tables"]:
        return dotted(path)
    return " · ".join((say.tables["tables"][table], *(_NAMES.get(key, key) for key in rest)))


def _shown(value: Any, switch: Switch | None = None) -> str:
    if switch and switch.names and value in switch.values:
        return switch.names[switch.values.index(value)]
    if switch and switch.key == "clock.minutes" and value:
        return span(value)
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if isinstance(value, int | float):
        return number(value)
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "—"
    if isinstance(value, Mapping):
        return f"({_shown(list(value.values()))})" if value else say("yes")
    return str(value) or "—"
