"""Everything that a referee may set by hand."""

from collections.abc import Iterable, Iterator
from typing import get_args

from models.assessment import Option
from models.board import Status
from models.flow import Dial
from rules.books.masquerade import ground, sheet, vitals
from rules.books.masquerade.figures import FLAGS
from rules.books.masquerade.ruleset import MOST, Rules
from rules.books.masquerade.state import Arena, Character, in_play, with_table, with_weapon
from rules.books.masquerade.turn import options
from rules.books.masquerade.words import say
from rules.kit.phrases import fold, number
from rules.kit.typed import typed_number

_FARTHEST = 999
_STATUSES: tuple[Status, ...] = get_args(Status)
_PLAIN_FIGURES = {"blood": 0, "points": 1, "armour": 0, "fist": 0}  # with the least of each
_YES, _NO = ("yes", "да", "есть", "вкл", "1", "+"), ("no", "нет", "выкл", "0", "-")


def _dial(key: str, value: str, choices: Iterable[Option] = (), thing: str = "") -> Dial:
    label, *aliases = say(f"dial_{key}", text=thing).split(" | ")
    key = f"{key}:{thing}" if thing else key
    return Dial(key=key, label=label, aliases=tuple(aliases), value=value, options=tuple(choices))


def _figure(key: str, value: float, choices: Iterable[int], thing: str = "") -> Dial:
    numbers = (Option(value=str(n), label=str(n)) for n in sorted(set(choices)))
    return _dial(key, number(value), numbers, thing)


def _flag(key: str, value: bool, thing: str = "") -> Dial:
    return _dial(key, say("option_yes" if value else "option_no"), options("yes", "no"), thing)


def dials(rules: Rules, board: Arena, who: str) -> Iterator[Dial]:
    fighter, distances = board.fighter(who), rules.distances
    own = fighter.own
    yield _figure("damage", fighter.damage, range(min(own.max_hits, 10) + 1))
    yield _figure("hits", own.hits, range(min(own.max_hits, 10) + 1))
    yield _figure("blood", own.blood, range(11))
    if ground.nearest_enemy(board, who):
        usual = (distances.reach, distances.start, 5, 10, 20, distances.radius)
        yield _figure("distance", ground.gap(board, who), usual)
    yield from (_flag(flag, getattr(own, flag)) for flag in FLAGS)
    yield _dial("status", say(f"option_{fighter.status}"), options(*_STATUSES))
    yield _figure("points", own.points, range(8, 17))
    yield _figure("max_hits", own.max_hits, range(1, 11))
    yield _figure("armour", own.armour, range(4))
    yield _figure("fist", own.fist, range(4))
    yield from _weapon_dials(own)
    yield _dial("weapons", sheet.weapons_text(own) or say("option_no"))
    yield _dial("disciplines", sheet.disciplines_text(rules, own) or say("option_no"))


def _weapon_dials(own: Character) -> Iterator[Dial]:
    for place, gun in enumerate(weapon for weapon in own.weapons if weapon.clip):
        dial = _figure("ammo", gun.ammo, (*range(min(gun.clip, 6)), gun.clip), gun.name)
        yield dial if place else dial.but(aliases=(*dial.aliases, say("ammo")))
    yield from (_flag("drawn", weapon.drawn, weapon.name) for weapon in own.weapons)


def adjust(rules: Rules, board: Arena, who: str, key: str, value: str) -> Arena:
    key, _, thing = key.partition(":")
    if key in ("damage", "hits", "max_hits"):
        return _set_health(board, who, key, value)
    if key in _PLAIN_FIGURES:
        return board.with_own(who, **{key: _whole(value, _PLAIN_FIGURES[key])})
    if key in FLAGS:
        return _set_flag(board, who, key, _is_yes(value))
    if key == "status":
        return _set_status(rules, board, who, value)
    if key == "distance":
        return _set_distance(rules, board, who, _whole(value, 0, _FARTHEST))
    if key == "disciplines":
        dots, damage = sheet.read_disciplines(rules, value)
        return board.with_own(who, dots=dots, discipline_damage=damage)
    return _set_weapon(rules, board, who, key, thing, value)


def _whole(value: str, low: int, high: int = MOST) -> int:
    return int(typed_number(value, low, high))


def _is_yes(value: str) -> bool:
    if fold(value) not in (*_YES, *_NO):
        raise say.refusal("need_yes_or_no", text=value[:40])
    return fold(value) in _YES


def _set_health(board: Arena, who: str, key: str, value: str) -> Arena:
    """Hits and damage move together, whichever of them is set."""
    fighter, amount = board.fighter(who), _whole(value, int(key == "max_hits"))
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
    board = with_table(board, hurt=board.table.hurt or hits < fighter.own.hits)
    board = board.with_fighter(who, damage=damage).with_own(who, max_hits=most, hits=hits)
    revived = fighter.status == "torpor" and hits > fighter.own.hits
    return vitals.reckoned(board, who) if in_play(fighter) or revived else board


def _set_flag(board: Arena, who: str, flag: str, value: bool) -> Arena:
    fighter = board.fighter(who)
    if flag == "staked" and value and fighter.own.mortal:
        raise say.refusal("stake_for_vampires")
    board = board.with_own(who, **{flag: value})
    if flag == "staked" and in_play(fighter) and value != fighter.own.staked:
        return vitals.reckoned(board.with_own(who, awaits=None), who)
    return board


def _set_status(rules: Rules, board: Arena, who: str, status: str) -> Arena:
    own = board.fighter(who).own
    if status not in _STATUSES:
        raise say.refusal("need_status", text=", ".join(o.label for o in options(*_STATUSES)))
    if own.mortal and status in ("beast", "torpor"):
        raise say.refusal("status_for_vampires")
    board = board.with_own(who, drained=None)
    if status == "beast":
        return vitals.risen(rules, board, who)
    if status not in ("active", "down"):
        return board.with_fighter(who, status=status)
    hits = max(1, own.hits) if status == "active" else 0
    board = board.with_own(who, risen=False, staked=False)
    return vitals.reckoned(_set_health(board, who, "hits", str(hits)), who)


def _set_distance(rules: Rules, board: Arena, who: str, metres: int) -> Arena:
    if enemy := ground.nearest_enemy(board, who):
        board = ground.placed(board, who, enemy, metres)
    fighting = board.phase == "combat" and board.fighter(who).standing
    outside = fighting and ground.is_outside(board, who, rules.distances.radius)
    return board.with_fighter(who, status="fled") if outside else board


def _set_weapon(rules: Rules, board: Arena, who: str, key: str, name: str, value: str) -> Arena:
    held = {weapon.name: weapon for weapon in board.fighter(who).own.weapons}
    if key == "ammo":
        return with_weapon(board, who, name, ammo=_whole(value, 0, held[name].clip))
    if key == "drawn":
        return with_weapon(board, who, name, drawn=_is_yes(value))
    weapons = (
        new.but(drawn=old.drawn, ammo=min(old.ammo, new.clip) if old.clip else new.clip)
        for new in sheet.read_weapons(rules, value)
        for old in [held.get(new.name, new)]
    )
    return board.with_own(who, weapons=tuple(weapons))
