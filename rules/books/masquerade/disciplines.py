"""Using a Discipline in combat."""

from dataclasses import dataclass

from models.action import Action, Kind
from rules.books.masquerade import attacks, cover
from rules.books.masquerade.ruleset import MOST_DOTS, Discipline
from rules.books.masquerade.sheet import discipline_key
from rules.books.masquerade.state import Weapon
from rules.books.masquerade.turn import MasqueradeTurn
from rules.books.masquerade.words import say
from rules.kit.fields import LONGEST_NAME
from rules.kit.phrases import fold
from rules.kit.typed import closest

_DAMAGE_CHOICES = range(6)


@dataclass(frozen=True)
class Use:
    key: str
    discipline: Discipline
    level: int | None  # as the post names it


def is_discipline(action: Action) -> bool:
    """Taking a beast's shape is Protean; dropping it is a plain deed."""
    shifts = action.kind == Kind.TRANSFORM and action.direction != "outward"
    return action.kind == Kind.CAST or shifts


def identify(turn: MasqueradeTurn, action: Action) -> Use | None:
    rules, name = turn.rules, fold(action.spell or action.name or "")[:LONGEST_NAME]
    if action.kind == Kind.TRANSFORM:
        return Use("protean", rules.discipline("protean"), action.level)
    if not name and turn.reading.heard("claws"):
        return Use("protean", rules.discipline("protean"), rules.powers.claws_level)
    for key, discipline in rules.disciplines.items():
        if power := closest(name, discipline.powers, 0.9):
            return Use(key, discipline, discipline.powers[power])
    active = [key for key in turn.own.dots if not rules.discipline(key).passive]
    if name:
        key = discipline_key(rules, name) or closest(name, active) or name.capitalize()
    elif len(active) == 1:
        key = active[0]
    else:
        return None
    return Use(key, rules.discipline(key), action.level)


def is_protean(turn: MasqueradeTurn, action: Action) -> bool:
    found = identify(turn, action) if is_discipline(action) else None
    return bool(found and found.key == "protean")


def title(turn: MasqueradeTurn, action: Action) -> str:
    found = identify(turn, action)
    if not found:
        return say("discipline")
    level = None if not turn.has_sheet else _highest_allowed(turn, found)
    return f"{found.discipline.name} {found.level or level or ''}".strip()


def is_passive(turn: MasqueradeTurn, action: Action) -> bool:
    found = identify(turn, action) if is_discipline(action) else None
    return bool(found and found.discipline.passive)


def _dots(turn: MasqueradeTurn, found: Use) -> int:
    return MOST_DOTS if not turn.has_sheet else turn.own.dots.get(found.key, 0)


def _highest_allowed(turn: MasqueradeTurn, found: Use) -> int | None:
    levels = range(1, _dots(turn, found) + 1)
    return max((level for level in levels if level not in found.discipline.barred), default=None)


def use(turn: MasqueradeTurn, action: Action) -> None:
    found = identify(turn, action)
    level = _checked_level(turn, found) if found else 0
    if found and found.discipline.passive:
        return
    _take_slot(turn, action.count)
    if not turn.has_sheet:
        return
    _spend_blood(turn, action.count)
    if found:
        _take_effect(turn, action, found, level)
    else:
        turn.warn("forbidden", "unnamed_discipline")


def _checked_level(turn: MasqueradeTurn, found: Use) -> int:
    name, dots, barred = found.discipline.name, _dots(turn, found), found.discipline.barred
    level = found.level or _highest_allowed(turn, found) or dots or 1
    if len(set(barred)) == MOST_DOTS:
        turn.warn("forbidden", "barred", text=name)
    elif not dots:
        turn.warn("forbidden", "no_discipline", text=name)
    elif level > dots and turn.has_sheet:
        turn.warn("forbidden", "too_few_dots", text=name, n=dots, level=level)
    elif level in barred:
        turn.warn("forbidden", "barred", text=f"{name} {level}")
    return min(level, MOST_DOTS)


def _take_slot(turn: MasqueradeTurn, count: int) -> None:
    board, own = turn.before, turn.before.fighter(turn.actor).own
    # A preview may be of a turn that belongs to the next round.
    spent_earlier = 0 if board.turn == turn.actor or own.extra_points else own.disciplines_used
    turn.change(disciplines_used=turn.own.disciplines_used + count)
    if turn.own.disciplines_used - spent_earlier > turn.rules.powers.per_round:
        turn.warn("limit", "one_discipline", n=turn.rules.powers.per_round)


def _spend_blood(turn: MasqueradeTurn, count: int) -> None:
    blood, price = turn.own.blood, turn.rules.powers.blood * count
    turn.change(blood=max(0, blood - price))
    if blood < price:
        turn.warn("unready", "no_blood", n=price, left=blood)
    elif price:
        turn.tell("blood_spent", n=price, left=blood - price)


def _take_effect(turn: MasqueradeTurn, action: Action, found: Use, level: int) -> None:
    if found.key == "celerity":
        turn.change(extra_points=level * turn.rules.powers.celerity_points)
        turn.tell("celerity", n=turn.own.extra_points)
    elif found.key == "protean" and level == turn.rules.powers.claws_level:
        turn.change(clawed=True)
        turn.tell("clawed")
    elif found.key == "obfuscate":
        turn.change(obfuscated=True)
        turn.tell("obfuscated")
    elif action.target != turn.actor and _is_aimed(turn, action, found):
        _aim(turn, action, found)


def _is_aimed(turn: MasqueradeTurn, action: Action, found: Use) -> bool:
    custom = found.key not in turn.rules.disciplines and turn.named(action) is not None
    return found.discipline.aimed or found.key in turn.own.discipline_damage or custom


def _aim(turn: MasqueradeTurn, action: Action, found: Use) -> None:
    target, name = turn.foe(action), found.discipline.name
    if not target:
        return
    cover.require_sight(turn, action, target)
    attacks.disturb(turn, target)
    if damage := _damage(turn, action, found):
        source = Weapon(name=name, damage=damage, aggravated=True)
        attacks.land(turn, attacks.Blow(source, action.count), target.name)
    else:
        turn.tell("discipline_lands", text=name, who=target)
    if found.key == "dominate":
        turn.board = turn.board.with_own(target.name, dominated=True)


def _damage(turn: MasqueradeTurn, action: Action, found: Use) -> int:
    usual = turn.own.discipline_damage.get(found.key, found.discipline.damage)
    amounts = {str(n): say("sheet_damage", n=n) for n in sorted({*_DAMAGE_CHOICES, usual})}
    prompt = say("which_damage", text=found.discipline.name)
    return int(turn.ask(f"damage:{action.anchor}", prompt, amounts, default=str(usual)) or usual)
