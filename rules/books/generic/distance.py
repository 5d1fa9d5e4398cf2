"""The metres between each two enemies: how moves change them, and how far an attack reaches."""

from collections.abc import Mapping, Sequence

from models.action import Kind
from rules.books.generic import checks
from rules.books.generic.deeds import Deed
from rules.books.generic.names import OTHER
from rules.books.generic.ruleset import MOVES, REACH, Rules
from rules.books.generic.state import Own, with_gap
from rules.books.generic.sums import gap
from rules.books.generic.turn import GenericTurn
from rules.books.generic.words import say
from rules.kit.formulas import MOST


def _metres(deed: Deed, given: Mapping[str, float], stock: Mapping[str, float]) -> float:
    return deed.entry(given, deed.entry(stock, given.get(OTHER, stock[OTHER])))


def reach(rules: Rules, deed: Deed) -> float:
    return _metres(deed, rules.distance.reach, REACH) if deed.own.reach is None else deed.own.reach


def within_arms_length(rules: Rules, own: Own, enemy: str) -> bool:
    return gap(rules, own, enemy) <= rules.distance.reach.get(OTHER, REACH[OTHER])


def require_reach(turn: GenericTurn, deed: Deed, target: str) -> None:
    apart, most = gap(turn.rules, turn.own, target), reach(turn.rules, deed)
    if apart > most:
        whom = turn.board.fighter(target)
        note = say.warning("unready", "too_far", target=whom, n=apart, deed=deed.name, most=most)
        turn.warnings += checks.enforced(turn.rules.checks.distance, [note])


def move(turn: GenericTurn, deed: Deed) -> None:
    action, rules, foes = deed.action, turn.rules, turn.board.foes(turn.actor)
    paces = (action.steps or 1) if action.kind == Kind.STEP else 1
    metres = _metres(deed, rules.distance.moves, MOVES) * paces * action.count
    if not (rules.distance.start and metres and foes) or action.direction == "aside":
        return
    away = action.direction == "away" or action.kind == Kind.FLEE
    for enemy in foes if away else filter(None, [_approached(turn, deed, foes)]):
        apart = gap(rules, turn.own, enemy) + (metres if away else -metres)
        turn.board = with_gap(turn.board, turn.actor, enemy, min(max(round(apart, 2), 0), MOST))


def _approached(turn: GenericTurn, deed: Deed, foes: Sequence[str]) -> str | None:
    """Whom the move names, else the next enemy whom the post names, else the card asks."""
    named = (each.target for each in turn.after(deed.action) if each.target in foes)
    return next(named, None) or turn.target(deed.action.but(target=None), prompt=say("towards"))


def tell_changes(turn: GenericTurn) -> None:
    for enemy in turn.board.enemies(turn.actor):
        was = gap(turn.rules, turn.before.fighter(turn.actor).own, enemy.name)
        if (now := gap(turn.rules, turn.own, enemy.name)) != was:
            turn.tell("gap_changed", target=enemy, was=was, now=now)
