"""What a post tells of the attacks that were open against its author."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from models.action import Action, Kind, Zone
from models.reading import Reading, Wound
from rules.books.dozor import cues, shields
from rules.books.dozor.state import Attack
from rules.books.dozor.threats import named_in
from rules.books.dozor.turn import DozorTurn
from rules.kit import watched

_DEFENCES = (Kind.BLOCK, Kind.DODGE, Kind.JUMP, Kind.CROUCH, Kind.FALL)
_MOVES = (Kind.STEP, Kind.RUN, Kind.TWILIGHT, Kind.FLEE)
_SAME_BREATH = 60  # characters between a move and the words that make it an escape


@dataclass(frozen=True)
class Told:
    defence: Action | None = None  # the one that answers this attack
    wound: Zone | None = None  # where the author admits that it hit
    resisted: bool = False  # the post pays for something that could have lessened it


def told(turn: DozorTurn, incoming: Sequence[Attack]) -> dict[Attack, Told]:
    reading, covered = turn.reading, shields.covered(turn, incoming)
    defences = [a for a in reading.actions if a.kind in _DEFENCES or _is_escape(reading, a)]
    urgent = sorted(incoming, key=lambda a: (a in covered, not (a.table or a.curse)))
    answered = _answered(reading, defences, urgent)
    wounds = _admitted(reading, [a for a in incoming if a.table], [*answered], covered)
    return {
        attack: Told(
            answered.get(attack),
            wounds.get(attack),
            attack in covered or any(_can_stop(defence, attack) for defence in defences),
        )
        for attack in incoming
    }


def _is_escape(reading: Reading, move: Action) -> bool:
    """The words go with the move just before them, else with the one just after."""
    moves = [action for action in reading.actions if action.kind in (*_MOVES, *_DEFENCES)]
    if move not in moves or move.direction == "aside":
        return move in moves
    escapes = [cue for cue in reading.cues if cue.name == cues.ESCAPE.name]
    for cue in (*escapes, *watched.hidings(reading)):
        near = [m for m in moves if max(m.start - cue.end, cue.start - m.end) < _SAME_BREATH]
        if move == next(
            (m for m in reversed(near) if m.start <= cue.start), next(iter(near), None)
        ):
            return True
    return False


def _can_stop(defence: Action, attack: Attack) -> bool:
    return defence.kind != Kind.BLOCK or attack.reach == "melee"


def _answered(
    reading: Reading, defences: Sequence[Action], urgent: Sequence[Attack]
) -> dict[Attack, Action]:
    """A defence stops the attack that it names, else the most urgent one that it can."""

    def order(defence: Action) -> tuple[bool, ...]:
        """Blocks choose first, since they stop less; then evasions that name an attack."""
        is_named = any(named_in(reading, defence, attack) for attack in urgent)
        return defence.kind != Kind.BLOCK, not is_named, is_leap(defence)

    answered: dict[Attack, Action] = {}
    for defence in sorted(defences, key=order):
        left = [
            attack for attack in urgent if attack not in answered and _can_stop(defence, attack)
        ]
        left.sort(key=partial(named_in, reading, defence), reverse=True)
        answered |= dict.fromkeys(left[: 1 if defence.kind in _MOVES else defence.count], defence)
    return answered


def is_leap(defence: Action) -> bool:
    """At the attacker, and so perhaps into the attack."""
    return defence.kind == Kind.JUMP and (
        defence.direction == "toward" or bool(defence.target and not defence.direction)
    )


def _admitted(
    reading: Reading, wounding: list[Attack], answered: Sequence[Attack], covered: Sequence[Attack]
) -> dict[Attack, Zone]:
    def is_aside(wound: Wound) -> bool:
        """Of more hurts than attacks, those count that name an attack or match its aim."""
        return not any(named_in(reading, wound, a) or a.zone == wound.zone for a in wounding)

    def likeliness(wound: Wound, attack: Attack) -> tuple[int, ...]:
        named = named_in(reading, wound, attack)
        return attack not in answered, named, attack not in covered, attack.zone == wound.zone

    counted, zones = sorted(reading.wounds, key=is_aside)[: len(wounding)], {}
    for wound in (each for each in reading.wounds if each in counted):
        cause = max(wounding, key=partial(likeliness, wound))
        wounding.remove(cause)
        zones[cause] = wound.zone or cause.zone
    return zones
