"""Sorting a post into its one action and its one attack (F1-F4)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from models.action import Action, Kind
from models.assessment import Line
from models.note import Note
from models.reading import Reading
from rules.books.fb import gear, mentions, spells
from rules.books.fb.actions import actions_of
from rules.books.fb.catalogue import Sort
from rules.books.fb.kinds import (
    ATTACKS,
    FOOTWORK,
    MOVES,
    PARRIES,
    SPEECH,
    UNTIE,
    USES_A_THING,
)
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import Own
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say
from rules.kit.pricing import label

# `defence` takes the attack's place; `whole` takes the turn; `told` retells the last roll.
Role = Literal["free", "told", "action", "attack", "defence", "whole"]
Sorts = Mapping[Action, Sort | None]


@dataclass(frozen=True)
class Deed:
    action: Action
    role: Role
    sort: Sort | None = None  # of a spell, unless the card is asking

    @property
    def cost(self) -> int:
        if self.role in ("free", "told"):
            return 0
        is_counted = self.role in ("action", "attack") and not self.is_move  # «в два прыжка»
        return self.action.count if is_counted else 1

    @property
    def is_move(self) -> bool:
        return self.role == "action" and self.action.kind in MOVES


def spent(deeds: Sequence[Deed], *roles: Role) -> int:
    return sum(deed.cost for deed in deeds if deed.role in roles)


def sort(turn: ForumTurn) -> list[Deed]:
    """The card proposes that the post's opening only retells the last roll."""
    hero = turn.own
    actions = actions_of(hero, turn.reading)
    sorts = {a: spells.sort_of(turn, a) for a in actions if a.kind == Kind.CAST}
    deeds, opening = _sorted(hero, actions, sorts, ()), _opening(actions, sorts)
    if not (opening and hero.to_tell):
        return deeds
    crowded = any(excesses(hero, deeds, turn.rules))
    retold = _is_retelling(opening, actions, crowded, turn.reading)
    key, prompt = f"told:{opening[0].anchor}", say("told_prompt", what=label(opening[0]))
    labels, usual = say.labels("", "retold", "own_deed"), "retold" if retold else "own_deed"
    chosen = turn.ask(key, prompt, labels, default=usual, on_card=crowded and not retold)
    return _sorted(hero, actions, sorts, opening) if chosen == "retold" else deeds


def _opening(actions: Sequence[Action], sorts: Sorts) -> list[Action]:
    """What may be the answer to the last roll: the leading parries, or a first move or ward."""
    silent = [action for action in actions if action.kind not in SPEECH]
    parries = list(takewhile(lambda action: action.kind in PARRIES, silent))
    return parries or [a for a in silent[:1] if a.kind in MOVES or sorts.get(a) == "defence"]


def _is_retelling(
    opening: Sequence[Action], actions: Sequence[Action], crowded: bool, reading: Reading
) -> bool:
    if opening[0].kind not in PARRIES:
        answers_a_blow = bool(mentions.beside(reading, opening[0], "retelling"))
        return crowded and (answers_a_blow or opening[0].kind in (Kind.FALL, Kind.CROUCH))
    # A block with nothing after it is worth more to its author as a defence.
    alone = all(action in opening or action.kind in SPEECH for action in actions)
    return not (alone and opening[-1].kind == Kind.BLOCK)


def _sorted(
    hero: Own, actions: Sequence[Action], sorts: Sorts, told: Sequence[Action]
) -> list[Deed]:
    wards = [a for a in actions if a not in told and sorts.get(a) == "defence"]
    rest = [action for action in actions if action not in (*told, *wards)]
    deeds: list[Deed] = []
    for action in actions:
        role: Role = "told" if action in told else "defence"
        if action in rest:
            role = _role(hero, action, rest)
            same = (d for d in deeds if role == "defence" or d.action.kind == action.kind)
            repeated = any(d.role == role for d in same) or (role == "defence" and bool(wards))
            role = "free" if role in ("defence", "whole") and repeated else role
        deeds.append(Deed(action, role, sorts.get(action)))
    return deeds


def _role(hero: Own, action: Action, post: Sequence[Action]) -> Role:
    kinds = {other.kind for other in post}
    if action.kind in SPEECH or _is_part_of_another(hero, action, post):
        return "free"
    if action.kind in (Kind.FLEE, Kind.MEDITATE):
        return "whole"
    if action.kind in ATTACKS:
        return "attack"
    beside_an_action = bool(kinds - SPEECH - PARRIES - {Kind.GUARD})
    parries = action.kind == Kind.BLOCK or (action.kind == Kind.DODGE and beside_an_action)
    if action.kind == Kind.GUARD or (parries and not kinds & ATTACKS):
        return "defence"
    return "action"


def _is_part_of_another(hero: Own, action: Action, post: Sequence[Action]) -> bool:
    """Running belongs to the flight, sitting down to meditation, taking a bomb out to its throw."""
    kinds = {other.kind for other in post}
    if action.kind in MOVES:
        sits = Kind.MEDITATE in kinds and action.kind in (Kind.CROUCH, Kind.FALL)
        return sits or Kind.FLEE in kinds
    if action.kind in (Kind.ITEM, Kind.GRAB) and not action.weapon:  # «хватаю и связываю»
        ropes = (o for o in post if o.kind in USES_A_THING and is_a("rope", o.weapon, o.quote))
        return next(ropes, action) != action
    if action.kind != Kind.DRAW:
        return False
    used = (other for other in post if other.kind in USES_A_THING)
    weapon = gear.weapon_named(hero, action.weapon)
    if any(other.weapon == action.weapon or not (other.weapon or weapon) for other in used):
        return True
    return weapon in hero.in_hand and sum(other.kind == Kind.DRAW for other in post) == 1


def excesses(hero: Own, deeds: Sequence[Deed], rules: Rules) -> Iterator[Note]:
    made = {deed.action.kind for deed in deeds if deed.role in ("action", "whole")}
    if hero.is_bound and UNTIE not in made and made & {*FOOTWORK, Kind.FLEE}:
        yield say.warning("forbidden", "bound")
    if spent(deeds, "action") > rules.turn.actions:
        names = ", ".join(_name(hero, deed) for deed in deeds if deed.role == "action")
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
    moved = any(deed.is_move for deed in deeds) and not hero.is_bound
    return (bonuses.move, "for_move") if moved else (0, "")


def _name(hero: Own, deed: Deed) -> str:
    action = deed.action
    if action.kind == Kind.DRAW and deed.role == "action":
        return (
            say("swap_to", weapon=gear.title_of(hero, action.weapon))
            if action.weapon
            else say("swap")
        )
    return label(action.but(zone=None, steps=None), say(UNTIE) if action.kind == UNTIE else "")


def line(hero: Own, deed: Deed) -> Line:
    return Line(
        action=deed.action, label=say(f"line_{deed.role}", what=_name(hero, deed)), cost=deed.cost
    )
