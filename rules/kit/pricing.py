"""The pieces of an assessment that rulebooks share."""

from collections.abc import Iterable, Sequence

from models.action import Action, Kind
from models.assessment import Line, Question, options, total
from models.note import Note
from models.reading import Reading
from rules.kit.words import KINDS, ZONES, say

_WAYS_OUT = (Kind.BLOCK, Kind.DODGE, Kind.JUMP, Kind.CROUCH, Kind.FALL, Kind.STEP, Kind.RUN)


def label(action: Action, name: str = "") -> str:
    """«выстрел ×2, корпус». `name` replaces the kind's own."""
    if not name and action.kind == Kind.CAST:
        name = (action.spell or action.name or "").replace("_", " ")
    name = name or KINDS.get(action.kind, action.kind)
    details = [f"{name} ×{action.count}" if action.count > 1 else name]
    if action.steps:
        # «3 шага» needs no «шаг» before it.
        details = [] if details == [KINDS[Kind.STEP]] else details
        details.append(say("steps", n=action.steps))
    if action.zone:
        details.append(ZONES[action.zone])
    return ", ".join(details)


def over_budget(lines: Iterable[Line], budget: float) -> tuple[Note, ...]:
    excess = total(lines) - budget
    return (say.warning("over_budget", "over_budget", n=excess),) if excess > 0 else ()


def may_have_escaped(reading: Reading) -> bool:
    """The post admits no wound, and moves, tells of the attack or all but names a defence."""
    unsure = (miss.action for miss in reading.misses if miss.is_open)
    is_hinted = any(action.kind in _WAYS_OUT for action in unsure)
    moves = any(
        action.kind in (Kind.STEP, Kind.RUN, Kind.TWILIGHT, Kind.FLEE) for action in reading.actions
    )
    has_failed = any(
        miss.reason == "negation" and miss.action.kind in _WAYS_OUT for miss in reading.misses
    )
    return not reading.wounds and not has_failed and (moves or is_hinted or reading.retorts)


def choose_weapon(action: Action, names: Sequence[str]) -> Question:
    """For an attack that names no weapon, when several would do."""
    prompt = say("which_weapon", what=KINDS.get(action.kind, action.kind))
    return Question(key=f"weapon:{action.anchor}", prompt=prompt, options=options(names))
