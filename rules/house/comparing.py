"""What one set of house rules changes against another, line by line."""

from collections.abc import Mapping
from typing import Any

from rules import library
from rules.house.tables import Path, difference, dotted, leaves
from rules.house.words import say
from rules.kit.phrases import number
from rules.kit.ruleset import Ruleset, Switch
from rules.kit.words import KINDS

_COMMON = tuple(Switch.model_validate(switch) for switch in say.tables["switches"])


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
    before, after = dict(leaves(in_full(name, old))), dict(leaves(in_full(name, new)))
    buttons = {switch.key: switch for switch in switches(name)}
    lines = []
    for path in dict.fromkeys((*after, *before)):
        was, now, switch = before.get(path), after.get(path), buttons.get(dotted(path))
        if was != now:
            phrase = "added" if was is None else "removed" if now is None else "changed"
            label = switch.label if switch else _label(path)
            lines.append(say(phrase, label=label, old=_shown(was, switch), new=_shown(now, switch)))
    return lines


def _label(path: Path) -> str:
    table, *rest = map(str, path)
    names: Mapping[str, str] = {**say.tables["keys"], **KINDS}
    if table not in say.tables["tables"]:
        return dotted(path)
    return " · ".join((say.tables["tables"][table], *(names.get(key, key) for key in rest)))


def _shown(value: Any, switch: Switch | None = None) -> str:
    if switch and switch.names and value in switch.values:
        return switch.names[switch.values.index(value)]
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if isinstance(value, int | float):
        return number(value)
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "—"
    if isinstance(value, Mapping):
        return f"({_shown(list(value.values()))})" if value else say("yes")
    return str(value) or "—"
