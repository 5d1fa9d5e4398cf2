"""What the settings say of each other: the names in formulas, effects, types and actions."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError
from pydantic_core import InitErrorDetails

from models.action import Kind
from rules.books.generic.names import OTHER, among
from rules.books.generic.words import say
from rules.kit import formulas
from rules.kit.typed import closest
from rules.kit.words import ZONES

if TYPE_CHECKING:
    from rules.books.generic.ruleset import Rules

PHYSICAL = "физический"  # the type of an attack that names none
WOUNDS, HEALTH, ROUND, GAP, HIT = "раны", "здоровье", "раунд", "дистанция", "урон"

Path = tuple[str | int, ...]

# Each formula's place, by what it may name. `*` is any key.
_FORMULAS = {
    "sheet": ("health", "pools.*.size", "pools.*.start"),
    "own": ("budget", "pools.*.regen", "resolution.initiative"),
    "aimed": (
        "damage.*", "actions.*.damage", "actions.*.healing", "spells.heals", "pools.*.boost",
        "effects.*.damage", "effects.*.healing", "effects.*.shield", "effects.*.stats.*",
        "resolution.threshold", "resolution.attack_stat", "resolution.defence_stat",
        "resolution.defence_bonus", "types.*.attack_stat", "types.*.defence_stat",
    ),
    "hit": ("absorb.*",),
    "defence": ("defences.*.lessens", "defences.*.counter"),
}  # fmt: skip


def vocabulary(rules: "Rules", scope: str = "hit") -> tuple[str, ...]:
    """The names that a formula may use there. Those of a hit are all that there are."""
    own = (*rules.stats, *rules.pools, WOUNDS, HEALTH)
    aimed = (*own, ROUND, GAP, *(formulas.TARGET + name for name in own))
    return {
        "sheet": tuple(rules.stats),
        "own": (*own, ROUND),
        "aimed": aimed,
        "hit": (*aimed, HIT),
        "defence": (*own, ROUND, HIT),
    }[scope]


def check(rules: "Rules") -> None:
    """The first fault is raised with the place where it is written."""
    settings = rules.model_dump()
    for pattern, test in _tests(rules):
        for path, value in _found(settings, pattern.split(".")):
            try:
                test(value)
            except ValueError as error:
                fault = InitErrorDetails(
                    type="value_error", loc=path, input=value, ctx={"error": error}
                )
                raise ValidationError.from_exception_data("Rules", [fault]) from error


def _found(node: Any, steps: list[str], path: Path = ()) -> Iterator[tuple[Path, str]]:
    """The texts at a pattern's places. A last step `#` gives a table's keys."""
    if not steps:
        yield from [(path, node)] if node and isinstance(node, str) else []
    elif steps[0] == "#":
        yield from (((*path, key), key) for key in node)
    elif steps[0] == "*":
        for key, inner in node.items() if isinstance(node, Mapping) else enumerate(node):
            yield from _found(inner, steps[1:], (*path, key))
    else:
        yield from _found(node[steps[0]], steps[1:], (*path, steps[0]))


def _tests(rules: "Rules") -> Iterator[tuple[str, Callable[[str], object]]]:
    def one_of(phrase: str, *known: str) -> Callable[[str], object]:
        return partial(among, known=known, phrase=phrase)

    for scope, patterns in _FORMULAS.items():
        for pattern in patterns:
            yield pattern, partial(_formula, vocabulary(rules, scope))
    groups = (*rules.categories, *rules.actions, *Kind)
    for pattern in ("effects.*.bans.*", "types.*.actions.*"):
        yield pattern, one_of("no_such_group", *groups)
    for pattern in ("distance.moves.#", "distance.reach.#"):
        yield pattern, one_of("no_such_group", *groups, OTHER)
    yield "inflicts.#", one_of("no_such_group", *groups, *ZONES)
    for pattern in ("actions.*.effect", "results.*.effect", "inflicts.*"):
        yield pattern, one_of("no_such_effect", *rules.effects)
    yield "effects.*.stats.#", one_of("no_such_stat", *rules.stats)
    yield "effects.#", partial(_free_name, rules)
    declared = (PHYSICAL, *rules.types)
    dealt = (*declared, *(action.type for action in rules.actions.values() if action.type))
    yield "actions.*.type", partial(_no_slip, (*declared, *rules.absorb))
    yield "absorb.#", partial(_no_slip, dealt)
    yield "defences.*.against.*", one_of("no_such_type", *dealt, *rules.absorb)
    yield "clock.defence", one_of("no_such_defence", *rules.categories["defence"], *rules.defences)


def _formula(names: tuple[str, ...], text: str) -> None:
    try:
        formulas.parse(text, names)
    except formulas.FormulaError as error:
        if text.replace(" ", "").isalpha():
            raise ValueError(f"{error} {say('stats_are_declared')}") from error
        raise


def _free_name(rules: "Rules", name: str) -> None:
    """/set finds an effect by its name."""
    if closest(name, (*rules.stats, *rules.pools, HEALTH, HIT, GAP), cutoff=1):
        raise ValueError(say("name_taken"))


def _no_slip(known: tuple[str, ...], name: str) -> None:
    """A type needs no declaring, so one that is nearly another is taken for a slip."""
    if name not in known and (meant := closest(name, known, 0.85)):
        raise ValueError(f"{say('no_such_type', name=name)} {say('perhaps', meant=meant)}")
