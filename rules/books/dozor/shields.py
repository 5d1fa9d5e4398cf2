"""A magic shield: raising it, what it stops, and keeping it up."""

from collections.abc import Sequence
from typing import Literal

from models.action import Action, Kind
from rules.books.dozor.state import Attack, Shield
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say

Met = Literal["passed", "held", "softened", "pierced", "undecided"]

_LETHAL = ("head", "heart")


def _with(shields: Sequence[Shield], new: Shield) -> list[Shield]:
    """Kinds stand side by side, and a kind that is cast again is reinforced."""
    others = [shield for shield in shields if shield.name != new.name]
    return [*others, new.but(reinforced=True) if len(others) < len(shields) else new]


def put_up(turn: DozorTurn, who: str, shield: Shield) -> None:
    """The author's own new shield waits in `turn.raised`: open attacks meet the old one first."""
    if who == turn.actor:
        turn.raised = _with(turn.raised, shield)
        return
    ally = turn.board.fighter(who)
    turn.shield(who, _with(ally.own.shields, shield))
    turn.tell("shield_given", who=ally, name=shield.name)


def _against(
    turn: DozorTurn, attack: Attack, shields: Sequence[Shield], incoming: Sequence[Attack]
) -> Shield | None:
    """The oldest that does best. One that stops bullets is saved for them, if any are coming."""
    if attack.reach != "spell":
        return next((s for s in shields if s.stops_bullets and attack.reach == "bullet"), None)
    bullets = any(each.reach == "bullet" for each in incoming)
    return min(
        shields, key=lambda s: (-chance(turn, s, attack), bullets and s.stops_bullets), default=None
    )


def covered(turn: DozorTurn, incoming: Sequence[Attack]) -> list[Attack]:
    """The attacks that the author's shields can be left to meet."""
    shields, found = [*turn.own.shields, *turn.raised], []
    for attack in sorted(incoming, key=lambda each: each.reach != "spell"):
        shield = _against(turn, attack, shields, incoming)
        if shield and (attack.reach == "bullet" or chance(turn, shield, attack)):
            shields.remove(shield)
            found.append(attack)
    return found


def chance(turn: DozorTurn, shield: Shield, attack: Attack) -> float:
    """To stop a spell, in percent."""
    rules, lead = turn.rules.shield, shield.level - attack.level
    plain = rules.equal if lead <= 0 else rules.one_above if lead == 1 else rules.two_above
    return min(100, plain * (rules.recast if shield.reinforced else 1))


def _break(turn: DozorTurn, shield: Shield) -> None:
    if shield in turn.own.shields:
        turn.shield(turn.actor, [each for each in turn.own.shields if each != shield])
    else:
        turn.raised.remove(shield)


def meet(turn: DozorTurn, attack: Attack) -> Met:
    """What the author's shields do to an attack that reaches them."""
    incoming = turn.before.fighter(turn.actor).own.incoming
    shield = _against(turn, attack, [*turn.own.shields, *turn.raised], incoming)
    if not shield:
        return "passed"
    _break(turn, shield)
    if attack.reach == "bullet":
        return "pierced" if attack.zone in _LETHAL else "softened"
    again = next((each for each in turn.raised if each.name == shield.name), None)
    if again and 0 < chance(turn, shield, attack) < 100:
        # Here a second casting is worth more as reinforcement than as a spare shield.
        turn.raised.remove(again)
        shield = again.but(reinforced=True)
    percent = chance(turn, shield, attack)
    held = _ruling(turn, attack, percent) if 0 < percent < 100 else percent > 0
    return "undecided" if held is None else "held" if held else "pierced"


def _ruling(turn: DozorTurn, attack: Attack, percent: float) -> bool | None:
    key, prompt = f"shield:{attack.key}", say("ask_shield", name=attack.name, n=percent)
    labels = say.labels("ruling_", "held", "pierced", "coin")
    default = "coin" if turn.rules.outcomes == "dice" else None
    ruling = turn.ask(key, prompt, labels, default=default, judge_only=True)
    if ruling == "coin":
        return turn.lucky(key, percent, say("roll_shield", n=int(percent)))
    return None if ruling is None else ruling == "held"


def keep_up(turn: DozorTurn) -> None:
    """Settle the author's shields once attacks have met them. Each needs an upkeep of its own."""
    upkeeps = [
        a.spell for a in turn.reading.actions if a.kind == Kind.UPKEEP for _ in range(a.count)
    ]
    if upkeeps and not turn.before.fighter(turn.actor).own.shields and not turn.raised:
        turn.remark("no_shield")
    shields = [
        shield for shield in turn.own.shields if any(s.name == shield.name for s in turn.raised)
    ]
    waiting = [shield for shield in turn.own.shields if shield not in shields]
    waiting.sort(key=lambda shield: (shield.turns == 1, shield.name not in upkeeps))
    for place, shield in enumerate(waiting):
        if shield.turns == 1:
            turn.tell("effect_ended", name=shield.name)
        elif place < len(upkeeps):
            shields.append(shield.shortened())
        else:
            turn.tell("shield_dropped", name=shield.name)
            first = next(iter(turn.reading.actions), None)
            turn.offer(say("offer_upkeep"), Action(kind=Kind.UPKEEP), first)
    for shield in turn.raised:
        shields = _with(shields, shield)
        turn.tell(
            "shield_up_reinforced" if shields[-1].reinforced else "shield_up", name=shield.name
        )
    turn.shield(turn.actor, shields)
