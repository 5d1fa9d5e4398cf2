"""From the text of a file to settings that a rulebook accepts, or to a refusal with a line."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import ValidationError

from models.base import Frozen
from models.note import Refusal
from models.scene import Taught
from rules import library
from rules.house import faults, teaching
from rules.house.comparing import label, overrides
from rules.house.russian import in_english
from rules.house.source import Source, parse
from rules.house.tables import Path, difference, leaves, lookup, without
from rules.house.words import say
from rules.kit.ruleset import Ruleset
from rules.kit.typed import closest

_MAX_SUSPECTS = 200  # each costs a validation of the whole ruleset


class HouseRules(Frozen):
    rulebook: str
    settings: dict[str, Any]  # what differs from the rulebook's own, taught words included


def load(text: str) -> HouseRules:
    source = parse(text)
    name = _rulebook(source)
    _refuse_unfit(source)
    source = in_english(source, name)
    given = {key: value for key, value in source.table.items() if key not in ("extends", "taught")}
    settings = _settings(source, name, given)
    if taught := _taught(source, library.open_rulebook(name, settings).kinds):
        settings["taught"] = [each.model_dump() for each in taught]
    return HouseRules(rulebook=name, settings=settings)


def added(name: str, house: library.Settings, text: str) -> dict[str, Any]:
    """These house rules with a few more lines of a file."""
    source = parse(text)
    _refuse_unfit(source)
    if "taught" in source.table:
        raise source.refusal(("taught",), say("taught_elsewhere"))
    source = in_english(source, name, house)
    return _settings(source, name, library.merged(house, source.table))


def checked(name: str, house: library.Settings) -> dict[str, Any]:
    """House rules that came from no file, held to all that a file is."""
    source = _Unwritten(dict(house), {}, name)
    _refuse_unfit(source)
    return _settings(source, name, house)


@dataclass(frozen=True)
class _Unwritten(Source):
    book: str

    def refusal(self, path: Path, problem: str) -> Refusal:
        return say.refusal("at_setting", label=label(self.book, path), problem=problem)


def _settings(source: Source, name: str, given: library.Settings) -> dict[str, Any]:
    understood = _validated(source, name, given).model_dump(mode="json")
    _refuse_flags_for_numbers(source, given, understood)
    return overrides(name, _unquoted(given, understood))


def _rulebook(source: Source) -> str:
    choices = ", ".join(map(faults.written, library.names()))
    if "extends" not in source.table:
        for path in source.lines:
            if path[-1] == "extends":
                raise source.refusal(path, say("belongs_on_top", name="extends"))
            if len(path) == 1 and closest(str(path[0]), ["extends"]):
                raise source.refusal(path, say("unknown_key") + faults.perhaps("extends"))
        raise source.refusal(("extends",), say("no_extends", choices=choices))
    typed = source.table["extends"]
    if isinstance(typed, str) and (name := library.find(typed)):
        return name
    problem = faults.one_of(typed, [(name, "") for name in library.names()])
    raise source.refusal(("extends",), problem)


def _refuse_unfit(source: Source) -> None:
    for path, value in leaves(source.table, into_lists=True):
        if problem := next(filter(None, map(faults.unfit, (*path, value))), None):
            raise source.refusal(path, problem)


def _validated(source: Source, name: str, given: library.Settings) -> Ruleset:
    stock: Ruleset = library.open_rulebook(name).ruleset
    try:
        return stock.model_validate(library.merged(library.defaults(name), given))
    except ValidationError as failure:
        error = failure.errors()[0]
        path = _written_part(error["loc"], given)
        if error["type"] == "missing":
            path = (*path, error["loc"][-1])
        elif error["type"] == "value_error" and "[key]" not in error["loc"]:
            path = _culprit(stock, library.defaults(name), given, path)
        raise source.refusal(path, faults.explained(error, path, stock)) from failure


def _written_part(location: Path, given: library.Settings) -> Path:
    """Pydantic's locations also name the members of unions."""
    while location and lookup(given, location) is None:
        location = location[:-1]
    return location


def _culprit(stock: Ruleset, base: library.Settings, given: library.Settings, table: Path) -> Path:
    """When settings clash, the one without which the rest would do."""
    suspects = [path for path, _ in leaves(difference(given, base)) if path[: len(table)] == table]
    for path in islice(reversed(suspects), _MAX_SUSPECTS):
        try:
            stock.model_validate(library.merged(base, without(given, path)))
        except ValidationError:
            continue
        return path
    return table or next(iter(suspects), ())


def _refuse_flags_for_numbers(
    source: Source, given: library.Settings, understood: library.Settings
) -> None:
    """Pydantic would quietly read `true` as 1."""
    for path, value in leaves(given, into_lists=True):
        if isinstance(value, bool) and type(lookup(understood, path)) in (int, float):
            raise source.refusal(path, say("flag_for_number", value=faults.written(value)))


def _unquoted(given: Any, understood: Any) -> Any:
    """A number or a flag that was written in quotes is stored as what it means."""
    if isinstance(given, dict):
        return {key: _unquoted(value, lookup(understood, (key,))) for key, value in given.items()}
    return understood if isinstance(given, str) and isinstance(understood, int | float) else given


def _taught(source: Source, kinds: Mapping[str, str]) -> tuple[Taught, ...]:
    table = source.table.get("taught", {})
    if not isinstance(table, dict):
        raise source.refusal(("taught",), say("taught_form"))
    taught: tuple[Taught, ...] = ()
    for phrase, meant in table.items():
        if not isinstance(meant, str):
            raise source.refusal(("taught", phrase), say("taught_form"))
        try:
            taught = teaching.learned(taught, [teaching.lesson(phrase, meant, kinds)])
        except Refusal as refusal:
            text = refusal.note.text
            raise source.refusal(("taught", phrase), text[0].lower() + text[1:]) from refusal
    return taught
