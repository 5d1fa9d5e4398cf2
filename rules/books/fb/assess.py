"""Assessing one post."""

from collections.abc import Sequence

from models.action import Action, Kind
from models.assessment import Assessment
from rules.books.fb import attacks, deeds, gear, results
from rules.books.fb.bands import Plan
from rules.books.fb.deeds import Deed
from rules.books.fb.kinds import UNTIE
from rules.books.fb.state import UNIQUE, Arena
from rules.books.fb.turn import DIE, ForumTurn
from rules.books.fb.words import say
from rules.kit.effects import aged


def assess(turn: ForumTurn) -> Assessment[Arena]:
    done = deeds.sort(turn)
    lines = [deeds.line(turn.own, deed) for deed in done]
    turn.warnings += deeds.excesses(turn.own, done, turn.rules)
    if turn.has_sheet:
        _act(turn, done)
        _attack(turn, done)
    return turn.assessment(lines, turn.rules.budget)


def _act(turn: ForumTurn, done: Sequence[Deed]) -> None:
    """Everything that needs no die."""
    for action in (deed.action for deed in done if deed.role in ("action", "whole")):
        if action.kind == Kind.DRAW:
            _swap_weapon(turn, action, done)
        elif action.kind == UNTIE and turn.own.is_bound:
            turn.change(modifiers=tuple(m for m in turn.own.modifiers if not m.binds))
            turn.tell("untied")
        elif action.kind == Kind.FLEE:
            turn.change(pursuers=tuple(turn.board.foes(turn.actor)))
            turn.tell("flees")
        elif action.kind == Kind.MEDITATE:
            _meditate(turn)
    bonus, reason = deeds.defence_bonus(turn.own, done, turn.rules)
    turn.change(bonus=bonus)
    if bonus:
        turn.tell("guarded", n=turn.own.full_defence, bonus=bonus, why=say(reason))
    if turn.own.is_bound:
        first = next((deed.action for deed in done if deed.action.anchor), None)
        turn.offer(f"+ {say(UNTIE)}", Action(kind=UNTIE), first)


def _swap_weapon(turn: ForumTurn, action: Action, done: Sequence[Deed]) -> None:
    """«Меняю оружие и стреляю из арбалета» names the new weapon only in the attack."""
    named = (action, *(deed.action for deed in done if deed.role == "attack"))
    weapon = next(filter(None, (gear.weapon_named(turn.own, each.weapon) for each in named)), None)
    if weapon or not action.weapon:  # an unnamed swap may be to anything
        turn.change(in_hand=(weapon,) if weapon else ())


def _meditate(turn: ForumTurn) -> None:
    own, rules = turn.own, turn.rules
    if not own.is_mage:
        turn.warn("forbidden", "meditation_for_mages")
    elif own.casts < rules.magic.meditation_after:
        turn.warn("forbidden", "meditation_early", n=rules.magic.meditation_after, casts=own.casts)
    elif unspent := [item.title for item in own.items if item.left]:
        turn.warn("forbidden", "meditation_unspent", what=", ".join(unspent))
    items = (i.but(used=0) if rules.quest and i.spell and i.tier < UNIQUE else i for i in own.items)
    turn.change(spent_spells=(), casts=0, items=tuple(items))
    turn.tell("meditated_quest" if rules.quest else "meditated")


def _attack(turn: ForumTurn, done: Sequence[Deed]) -> None:
    """Attacks that a referee allows beyond the first share the turn's one roll."""
    roller = turn.own
    plans: list[Plan] = []
    for place, deed in enumerate(done):
        if deed.role == "attack" or deed.sort:  # a protective spell is spent too
            moves = [earlier.action for earlier in done[:place] if earlier.is_move]
            plans += filter(None, (attacks.plan(turn, deed, moves) for _ in range(deed.cost)))
    turn.change(modifiers=aged(roller.modifiers))
    if not plans:
        return
    if (face := turn.roll(DIE)) is not None:
        for plan in plans:
            results.resolve(turn, plan, roller, face)
    elif not any(warning.blocks for warning in turn.warnings):
        turn.notes += results.forecast(turn.board, plans[0], roller, turn.rules)
