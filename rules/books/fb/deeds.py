"""Sorting a post into its one action and its one attack (F1-F4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from models.action import Action, Kind
from models.assessment import Line
from models.note import Note
from models.reading import Reading
from rules.books.fb import gear, mentions
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import Own
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import say
from rules.kit.pricing import label

UNTIE = "untie"  # this rulebook's own kind of action
MELEE = {Kind.STRIKE, Kind.BITE, Kind.GRAB, Kind.TAKEDOWN, Kind.SWEEP, Kind.FINISH, Kind.DRINK}
MAGIC = {Kind.CAST, Kind.DISPEL}
_ATTACKS = MELEE | MAGIC | {Kind.SHOOT, Kind.BURST, Kind.THROW, Kind.ITEM, Kind.AMULET}
_MOVES = {Kind.STEP, Kind.RUN, Kind.JUMP, Kind.CROUCH, Kind.FALL, Kind.STAND, Kind.DODGE}
_PARRIES = {Kind.BLOCK, Kind.DODGE}
_SPEECH = {Kind.SPEAK, Kind.CALL}

# `defence` takes the attack's place; `whole` takes the turn; `told` retells the last roll.
Role = Literal["free", "told", "action", "attack", "defence", "whole"]


@dataclass(frozen=True)
class Deed:
    action: Action
    role: Role

    @property
    def cost(self) -> int:
        if self.role in ("free", "told"):
            return 0
        return self.action.count if self.role in ("action", "attack") else 1

    @property
    def is_move(self) -> bool:
        return self.role == "action" and self.action.kind in _MOVES


def spent(deeds: Sequence[Deed], *roles: Role) -> int:
    return sum(deed.cost for deed in deeds if deed.role in roles)


def sort(turn: ForumTurn) -> list[Deed]:
    """The card proposes that the post's opening only retells the last roll."""
    hero = turn.own
    actions = _with_swaps(hero, _with_untying(hero, turn.reading))
    deeds, opening = _sorted(hero, actions, ()), _opening(actions)
    if not (opening and hero.to_tell):
        return deeds
    crowded = any(excesses(deeds, turn.rules))
    retold = _is_retelling(opening, actions, crowded, turn.reading)
    key, prompt = f"told:{opening[0].anchor}", say("told_prompt", what=label(opening[0]))
    labels, usual = say.labels("", "retold", "own_deed"), "retold" if retold else "own_deed"
    chosen = turn.ask(key, prompt, labels, default=usual, on_card=crowded and not retold)
    return _sorted(hero, actions, opening) if chosen == "retold" else deeds


def _opening(actions: Sequence[Action]) -> list[Action]:
    """What may be the answer to the last roll: the leading parries, or else the first move."""
    silent = [action for action in actions if action.kind not in _SPEECH]
    parries = list(takewhile(lambda action: action.kind in _PARRIES, silent))
    return parries or [action for action in silent[:1] if action.kind in _MOVES]


def _is_retelling(
    opening: Sequence[Action], actions: Sequence[Action], crowded: bool, reading: Reading
) -> bool:
    if opening[0].kind not in _PARRIES:
        answers_a_blow = bool(mentions.beside(reading, opening[0], "retelling"))
        return crowded and (answers_a_blow or opening[0].kind in (Kind.FALL, Kind.CROUCH))
    # A block with nothing after it is worth more to its author as a defence.
    alone = all(action in opening or action.kind in _SPEECH for action in actions)
    return not (alone and opening[-1].kind == Kind.BLOCK)


def _with_untying(hero: Own, reading: Reading) -> list[Action]:
    """For someone tied up, cutting the rope or breaking a hold is the action that frees them."""
    actions = list(reading.actions)
    if not hero.is_bound or any(action.kind == UNTIE for action in actions):
        return actions
    for cue in mentions.found(reading, UNTIE):
        denied = (m.action for m in reading.misses if not m.is_open)
        if not any(a.start < cue.end and cue.start < a.end for a in denied):
            others = [a for a in actions if a.end <= cue.start or cue.end <= a.start]
            untying = Action(kind=UNTIE, start=cue.start, end=cue.end, quote=cue.quote)
            return sorted([*others, untying], key=lambda action: action.start)
    return [a.but(kind=UNTIE) if a.kind == Kind.DISPEL else a for a in actions]


def _with_swaps(hero: Own, actions: Sequence[Action]) -> list[Action]:
    """Attacking with a stowed weapon implies the swap."""
    in_hand, swapped = hero.in_hand, []
    for action in actions:
        weapon = gear.weapon_named(hero, action.weapon)
        wielded = action.kind in (Kind.STRIKE, Kind.SHOOT, Kind.BURST)
        if weapon and wielded and in_hand and weapon not in in_hand:
            swapped.append(Action(kind=Kind.DRAW, weapon=weapon, start=action.start))
        if action.kind == Kind.DRAW or (weapon and wielded and weapon not in in_hand):
            in_hand = (weapon,) if weapon else ()
        swapped.append(action)
    return swapped


def _sorted(hero: Own, actions: Sequence[Action], told: Sequence[Action]) -> list[Deed]:
    rest = [action for action in actions if action not in told]
    deeds: list[Deed] = []
    for action in actions:
        deed = Deed(action, "told" if action in told else _role(hero, action, rest))
        repeated = (
            d.role == deed.role and (d.role == "defence" or d.action.kind == action.kind)
            for d in deeds
        )
        if deed.role in ("defence", "whole") and any(repeated):
            deed = replace(deed, role="free")
        deeds.append(deed)
    return deeds


def _role(hero: Own, action: Action, post: Sequence[Action]) -> Role:
    kinds = {other.kind for other in post}
    if action.kind in _SPEECH or _is_part_of_another(hero, action, post):
        return "free"
    if action.kind in (Kind.FLEE, Kind.MEDITATE):
        return "whole"
    if action.kind in _ATTACKS:
        return "attack"
    beside_an_action = bool(kinds - _SPEECH - _PARRIES - {Kind.GUARD})
    parries = action.kind == Kind.BLOCK or (action.kind == Kind.DODGE and beside_an_action)
    if action.kind == Kind.GUARD or (parries and not kinds & _ATTACKS):
        return "defence"
    return "action"


def _is_part_of_another(hero: Own, action: Action, post: Sequence[Action]) -> bool:
    """Running belongs to the flight, sitting down to meditation, taking a bomb out to its throw."""
    kinds = {other.kind for other in post}
    if action.kind in _MOVES:
        sits = Kind.MEDITATE in kinds and action.kind in (Kind.CROUCH, Kind.FALL)
        return sits or Kind.FLEE in kinds
    if action.kind != Kind.DRAW:
        return False
    used = (other for other in post if other.kind in (Kind.THROW, Kind.ITEM, Kind.AMULET))
    weapon = gear.weapon_named(hero, action.weapon)
    if any(other.weapon == action.weapon or not (other.weapon or weapon) for other in used):
        return True
    return weapon in hero.in_hand and sum(other.kind == Kind.DRAW for other in post) == 1


def excesses(deeds: Sequence[Deed], rules: Rules) -> Iterator[Note]:
    if spent(deeds, "action") > rules.turn.actions:
        names = ", ".join(_name(deed) for deed in deeds if deed.role == "action")
        yield say.warning("limit", "many_actions", n=rules.turn.actions, what=names)
    if spent(deeds, "attack") > rules.turn.attacks:
        yield say.warning(
            "limit", "many_attacks", n=rules.turn.attacks, made=spent(deeds, "attack")
        )
    elif spent(deeds, "attack", "defence") > rules.turn.attacks:
        yield say.warning("limit", "attack_and_defence")
    whole = [deed for deed in deeds if deed.role == "whole"]
    if whole and sum(deed.cost for deed in deeds) > 1:
        yield say.warning("limit", f"whole_{whole[0].action.kind}")


def defence_bonus(hero: Own, deeds: Sequence[Deed], rules: Rules) -> tuple[int, str]:
    """The bonus, and the phrase that names its reason."""
    bonuses = rules.mage if hero.is_mage else rules.warrior
    if spent(deeds, "attack", "whole"):
        return 0, ""
    if spent(deeds, "defence") and spent(deeds, "action"):
        return bonuses.defence, "for_defence"
    if spent(deeds, "defence"):
        return bonuses.stance, "for_stance"
    return (bonuses.move, "for_move") if any(deed.is_move for deed in deeds) else (0, "")


def _name(deed: Deed) -> str:
    action = deed.action
    if action.kind == Kind.DRAW and deed.role == "action":
        return say("swap_to", weapon=action.weapon) if action.weapon else say("swap")
    return label(action.but(zone=None, steps=None), say(UNTIE) if action.kind == UNTIE else "")


def line(deed: Deed) -> Line:
    return Line(
        action=deed.action, label=say(f"line_{deed.role}", what=_name(deed)), cost=deed.cost
    )
