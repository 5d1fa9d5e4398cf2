"""Using an item or an extra spell: which one, to what effect and on whom (F6-F10)."""

from collections.abc import Sequence

from models.action import Action, Kind
from rules.books.fb import effects, gear, mentions, reach
from rules.books.fb.bands import Plan
from rules.books.fb.catalogue import Sort
from rules.books.fb.kinds import MELEE, USES_A_THING
from rules.books.fb.sheet import SLOTS, slots_filled
from rules.books.fb.state import COMMON, SPECIAL, UNIQUE, Item
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say


def spend(turn: ForumTurn, action: Action) -> Item | None:
    own, place = turn.own, gear.item_used(turn.own, action)
    if action.kind in USES_A_THING:
        is_weapon = bool(gear.weapon_named(own, action.weapon))
        if place is None and not is_weapon:
            place = mentions.item_beside(turn.reading, action)
        place = _chosen(turn, action, place, unknown=place is None and not is_weapon)
        if place is None and not is_weapon:
            return _improvised(turn, action)
    if place is None:
        return None
    item = own.items[place]
    if not item.left:
        turn.warn("limit", "spell_spent" if item.spell else "item_spent", name=item.title)
    spell = item.spell or (action.kind == Kind.CAST and own.is_mage)
    item = item.but(used=min(item.used + 1, item.uses), spell=spell)
    turn.change(items=(*own.items[:place], item, *own.items[place + 1 :]))
    return item


def _chosen(turn: ForumTurn, action: Action, found: int | None, *, unknown: bool) -> int | None:
    """Prose calls one flask by many names, so the card can pick it from the sheet."""
    titles = {str(p): i.title for p, i in enumerate(turn.own.items) if i.left or p == found}
    labels, usual = titles | {"other": say("other_item")}, "other" if found is None else str(found)
    chosen = turn.ask(
        f"item:{action.anchor}", say("which_item"), labels, default=usual, on_card=unknown
    )
    return int(chosen) if chosen in titles and chosen else None


def _improvised(turn: ForumTurn, action: Action) -> Item:
    """A thing that the sheet does not list is as weak as its sort allows."""
    name = (action.weapon or say("some_item"))[:40]
    tier = SPECIAL if gear.sort_of(name) == "blast" else COMMON
    return slotted(turn, Item(name=name, title=name, tier=tier))


def slotted(turn: ForumTurn, item: Item) -> Item:
    """What is not on the sheet takes a free slot as it is used."""
    what = say("not_listed", name=item.title, tier=item.tier)
    if slots_filled(turn.own.items, item.tier) >= getattr(turn.rules.slots, SLOTS[item.tier]):
        turn.warn("limit", "no_free_slot", what=what)
        return item
    if item.spell:
        turn.tell("takes_slot", what=what)
    else:
        turn.warn("unlisted", "takes_slot", what=what)
    turn.change(items=(*turn.own.items, item.but(used=1, listed=False)))
    return item


def plan(
    turn: ForumTurn, action: Action, item: Item, sort: Sort, moves: Sequence[Action]
) -> Plan | None:
    named = action.kind == Kind.ITEM and mentions.beside(turn.reading, action, "remedy")
    if named or is_a("healing", item.name):
        turn.warn("forbidden", "remedy")
        return Plan(turn.actor, item.title, {}, turn.helped(action), heals=True)
    if not (declared := effects.chosen(turn, action, item, sort)):
        return None
    if all(map(effects.helps, filter(None, (declared, declared.fallback)))):
        return Plan(turn.actor, item.title, {}, turn.helped(action), item.tier, declared)
    if item.tier == UNIQUE and not declared.blast:
        declared = reach.spread(turn, action, declared)
    if not (victims := reach.victims(turn, action, declared)):
        return None
    close = declared.blast and reach.is_point_blank(turn, action, next(iter(victims)), moves)
    whom = (turn.actor, item.title, victims, turn.actor)
    return Plan(*whom, item.tier, declared, melee=action.kind in MELEE, point_blank=close)
