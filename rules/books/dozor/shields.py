"""A magic shield: raising it, what it stops, and keeping it up."""

from typing import Literal

from models.action import Action, Kind
from rules.books.dozor.state import Attack, Shield
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say

Met = Literal["passed", "held", "softened", "pierced", "undecided"]

_LETHAL = ("head", "heart")


def _joined(old: Shield | None, new: Shield) -> Shield:
    if not old:
        return new
    return new.but(reinforced=True, stops_bullets=old.stops_bullets or new.stops_bullets)


def put_up(turn: DozorTurn, who: str, shield: Shield) -> None:
    """The author's own new shield waits in `turn.raised`: open attacks meet the old one first."""
    if who == turn.actor:
        turn.raised = _joined(turn.raised, shield)
        return
    ally = turn.board.fighter(who)
    turn.board = turn.board.with_own(who, shield=_joined(ally.own.shield, shield))
    turn.tell("shield_given", who=ally, name=shield.name)


def foremost(turn: DozorTurn) -> Shield | None:
    return turn.own.shield or turn.raised


def chance(turn: DozorTurn, shield: Shield, attack: Attack) -> float:
    """To stop a spell, in percent."""
    rules, lead = turn.rules.shield, shield.level - attack.level
    plain = rules.equal if lead <= 0 else rules.one_above if lead == 1 else rules.two_above
    return min(100, plain * (rules.recast if shield.reinforced else 1))


def _break(turn: DozorTurn) -> None:
    if turn.own.shield:
        turn.change(shield=None)
    else:
        turn.raised = None


def meet(turn: DozorTurn, attack: Attack) -> Met:
    """What the author's shield does to an attack that reaches it."""
    shield = foremost(turn)
    if shield and attack.reach == "spell":
        return _meet_spell(turn, shield, attack)
    if attack.reach != "bullet":
        return "passed"
    if shield and shield.stops_bullets:
        _break(turn)
    elif turn.raised and turn.raised.stops_bullets:
        turn.raised = None
    else:
        return "passed"
    return "pierced" if attack.zone in _LETHAL else "softened"


def _meet_spell(turn: DozorTurn, shield: Shield, attack: Attack) -> Met:
    if turn.own.shield and turn.raised and 0 < chance(turn, shield, attack) < 100:
        # Here a second casting is worth more as reinforcement than as a spare shield.
        shield = turn.raised = _joined(shield, turn.raised)
        turn.change(shield=None)
    percent = chance(turn, shield, attack)
    held = _ruling(turn, attack, percent) if 0 < percent < 100 else percent > 0
    _break(turn)
    return "undecided" if held is None else "held" if held else "pierced"


def _ruling(turn: DozorTurn, attack: Attack, percent: float) -> bool | None:
    key, prompt = f"shield:{attack.key}", say("ask_shield", name=attack.name, n=percent)
    labels = say.labels("ruling_", "held", "pierced", "coin")
    default = "coin" if turn.rules.outcomes == "dice" else None
    ruling = turn.ask(key, prompt, labels, default=default, judge_only=True)
    if ruling == "coin":
        return turn.lucky(key, percent, say("roll_shield", n=int(percent)))
    return None if ruling is None else ruling == "held"


def keep_up(turn: DozorTurn, stood: Shield | None) -> None:
    """Settle the author's shield once attacks have met it. `stood` is the one before the post."""
    old, kept = turn.own.shield, any(a.kind == Kind.UPKEEP for a in turn.reading.actions)
    if kept and not stood and not turn.raised:
        turn.remark("no_shield")
    if turn.raised:
        shield = _joined(old, turn.raised)
        turn.change(shield=shield)
        turn.tell("shield_up_reinforced" if shield.reinforced else "shield_up", name=shield.name)
    elif old and kept and old.turns > 1:
        turn.change(shield=old.but(turns=old.turns - 1))
    elif old:
        turn.change(shield=None)
        turn.tell("shield_dropped" if old.turns > 1 else "effect_ended", name=old.name)
        if old.turns > 1:
            turn.offer(
                say("offer_upkeep"),
                Action(kind=Kind.UPKEEP),
                next(iter(turn.reading.actions), None),
            )
