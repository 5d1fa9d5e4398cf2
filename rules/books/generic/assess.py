"""Pricing a post and playing it out."""

from collections.abc import Iterator, Sequence

from models.action import Kind
from models.assessment import Assessment, Line
from rules.books.generic import checks, replies, rolls
from rules.books.generic.deeds import ATTACK, DEFENCE, Deed, classify
from rules.books.generic.state import Arena, Attack, with_damage
from rules.books.generic.sums import usual
from rules.books.generic.turn import GenericTurn, hurt
from rules.kit import pricing
from rules.kit.targets import named_among


def assess(turn: GenericTurn) -> Assessment[Arena]:
    actions = (action for action in turn.reading.actions if action.kind != Kind.CALL)
    deeds, budget = [classify(turn, action) for action in actions], turn.own.budget
    lines = tuple(map(_line, deeds))
    turn.warnings += checks.warnings(turn.rules, turn.own, turn.reading, deeds, lines)
    if turn.has_sheet:
        _play(turn, deeds)
    return turn.assessment(lines, budget)


def _line(deed: Deed) -> Line:
    label = pricing.label(deed.action, deed.name)
    return Line(action=deed.action, label=label, cost=round(deed.price * deed.action.count, 2))


def _play(turn: GenericTurn, deeds: Sequence[Deed]) -> None:
    defences = sum(deed.action.count for deed in deeds if DEFENCE in deed.groups)
    replies.answer_open(turn, defences)
    if not turn.me.standing:
        return turn.tell("falls")
    turn.change(guarded=bool(defences))
    for deed in deeds:
        _heal(turn, deed)
    attacks = list(_attacks(turn, deeds))
    if turn.rules.resolution.by_dice:
        standing = [fighter for fighter in turn.board.fighters if fighter.standing]
        rolls.roll_for(turn, attacks)
        for fighter in standing:
            if not turn.board.fighter(fighter.name).standing:
                turn.tell("out", who=fighter)
    else:
        replies.leave_open(turn, attacks)
    _draw_on_pools(turn, deeds)


def _heal(turn: GenericTurn, deed: Deed) -> None:
    patient = turn.board.fighter(turn.beneficiary(deed.action))
    if healed := min(deed.healing * deed.action.count, patient.damage):
        turn.board = with_damage(turn.board, patient.name, patient.damage - healed)
        turn.tell("healed", who=patient, n=healed, hurt=hurt(turn.board, patient.name))


def _attacks(turn: GenericTurn, deeds: Sequence[Deed]) -> Iterator[tuple[str, Attack]]:
    for deed in (deed for deed in deeds if ATTACK in deed.groups):
        named = named_among(deed.action, turn.board.foes(turn.actor))
        targets = named or filter(None, [turn.target(deed.action)])
        attack = Attack(by=turn.actor, name=deed.name, damage=deed.damage, zone=deed.action.zone)
        yield from [(target, attack) for target in targets] * deed.action.count


def _draw_on_pools(turn: GenericTurn, deeds: Sequence[Deed]) -> None:
    own, pools = turn.own, {}
    for name, pool in turn.rules.pools.items():
        had, size = own.pools[name], own.sizes[name]
        left, _ = checks.drawn(pool, had, size, deeds)
        pools[name] = min(round(left + usual(turn.rules, pool.regen), 2), size)
        if left != had or pools[name] != had:
            phrase = "pool_regained" if pools[name] != left != had else "pool_changed"
            turn.tell(
                phrase, pool=name.capitalize(), had=had, left=left, now=pools[name], most=size
            )
    turn.change(pools=pools)
