"""The attacks that a post opens."""

from collections.abc import Iterable

from models.action import Action, Kind
from models.base import FieldOf
from rules.books.dozor import arms, cues
from rules.books.dozor.catalogue import GEAR, find_gear, is_automatic
from rules.books.dozor.state import Attack, DamageTable, Reach
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit import hands, watched
from rules.kit.phrases import counted
from rules.kit.typed import mentions
from rules.kit.words import AIMS, KINDS


def title(attack: Attack) -> str:
    """«выстрел в корпус»."""
    return f"{attack.name} {AIMS[attack.zone]}" if attack.table else attack.name


def titles(attacks: Iterable[Attack]) -> str:
    return counted(map(title, attacks))


def launch(
    turn: DozorTurn, action: Action, reach: Reach, name: str = "", **details: FieldOf[Attack]
) -> None:
    target = turn.target(action)
    if not target or not turn.has_sheet:
        return
    victim = turn.board.fighter(target)
    if victim.own.layer != turn.own.layer:
        turn.warn("layers", "across_layers", who=victim)
    attack = Attack(
        key=f"{turn.board.serial}.{len(turn.launched)}",
        by=turn.actor,
        level=turn.own.level,
        name=name or KINDS[action.kind],
        reach=reach,
        zone=action.zone or "torso",
    ).but(**details)
    turn.launched.append((target, attack))
    turn.board = turn.board.with_own(target, incoming=(*victim.own.incoming, attack))


def strike(turn: DozorTurn, action: Action) -> None:
    table, means = _means(turn, action)
    name = say("strike_with", means=means) if means else KINDS[Kind.STRIKE]
    launch(turn, action, "melee", name, table=table, concusses=table == "blunt")


def _means(turn: DozorTurn, action: Action) -> tuple[DamageTable, str]:
    """The damage table of a blow, and what deals it if not a bare hand."""
    own, claws = turn.own, say("claws")
    held = [item for item in arms.of_use(own.gear, arms.BLADES) if item.in_hand]
    is_presumed = held and (not action.weapon or arms.called(held, action.weapon))
    if is_presumed and action.means != "blunt" and (thing := hands.improvised(turn, action)):
        return "blunt", thing
    if item := arms.named_weapon(turn, action):
        edged = action.means == "blade" if action.means else item.use in arms.BLADES
        return "weapon" if edged else "blunt", item.name
    if action.means == "blunt":
        return "blunt", ""
    if action.weapon and mentions(action.weapon, GEAR.words.claws):
        return "weapon", claws
    if action.weapon:
        return "weapon" if action.means else "blunt", action.weapon
    if own.form != "human":
        return "weapon", claws
    blades = arms.of_use(own.gear, arms.BLADES)
    if not action.means:
        return ("weapon", held[0].name) if held else ("blunt", "")
    near = (cue for cue in turn.reading.cues if not held or watched.are_near(cue, action))
    if own.nature != "human" and (not blades or any(cue.name == cues.CLAWS.name for cue in near)):
        return "weapon", claws
    blade = arms.wield(turn, action, blades, say("any_blade"))
    return "weapon", blade.name if blade else ""


def bite(turn: DozorTurn, action: Action) -> None:
    launch(turn, action, "melee", table="blunt" if turn.own.nature == "human" else "bite")


def wrestle(turn: DozorTurn, action: Action) -> None:
    launch(turn, action, "melee")


def shoot(turn: DozorTurn, action: Action) -> None:
    gun = arms.gun(turn, action)
    kind = find_gear(gun.name) if gun else None
    if gun and action.kind == Kind.BURST and not is_automatic(gun.name):
        turn.warn("forbidden", "not_automatic", name=gun.name)
    reach: Reach = "missile" if kind and not kind.firearm else "bullet"
    for _ in range(turn.rules.damage.burst_hits if action.kind == Kind.BURST else 1):
        launch(turn, action, reach, table="weapon")


def throw(turn: DozorTurn, action: Action) -> None:
    if action.weapon:
        item = arms.named_weapon(turn, action)
    else:
        held = [item for item in arms.of_use(turn.own.gear, arms.WEAPONS[::-1]) if item.in_hand]
        missiles = held or arms.of_use(turn.own.gear, ["thrown"])
        item = arms.wield(turn, action, missiles, "") if missiles else None
    if item:
        arms.spend(turn, item)
    table: DamageTable = "weapon" if item and item.use in (*arms.BLADES, "consumable") else "blunt"
    name = item.name if item else action.weapon or ""
    if not item and mentions(name, GEAR.words.harmless):
        return launch(turn, action, "missile", name)
    launch(turn, action, "missile", name, table=table, concusses=table == "blunt")
