"""Everything that a referee may set by hand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from models.board import Status
from models.flow import Dial
from rules.books.masquerade import ground, sheet, vitals
from rules.books.masquerade.figures import FLAGS
from rules.books.masquerade.ruleset import MOST, Rules
from rules.books.masquerade.state import Arena, Own, Table, Weapon, in_play, with_weapon
from rules.books.masquerade.words import say
from rules.kit.dials import Panel

_FARTHEST = 999
_STATUSES: tuple[Status, ...] = get_args(Status)
_AMOUNT, _POSITIVE = (0, MOST), (1, MOST)


def dials(rules: Rules, panel: Panel[Own, Table]) -> Iterator[Dial]:
    board, who, me, own = (
        panel.board,
        panel.who,
        panel.fighter,
        panel.fighter.own,
    )
    health, hits = partial(_set_health, board, who), range(min(own.max_hits, 10) + 1)
    yield panel.number("damage", me.damage, partial(health, "damage"), _AMOUNT, hits)
    yield panel.number("hits", own.hits, partial(health, "hits"), _AMOUNT, hits)
    yield panel.number("blood", own.blood, lambda n: panel.with_own(blood=n), _AMOUNT, range(11))
    if ground.nearest_enemy(board, who):
        far, move = rules.distances, partial(_set_distance, rules, board, who)
        usual = sorted({far.reach, far.start, 5, 10, 20, far.radius})
        yield panel.number("distance", ground.gap(board, who), move, (0, _FARTHEST), usual)
    for flag in FLAGS:
        yield panel.flag(flag, getattr(own, flag), partial(_set_flag, board, who, flag))
    yield panel.choice("status", me.status, partial(_set_status, rules, board, who), _STATUSES)
    yield panel.number(
        "points", own.points, lambda n: panel.with_own(points=n), _POSITIVE, range(8, 17)
    )
    yield panel.number("max_hits", own.max_hits, partial(health, "max_hits"), _POSITIVE, range(11))
    yield panel.number("armour", own.armour, lambda n: panel.with_own(armour=n), _AMOUNT, range(4))
    yield panel.number("fist", own.fist, lambda n: panel.with_own(fist=n), _AMOUNT, range(4))
    yield from (_ammo(panel, gun) for gun in own.weapons if gun.clip)
    yield from (_drawn(panel, weapon) for weapon in own.weapons)
    yield panel.text("weapons", sheet.weapons_text(own), partial(_set_weapons, rules, panel))
    known = sheet.disciplines_text(rules, own)
    yield panel.text("disciplines", known, partial(_set_disciplines, rules, panel))


def _ammo(panel: Panel[Own, Table], gun: Weapon) -> Dial:
    """The first gun's also answers to the bare word."""

    def load(ammo: int) -> Arena:
        return with_weapon(panel.board, panel.who, gun.name, ammo=ammo)

    usual = (*range(min(gun.clip, 6)), gun.clip)
    dial = panel.number(f"ammo:{gun.name}", gun.ammo, load, (0, gun.clip), usual)
    is_first = gun == next(weapon for weapon in panel.fighter.own.weapons if weapon.clip)
    return replace(dial, aliases=(*dial.aliases, say("ammo"))) if is_first else dial


def _drawn(panel: Panel[Own, Table], weapon: Weapon) -> Dial:
    def hold(drawn: bool) -> Arena:
        return with_weapon(panel.board, panel.who, weapon.name, drawn=drawn)

    return panel.flag(f"drawn:{weapon.name}", weapon.drawn, hold)


def _set_disciplines(rules: Rules, panel: Panel[Own, Table], typed: str) -> Arena:
    dots, damage = sheet.read_disciplines(rules, typed)
    return panel.with_own(dots=dots, discipline_damage=damage)


def _set_health(board: Arena, who: str, key: str, amount: int) -> Arena:
    """Hits and damage move together, whichever of them is set."""
    fighter = board.fighter(who)
    most, damage = fighter.own.max_hits, int(fighter.damage)
    if key == "max_hits":
        most = amount
    elif key == "damage":
        damage = amount
    else:
        most = max(most, amount)
        damage = most - amount
    hits = max(0, most - damage)
    if fighter.own.risen and key == "max_hits":
        hits = fighter.own.hits
    board = board.with_table(hurt=board.table.hurt or hits < fighter.own.hits)
    board = board.with_fighter(who, damage=damage).with_own(who, max_hits=most, hits=hits)
    revived = fighter.status == "torpor" and hits > fighter.own.hits
    return vitals.reckoned(board, who) if in_play(fighter) or revived else board


def _set_flag(board: Arena, who: str, flag: str, value: bool) -> Arena:
    fighter = board.fighter(who)
    if flag == "staked" and value and fighter.own.mortal:
        raise say.refusal("stake_for_vampires")
    board = board.with_own(who, **{flag: value})
    if flag == "cover":
        return board.with_own(who, rounded_by=())
    if flag == "staked" and in_play(fighter) and value != fighter.own.staked:
        return vitals.reckoned(board.with_own(who, awaits=None), who)
    return board


def _set_status(rules: Rules, board: Arena, who: str, status: Status) -> Arena:
    own = board.fighter(who).own
    if own.mortal and status in ("beast", "torpor"):
        raise say.refusal("status_for_vampires")
    board = board.with_own(who, drained=None)
    if status == "beast":
        return vitals.risen(rules, board, who)
    if status not in ("active", "down"):
        return board.with_fighter(who, status=status)
    hits = max(1, own.hits) if status == "active" else 0
    board = board.with_own(who, risen=False, staked=False)
    return vitals.reckoned(_set_health(board, who, "hits", hits), who)


def _set_distance(rules: Rules, board: Arena, who: str, metres: int) -> Arena:
    if enemy := ground.nearest_enemy(board, who):
        board = ground.placed(board, who, enemy, metres)
    fighting = board.phase == "combat" and board.fighter(who).standing
    outside = fighting and ground.is_outside(board, who, rules.distances.radius)
    return board.with_fighter(who, status="fled") if outside else board


def _set_weapons(rules: Rules, panel: Panel[Own, Table], typed: str) -> Arena:
    held = {weapon.name: weapon for weapon in panel.fighter.own.weapons}
    weapons = (
        new.but(drawn=old.drawn, ammo=min(old.ammo, new.clip) if old.clip else new.clip)
        for new in sheet.read_weapons(rules, typed)
        for old in [held.get(new.name, new)]
    )
    return panel.with_own(weapons=tuple(weapons))
