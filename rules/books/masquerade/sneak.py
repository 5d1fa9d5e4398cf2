"""«Кулуарная атака!»: one attack before the fight, on one of four grounds."""

from collections.abc import Sequence

from models.action import Action, Kind
from rules.books.masquerade import disciplines
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Character
from rules.books.masquerade.turn import ATTACKS, MOVES, MasqueradeTurn, has_call
from rules.books.masquerade.words import say
from rules.kit import watched


def is_approach(turn: MasqueradeTurn, action: Action) -> bool:
    """Creeping up, drawing and naming the ground are all a part of the one attack."""
    if not turn.sneaking:
        return False
    if disciplines.is_discipline(action):
        found = disciplines.identify(turn, action)
        return found is not None and found.key in ("obfuscate", "dominate")
    if action.kind not in ATTACKS and watched.said_of(turn.reading, action, "obfuscated"):
        return action.kind != Kind.SPEAK
    return action.kind in (*MOVES, Kind.DRAW) and any(
        each.kind in ATTACKS for each in turn.after(action)
    )


def check(turn: MasqueradeTurn, deeds: Sequence[Action]) -> None:
    if not turn.sneaking:
        if has_call(turn.reading, "sneak"):
            turn.warn("forbidden", "sneak_too_late")
        return
    attack = next((deed for deed in deeds if deed.kind in ATTACKS), None)
    if not attack:
        return turn.warn("forbidden", "sneak_needs_attack")
    counted = (d for d in deeds if d.kind != Kind.SPEAK and not disciplines.is_protean(turn, d))
    if sum(deed.count for deed in counted) > 1:
        turn.warn("limit", "sneak_is_one_attack")
    if victim := turn.foe(attack):
        _check_ground(turn, victim)


def _check_ground(turn: MasqueradeTurn, victim: Character) -> None:
    reading, own = turn.reading, turn.own
    hidden = bool(watched.seen(reading, "obfuscated")) or own.obfuscated
    flaw = _obfuscate_flaw(turn, victim) if hidden else say("sneak_needs_ground")
    dominated = reading.heard("dominated") or victim.own.dominated
    grounds = {
        "behind": reading.heard("behind"),
        "dominated": dominated,
        "obfuscated": not flaw,
        "certificate": reading.heard("certificate"),
    }
    if ground := next((name for name, holds in grounds.items() if holds), None):
        turn.tell("sneak", text=say(f"ground_{ground}"))
    else:
        turn.warn("forbidden", "sneak_fails", text=flaw)
    # The post has declared these, and the attack is about to end them.
    turn.change(obfuscated=hidden and "obfuscate" in own.dots)
    turn.board = turn.board.with_own(victim.name, dominated=dominated)


def _stated_level(turn: MasqueradeTurn) -> int | None:
    implied = obfuscate_levels(turn.rules)
    levels = (s.level or implied.get(s.phrase) for s in watched.seen(turn.reading, "obfuscated"))
    return next(filter(None, levels), None)


def _obfuscate_flaw(turn: MasqueradeTurn, victim: Character) -> str:
    dots, auspex = turn.own.dots.get("obfuscate", 0), victim.own.dots.get("auspex", 0)
    allowed = turn.rules.powers.sneak_levels
    level = _stated_level(turn) or max((n for n in allowed if n <= dots), default=0)
    if not (level and dots):
        return say("sneak_no_obfuscate")
    if level > dots:
        return say("sneak_too_few_dots", n=dots, level=level)
    if level not in allowed:
        return say("sneak_wrong_level", level=level)
    return say("sneak_seen", who=victim, n=auspex, level=level) if auspex >= level else ""


def obfuscate_levels(rules: Rules) -> dict[str, int | None]:
    """Each way to name Obfuscate, with the level that it implies."""
    obfuscate, levels = rules.discipline("obfuscate"), say.tables["levels"]
    found: dict[str, int | None] = dict.fromkeys(
        (obfuscate.name, *obfuscate.aliases, *rules.cues.get("obfuscated", ()))
    )
    for level, (ordinal, numerals) in enumerate(zip(*levels.values(), strict=True), 1):
        found[f"{ordinal} {obfuscate.name}"] = level
        found |= {f"{obfuscate.name} {numeral}": level for numeral in numerals}
    return {**found, **obfuscate.powers}
