"""Using an item or an extra spell: which one, to what effect and on whom (F6-F10)."""

from models.action import Action, Kind
from rules.books.fb import declarations, gear, mentions
from rules.books.fb.bands import Plan
from rules.books.fb.deeds import MELEE
from rules.books.fb.sheet import slots_filled
from rules.books.fb.state import BY_THE_DIE, COMMON, UNIQUE, Declaration, Item
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say

_USES_A_THING = (Kind.THROW, Kind.ITEM, Kind.AMULET)


def spend(turn: ForumTurn, action: Action) -> Item | None:
    own, place = turn.own, gear.item_used(turn.own, action)
    if action.kind in _USES_A_THING:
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
        turn.warn("limit", "item_spent", name=item.title)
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
    """A thing that the sheet does not list is a common item, and takes a free slot."""
    name = (action.weapon or say("some_item"))[:40]
    item = Item(name=name, title=name, tier=COMMON, used=1)
    if slots_filled(turn.own.items, COMMON) >= turn.rules.slots.common:
        turn.warn("limit", "no_free_slot", name=name)
    else:
        turn.warn("unlisted", "unlisted_item", name=name)
        turn.change(items=(*turn.own.items, item))
    return item


def plan(turn: ForumTurn, action: Action, item: Item, *, moved: bool) -> Plan | None:
    named = action.kind == Kind.ITEM and mentions.beside(turn.reading, action, "remedy")
    if named or is_a("healing", item.name):
        turn.warn("forbidden", "remedy")
        return Plan(turn.actor, item.title, {}, turn.helped(action), heals=True)
    declared = _declared(turn, action, item)
    options = filter(None, (declared, declared.fallback))
    if not any(d.hurts or not all(trait.boon for trait in d.traits) for d in options):
        return Plan(turn.actor, item.title, {}, turn.helped(action), item.tier, declared)
    if item.tier == UNIQUE and not declared.blast:
        declared = _spread(turn, action, declared)
    if not (victims := _victims(turn, action, declared)):
        return None
    close = declared.blast and _is_point_blank(turn, action, next(iter(victims)), moved)
    whom = (turn.actor, item.title, victims, turn.actor)
    return Plan(*whom, item.tier, declared, melee=action.kind in MELEE, point_blank=close)


def _declared(turn: ForumTurn, action: Action, item: Item) -> Declaration:
    drunk = action.kind == Kind.ITEM and is_a("drink", item.name)
    own_side = drunk or action.target in turn.board.friends(turn.actor)
    if item.declared and own_side and not item.declared.hurts:
        boons = tuple(trait.but(boon=True) for trait in item.declared.traits)
        return item.declared.but(traits=boons, binds=False)
    if item.declared:
        return item.declared
    offered = {declarations.describe(d): d for d in declarations.choices(item.tier, turn.rules)}
    helpful = (d for d in offered.values() if own_side and any(t.boon for t in d.traits))
    usual = declarations.describe(next(helpful, BY_THE_DIE))
    key, prompt = f"effect:{action.anchor}", say("which_effect", name=item.title)
    chosen = turn.ask(key, prompt, offered.keys(), default=usual, on_card=True)
    if not turn.is_thrown:
        turn.remark("declared_by_buttons", what=chosen)
    return offered[chosen or usual]


def _spread(turn: ForumTurn, action: Action, declared: Declaration) -> Declaration:
    """A unique item may be shared between two enemies, at the lower limits."""
    if declared.pair or len(turn.board.foes(turn.actor)) < 2:
        return declared
    key, labels = f"spread:{action.anchor}", say.labels("", "on_one", "on_two")
    both = mentions.couple(turn.reading) or turn.reading.heard("both")
    usual = "on_two" if both else "on_one"
    if turn.ask(key, say("spread_prompt"), labels, default=usual, on_card=True) == "on_one":
        return declared
    most = turn.rules.unique.pair_effect
    traits = tuple(t.but(strength=min(t.strength, most)) for t in declared.traits[:1])
    return declared.but(pair=True, traits=traits)


def _victims(turn: ForumTurn, action: Action, declared: Declaration) -> dict[str, int]:
    if not (declared.blast or declared.pair):
        return turn.defences([turn.target(action)])
    named = _named_victims(turn, action, declared)
    aimed = action.but(target=named.get("near", action.target), other_targets=None)
    first = turn.target(aimed, prompt=say("who_is_near" if declared.blast else "which_target"))
    others = [name for name in turn.board.foes(turn.actor) if name != first]
    if not (first and others):
        return turn.defences([first])
    prompt = say("who_is_far" if declared.blast else "who_is_second")
    second = (
        others[0] if len(others) == 1 else next((n for n in others if n == named.get("far")), None)
    )
    return turn.defences([first, turn.ask("second", prompt, others, default=second)])


def _named_victims(turn: ForumTurn, action: Action, declared: Declaration) -> dict[str, str]:
    """The `near` and the `far` one, as far as the post tells; else in the order named."""
    stated = mentions.places(turn.reading, action) if declared.blast else {}
    enemies, named = turn.board.foes(turn.actor), [*mentions.couple(turn.reading), action.target]
    if len(enemies) == 2 and (stated or turn.reading.heard("both")):
        named += enemies
    rest = (n for n in dict.fromkeys(named) if n in enemies and n not in stated.values())
    places = {place: stated.get(place) or next(rest, None) for place in ("near", "far")}
    return {place: name for place, name in places.items() if name}


def _is_point_blank(turn: ForumTurn, action: Action, near: str, moved: bool) -> bool:
    usual = "point_blank" if near in turn.own.close_to and not moved else "from_afar"
    key, labels = f"range:{action.anchor}", say.labels("", "point_blank", "from_afar")
    return turn.ask(key, say("range_prompt"), labels, default=usual, on_card=True) == "point_blank"
