"""«Кулуарная атака!»: one attack before the fight, on one of four grounds."""

from collections.abc import Sequence

from models.action import Action, Kind
from rules.books.masquerade import disciplines
from rules.books.masquerade.state import Kindred
from rules.books.masquerade.turn import ATTACKS, MOVES, Turn, has_call, has_cue
from rules.books.masquerade.words import say


def is_approach(turn: Turn, action: Action) -> bool:
    """Creeping up, drawing and naming the ground are all a part of the one attack."""
    if not turn.sneaking:
        return False
    if disciplines.is_discipline(action):
        found = disciplines.identify(turn, action)
        return found is not None and found.key in ("obfuscate", "dominate")
    later = turn.reading.actions[turn.reading.actions.index(action) :]
    return action.kind in (*MOVES, Kind.DRAW) and any(each.kind in ATTACKS for each in later)


def check(turn: Turn, deeds: Sequence[Action]) -> None:
    if not turn.sneaking:
        if has_call(turn.reading, "sneak"):
            turn.warn("forbidden", "sneak_too_late")
        return
    attack = next((deed for deed in deeds if deed.kind in ATTACKS), None)
    if not attack:
        return turn.warn("forbidden", "sneak_needs_attack")
    if sum(deed.count for deed in deeds if deed.kind != Kind.SPEAK) > 1:
        turn.warn("limit", "sneak_is_one_attack")
    if victim := turn.target(attack):
        _check_ground(turn, victim)


def _check_ground(turn: Turn, victim: Kindred) -> None:
    reading, own = turn.reading, turn.me.own
    hidden = has_cue(reading, "obfuscated") or own.obfuscated
    flaw = _obfuscate_flaw(turn, victim) if hidden else say("sneak_needs_ground")
    dominated = has_cue(reading, "dominated") or victim.own.dominated
    grounds = {
        "behind": has_cue(reading, "behind"),
        "dominated": dominated,
        "obfuscated": not flaw,
        "certificate": has_cue(reading, "certificate"),
    }
    if ground := next((name for name, holds in grounds.items() if holds), None):
        turn.tell("sneak", text=say(f"ground_{ground}"))
    else:
        turn.warn("forbidden", "sneak_fails", text=flaw)
    # The post has declared these, and the attack is about to end them.
    turn.change(obfuscated=hidden and "obfuscate" in own.dots)
    turn.board = turn.board.with_own(victim.name, dominated=dominated)


def _obfuscate_flaw(turn: Turn, victim: Kindred) -> str:
    dots, auspex = turn.me.own.dots.get("obfuscate", 0), victim.own.dots.get("auspex", 0)
    level = max((n for n in turn.rules.powers.sneak_levels if n <= dots), default=0)
    if not level:
        return say("sneak_no_obfuscate")
    return say("sneak_seen", who=victim, n=auspex, level=level) if auspex >= level else ""
