"""Which weapon an action uses, and whether it is ready."""

from collections.abc import Iterable

from models.action import Action, Kind
from models.reading import Sighting
from rules.books.masquerade.state import Weapon, with_weapon
from rules.books.masquerade.turn import SHOTS, MasqueradeTurn
from rules.books.masquerade.words import say
from rules.kit import hands, watched
from rules.kit.phrases import fold
from rules.kit.pricing import choose_weapon


def _listed(turn: MasqueradeTurn, name: str) -> Weapon | None:
    return next((w for w in turn.own.weapons if fold(w.name) == fold(name)), None)


def _handiest(weapons: Iterable[Weapon]) -> Weapon | None:
    return max(weapons, key=lambda weapon: (weapon.drawn, weapon.ammo > 0), default=None)


def _meant(turn: MasqueradeTurn, action: Action, weapons: Iterable[Weapon]) -> Weapon | None:
    """The handiest. Of two that are as handy and differ, the card asks."""
    weapons = list(weapons)
    best = _handiest(weapons)
    alike = {
        w.name: w for w in weapons if best and (w.drawn, w.ammo > 0) == (best.drawn, best.ammo > 0)
    }
    if len({w.but(name="") for w in alike.values()}) < 2:
        return best
    return alike.get(turn.put(choose_weapon(action, list(alike))) or "", best)


def _named(turn: MasqueradeTurn, name: str) -> Weapon:
    """An unlisted weapon still gets figures, for a referee who allows it."""
    if weapon := _listed(turn, name):
        return weapon
    turn.warn("unready", "unlisted", text=name[:40])
    return Weapon(name=name[:40], damage=turn.rules.defaults.weapon, drawn=True)


def _missing(turn: MasqueradeTurn, phrase: str) -> Weapon:
    turn.warn("unready", phrase)
    return Weapon(name=say("weapon"), damage=turn.rules.defaults.weapon, drawn=True)


def _in_hand(turn: MasqueradeTurn, action: Action, weapon: Weapon) -> Weapon:
    if not (weapon.drawn or turn.sneaking or action.kind == Kind.FINISH):
        turn.warn("unready", "stowed", text=weapon.name)
        drawing = Action(kind=Kind.DRAW, weapon=weapon.name)
        turn.offer(say("offer_draw", text=weapon.name), drawing, action)
    turn.board = with_weapon(turn.board, turn.actor, weapon.name, drawn=True)
    return weapon


def bare_hands(turn: MasqueradeTurn, name: str = "fist") -> Weapon:
    return Weapon(name=say(name), damage=turn.own.fist, sort="blunt", drawn=True)


def _own_claws(turn: MasqueradeTurn) -> Weapon | None:
    grown = turn.own.dots.get("protean", 0) >= turn.rules.powers.claws_level
    damage = turn.rules.defaults.weapon
    protean = Weapon(name=say("claws"), damage=damage, sort="blade", aggravated=True, drawn=True)
    return _listed(turn, say("claws")) or (protean if grown else None)


def _unlisted_claws(turn: MasqueradeTurn) -> Weapon:
    """Whether a vampire has them is for the referee to judge."""
    turn.warn("unready" if turn.own.mortal else "claws", "no_claws")
    return bare_hands(turn, "claws").but(sort="blade")


def _names_own_claws(turn: MasqueradeTurn, name: str) -> bool:
    """Claws need no chip, so the sheet may well not list them."""
    names = {fold(word) for word in (say("claws"), *turn.rules.cues.get("claws", ()))}
    return fold(name) in names and not _listed(turn, name)


def melee_weapon(turn: MasqueradeTurn, action: Action) -> Weapon:
    """What the post names, else what is in hand, else a fist."""
    if thing := hands.improvised(turn, action):
        return _named(turn, thing)
    if action.weapon and not (_names_own_claws(turn, action.weapon) or _is_presumed(turn, action)):
        weapon = _in_hand(turn, action, _named(turn, action.weapon))
        return bare_hands(turn, "butt") if weapon.sort == "ranged" else weapon
    if _is_unarmed(turn, action):
        return bare_hands(turn)
    clawing = any(each.doer for each in watched.seen(turn.reading, "claws"))
    clawing = clawing or bool(watched.said_of(turn.reading, action, "claws"))
    if clawing and (claws := _own_claws(turn)):
        return claws
    if action.means != "blade" and action.kind != Kind.FINISH:
        return _held_or_fist(turn, action)
    blades = [w for w in _melee_weapons(turn) if w.sort != "blunt" and (w.drawn or not clawing)]
    if blade := _meant(turn, action, blades):
        return _in_hand(turn, action, blade)
    return _unlisted_claws(turn) if clawing else _own_claws(turn) or _missing(turn, "no_blade")


def _is_presumed(turn: MasqueradeTurn, action: Action) -> bool:
    """The reader also fills in the one weapon in hand where the post never speaks of it."""
    held = [weapon.name for weapon in _melee_weapons(turn) if weapon.drawn]
    is_spoken_of = not action.quote or watched.seen(turn.reading, "weapon")
    return action.kind == Kind.STRIKE and held == [action.weapon] and not is_spoken_of


def _melee_weapons(turn: MasqueradeTurn) -> list[Weapon]:
    claws = _own_claws(turn) if turn.own.clawed else None
    return [*(w for w in turn.own.weapons if w.sort != "ranged"), *filter(None, [claws])]


def _is_unarmed(turn: MasqueradeTurn, action: Action) -> bool:
    """«Врезал» is blunt too, yet it names no fist. A blow with no words was added on the card."""
    if action.kind == Kind.FINISH or not action.quote:
        return action.means == "blunt"
    named = watched.said_near(turn.reading, action, "unarmed", "limb")
    return action.means != "blade" and any(s.name == "unarmed" or s.instrumental for s in named)


def _held_or_fist(turn: MasqueradeTurn, action: Action) -> Weapon:
    held = _meant(turn, action, (weapon for weapon in _melee_weapons(turn) if weapon.drawn))
    if not held:
        return bare_hands(turn)
    labels = {"held": say("option_held", text=held.name), "fist": say("option_fist")}
    prompt = say("which_means", text=action.quote[:24] or say("blow"))
    means = turn.ask(f"means:{action.anchor}", prompt, labels, default="held", on_card=True)
    return held if means == "held" else bare_hands(turn)


def _gun(turn: MasqueradeTurn, action: Action, guns: Iterable[Weapon]) -> Weapon:
    if not action.weapon:
        return _in_hand(turn, action, _meant(turn, action, guns) or _missing(turn, "no_gun"))
    weapon = _named(turn, action.weapon)
    if not weapon.clip and _listed(turn, weapon.name):
        turn.warn("unready", "not_a_gun", text=weapon.name)
    return _in_hand(turn, action, weapon)


def _guns(turn: MasqueradeTurn) -> list[Weapon]:
    return [weapon for weapon in turn.own.weapons if weapon.clip]


def fire(turn: MasqueradeTurn, action: Action) -> Weapon:
    gun = _gun(turn, action, _guns(turn))
    if gun.clip and gun.ammo < action.count:
        turn.warn("unready", "low_clip" if gun.ammo else "empty_clip", text=gun.name, n=gun.ammo)
        if action.count <= gun.clip:
            turn.offer(say("offer_reload"), Action(kind=Kind.RELOAD, weapon=gun.name), action)
    left = max(0, gun.ammo - action.count)
    turn.board = with_weapon(turn.board, turn.actor, gun.name, ammo=left)
    return gun


def reload(turn: MasqueradeTurn, action: Action) -> None:
    spent = [gun for gun in _guns(turn) if gun.ammo < gun.clip]
    gun = _gun(turn, action, spent or _guns(turn))
    turn.board = with_weapon(turn.board, turn.actor, gun.name, ammo=gun.clip)


def hurl(turn: MasqueradeTurn, action: Action) -> Weapon:
    """A thrown weapon leaves the hand, and has to be drawn again."""
    handiest = _handiest(weapon for weapon in turn.own.weapons if not weapon.clip)
    weapon = _named(turn, action.weapon) if action.weapon else handiest
    weapon = _in_hand(turn, action, weapon or _missing(turn, "no_weapon"))
    turn.board = with_weapon(turn.board, turn.actor, weapon.name, drawn=False)
    return bare_hands(turn, "butt") if weapon.clip else weapon


def draw(turn: MasqueradeTurn, action: Action) -> None:
    weapon = _named(turn, action.weapon) if action.weapon else _wanted(turn, action)
    turn.board = with_weapon(turn.board, turn.actor, weapon.name, drawn=True)


def let_go(turn: MasqueradeTurn, words: Sighting) -> None:
    for weapon in turn.own.weapons:
        is_meant = fold(words.phrase) in (*fold(weapon.name).split(), say("weapon"))
        if weapon.drawn and is_meant and hands.lets_go(turn, weapon.name):
            turn.board = with_weapon(turn.board, turn.actor, weapon.name, drawn=False)


def _wanted(turn: MasqueradeTurn, action: Action) -> Weapon:
    """«Достаю оружие» draws what the rest of the post needs."""
    later, weapons = turn.after(action), turn.own.weapons
    names = {fold(each.weapon) for each in later if each.weapon}
    shoots = any(each.kind in SHOTS for each in later)

    def fitness(weapon: Weapon) -> tuple[bool, ...]:
        return not weapon.drawn, fold(weapon.name) in names, bool(weapon.clip) == shoots

    return max(weapons, key=fitness, default=None) or _missing(turn, "no_weapon")
