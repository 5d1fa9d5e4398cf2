"""Which of a fighter's things a deed needs, and whether it is to hand."""

from collections.abc import Collection, Sequence

from models.action import Action, Kind
from models.scene import Use
from rules.books.dozor import cues
from rules.books.dozor.catalogue import GEAR, find_gear, is_automatic, is_unknown
from rules.books.dozor.gear import MOST_THINGS
from rules.books.dozor.state import Item
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit import hands
from rules.kit.fields import LONGEST_NAME
from rules.kit.pricing import choose_weapon
from rules.kit.typed import mentions, stems

WEAPONS: tuple[Use, ...] = ("ranged", "blade", "blunt", "thrown")
BLADES: tuple[Use, ...] = ("blade", "thrown")

_NEEDS: dict[str, tuple[Use, ...]] = {
    Kind.SHOOT: ("ranged",),
    Kind.BURST: ("ranged",),
    Kind.RELOAD: ("ranged",),
    Kind.THROW: ("thrown", "blade"),
    Kind.STRIKE: ("blade", "blunt"),
}


def of_use(gear: Sequence[Item], uses: Collection[Use]) -> list[Item]:
    return [item for use in uses for item in gear if item.use == use]


def called(gear: Sequence[Item], word: str) -> list[Item]:
    """The things that this word may mean, by the closest sense that finds any."""
    kind, wanted = find_gear(word), set(stems(word))
    senses = (
        [item for item in gear if set(stems(item.name)) == wanted],
        [item for item in gear if wanted <= set(stems(item.name))],
        of_use(gear, GEAR.loose.get(word.lower(), ())),
        [item for item in gear if kind and find_gear(item.name) == kind],
        [i for i in gear if (own := find_gear(i.name)) and mentions(own.names[0], [word])],
    )
    found = next(filter(None, senses), [])
    # «Нож» may well be the throwing knife that is already out.
    return found + [item for item in senses[1] if item.in_hand and item not in found]


def _must_be_owned(word: str) -> bool:
    kind = find_gear(word)
    return bool(kind and kind.use in (*WEAPONS, "consumable")) or word.lower() in GEAR.loose


def _swap(turn: DozorTurn, item: Item, *successors: Item) -> None:
    gear, place = turn.own.gear, turn.own.gear.index(item)
    turn.change(gear=(*gear[:place], *successors, *gear[place + 1 :]))


def spend(turn: DozorTurn, item: Item) -> None:
    if item in turn.own.gear:
        _swap(turn, item)


def _lacks(turn: DozorTurn, name: str) -> None:
    if turn.has_sheet:
        turn.warn("unready", "unowned", name=name)


def wield(turn: DozorTurn, action: Action, items: Sequence[Item], name: str) -> Item | None:
    """The one of these that is in hand. A stowed one is flagged, then taken as drawn."""
    if not items:
        _lacks(turn, name)
        return None
    handy = {item.name: item for item in items if item.in_hand} or {i.name: i for i in items}
    item = next(iter(handy.values()))
    if len(handy) > 1 and not action.weapon:
        item = handy.get(turn.put(choose_weapon(action, list(handy))) or "", item)
    if is_unknown(item.name) and action.kind != Kind.BLOCK:
        turn.warn("sheet", "trifle_as_weapon", name=item.name)
    if item.in_hand or item.use not in WEAPONS:
        return item
    turn.warn("unready", "stowed", name=item.name)
    draw_it = Action(kind=Kind.DRAW, weapon=item.name)
    turn.offer(say("offer_draw", name=item.name), draw_it, action)
    _swap(turn, item, item.but(in_hand=True))
    return item.but(in_hand=True)


def named_weapon(turn: DozorTurn, action: Action) -> Item | None:
    """The thing that the post names. A fist or a brick needs no place on the sheet."""
    items = called(turn.own.gear, action.weapon) if action.weapon else []
    if not items and not _must_be_owned(action.weapon or ""):
        return None
    kind = find_gear(action.weapon or "")
    stranger = Item(name=action.weapon or "", use=kind.use if kind else None)
    return wield(turn, action, items, stranger.name) or stranger


def parry(turn: DozorTurn, action: Action) -> None:
    """In «блокирую удар ножом» a knife that the author lacks is the attacker's."""
    if not (word := action.weapon):
        return
    theirs = any(mentions(attack.name, [word]) for attack in turn.own.incoming)
    if called(turn.own.gear, word) or not theirs:
        named_weapon(turn, action)


def gun(turn: DozorTurn, action: Action) -> Item | None:
    named = called(turn.own.gear, action.weapon) if action.weapon else []
    guns = [item for item in named if item.use in ("ranged", None)]
    kind = find_gear(action.weapon or "")
    if guns or (kind and kind.use == "ranged"):
        return wield(turn, action, guns, action.weapon or "")
    guns = of_use(turn.own.gear, ["ranged"]) or [
        i for i in turn.own.gear if i.in_hand and not i.use
    ]
    able = [each for each in guns if action.kind == Kind.BURST and is_automatic(each.name)]
    return wield(turn, action, able or guns, say("any_gun"))


def draw(turn: DozorTurn, action: Action) -> None:
    if not turn.has_sheet:
        return
    gear, word = turn.own.gear, action.weapon
    items = called(gear, word) if word else of_use(gear, WEAPONS)
    stowed = [item for item in items if not item.in_hand]
    if stowed:
        item = _chosen(turn, action, stowed)
        _swap(turn, item, item.but(in_hand=True))
    elif items:
        if all(offer.action.weapon != items[0].name for offer in turn.offers):
            turn.remark("already_drawn", name=items[0].name)
    elif word and not _must_be_owned(word):
        turn.remark("improvised", name=word)
    else:
        _lacks(turn, word or say("any_weapon"))
        if word and len(gear) < MOST_THINGS:  # a referee who allows it grants the thing
            kind = find_gear(word)
            found = Item(name=word[:LONGEST_NAME], use=kind.use if kind else None, in_hand=True)
            turn.change(gear=(*gear, found))


def let_go(turn: DozorTurn, word: str) -> None:
    held = [item for item in of_use(turn.own.gear, WEAPONS) if item.in_hand]
    for item in called(held, word)[:1]:
        if hands.lets_go(turn, item.name):
            _swap(turn, item, item.but(in_hand=False))


def _chosen(turn: DozorTurn, action: Action, stowed: Sequence[Item]) -> Item:
    """Of several things that may be meant, the one that the post goes on to use."""
    by_name = {item.name: item for item in stowed}
    if len(by_name) == 1:
        return stowed[0]
    later = (a for a in turn.after(action) if a.kind in _NEEDS)
    used = (
        item
        for a in later
        for item in (called(stowed, a.weapon) if a.weapon else of_use(stowed, _NEEDS[a.kind]))
    )
    meant = {item.name for item in used}
    guess = meant.pop() if len(meant) == 1 else None
    chosen = turn.ask(f"draw:{action.anchor}", say("ask_draw"), by_name.keys(), default=guess)
    return by_name[chosen or stowed[0].name]


def use_item(turn: DozorTurn, action: Action) -> None:
    if not turn.has_sheet:
        return
    gear, word = turn.own.gear, action.weapon or ""
    items = called(gear, word) if word else []
    if not items and not find_gear(word):
        items = of_use(gear, ["consumable"])
    if not items:
        return _lacks(turn, word or say("any_elixir"))
    meant_to_heal = turn.reading.heard(cues.HEALING.name)
    item = max(items, key=lambda item: _heals(item) == meant_to_heal)
    if item.use != "consumable":
        return
    spend(turn, item)
    labels = say.labels("elixir_", "yes", "no")
    guess = "yes" if meant_to_heal or _heals(item) else "no"
    prompt = say("ask_elixir", name=item.name)
    if turn.ask(f"elixir:{action.anchor}", prompt, labels, default=guess) == "yes":
        turn.healings.append(turn.beneficiary(action))


def _heals(item: Item) -> bool:
    return mentions(item.name, GEAR.words.healing)
