"""Pricing a post and playing it out."""

from collections.abc import Sequence

from models.action import Action, Kind
from models.assessment import Assessment, Line
from models.note import Note
from rules.books.generic import checks, clock, distance, effects, hits, pools, replies, rolls, sums
from rules.books.generic.deeds import ATTACK, Deed, classify, plain, times
from rules.books.generic.hits import Blow
from rules.books.generic.own_actions import offer_announced
from rules.books.generic.state import Arena, with_damage
from rules.books.generic.turn import GenericTurn, hurt, reckoned
from rules.books.generic.words import say
from rules.kit import pricing
from rules.kit.effects import Effect, aged, refreshed
from rules.kit.monsters import settle_hits
from rules.kit.targets import named_among


def assess(turn: GenericTurn) -> Assessment[Arena]:
    rules, actions = turn.rules, (each for each in turn.reading.actions if each.kind != Kind.CALL)
    deeds = pools.boosted(turn, [classify(turn, action) for action in actions])
    budget = sums.budget(rules, turn.board, turn.actor, turn.thrower("budget"))
    lines = tuple(map(_line, deeds))
    turn.warnings += checks.enforced(rules.checks.budget, pricing.over_budget(lines, budget.value))
    turn.warnings += checks.warnings(rules, turn.own, turn.reading, deeds)
    offer_announced(turn, {group for deed in deeds for group in deed.groups})
    if turn.has_sheet:
        _play(turn, deeds)
    return turn.assessment(lines, budget.value).but(arithmetic=budget.steps)


def _line(deed: Deed) -> Line:
    label = pricing.label(deed.action, deed.name)
    return Line(action=deed.action, label=label, cost=round(deed.price * deed.action.count, 2))


def _play(turn: GenericTurn, deeds: Sequence[Deed]) -> None:
    guards = hits.guard_groups(turn.rules, deeds or _default_defence(turn))
    replies.answer_open(turn, hits.guards(turn.rules, guards))
    if not turn.me.standing:
        return turn.tell("falls")
    kept = tuple(dict.fromkeys(guards)) if turn.rules.defences else ()
    turn.change(guarded=bool(guards), guards=kept)
    for deed in deeds:
        _heal(turn, deed)
    blows = [blow for deed in deeds for blow in _act(turn, deed)]
    distance.tell_changes(turn)
    if turn.rules.resolution.by_dice:
        rolls.roll_for(turn, blows)
    else:
        replies.leave_open(turn, blows)
        settle_hits(turn, _take_hits)
    for fighter in turn.before.fighters:
        if fighter.standing and not turn.board.fighter(fighter.name).standing:
            turn.tell("out", who=fighter)
    pools.pay(turn, deeds)
    _count_uses(turn, deeds)


def _take_hits(creature: GenericTurn) -> None:
    replies.answer_open(creature, hits.standing_guards(creature.rules, creature.own))


def _default_defence(turn: GenericTurn) -> list[Deed]:
    kind = turn.rules.clock.defence
    if not (kind and clock.is_skipping(turn.rules.clock, turn.board)):
        return []
    deed = plain(turn.rules, Action(kind=kind))
    turn.tell("late_defends", deed=deed.name)
    return [deed]


def _heal(turn: GenericTurn, deed: Deed) -> None:
    patient = turn.board.fighter(turn.beneficiary(deed.action))
    if not (deed.healing and patient.damage):
        return
    known, count = turn.values(patient.name), deed.action.count
    doses = [turn.work(deed.healing, known, "healing").at_least(0) for _ in range(count)]
    healed = min(sum(dose.value for dose in doses), patient.damage)
    turn.board = with_damage(turn.board, patient.name, patient.damage - healed)
    text = say("healed", who=patient, n=healed, hurt=hurt(turn.board, patient.name))
    steps = "; ".join(dose.steps for dose in doses if dose.steps)
    turn.outcomes.append(Note(text=reckoned(text, steps)))


def _act(turn: GenericTurn, deed: Deed) -> list[Blow]:
    """Moves and effects work in text order, so a war cry strengthens only the blows after it."""
    distance.move(turn, deed)
    if ATTACK not in deed.groups:
        bearer = turn.beneficiary(deed.action)
        effects.lay(turn, deed.effects(turn.rules), bearer, turn.values(bearer))
        return []
    named = named_among(deed.action, turn.board.foes(turn.actor))
    targets = named or list(filter(None, [turn.target(deed.action)]))
    for target in targets:
        distance.require_reach(turn, deed, target)
    each = enumerate(targets * deed.action.count)
    return [Blow(deed, target, turn.values(target), boosted=not place) for place, target in each]


def _count_uses(turn: GenericTurn, deeds: Sequence[Deed]) -> None:
    cooling, used = aged(turn.own.cooling), dict(turn.own.used)
    for group, turns in turn.rules.all_cooldowns.items():
        if times(deeds, group):
            cooling = refreshed(cooling, Effect(name=group, turns=turns))
    for group, most in turn.rules.all_uses.items():
        if count := times(deeds, group):
            used[group] = min(used.get(group, 0) + count, most)
    turn.change(cooling=cooling, used=used)
