"""What a spell does, and what casting it spends (F3, F5, F11, F12)."""

from typing import cast

from models.action import Action
from rules.books.fb import catalogue, gear, items, sheet
from rules.books.fb.catalogue import Sort
from rules.books.fb.ruleset import MOST_SPELLS
from rules.books.fb.state import COMMON, Item
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say

_OFFERED = ("attack", "harmless", "defence", "effect", "healing")


def sort_of(turn: ForumTurn, action: Action) -> Sort | None:
    """None while the card asks."""
    own, place = turn.own, gear.item_used(turn.own, action)
    item = None if place is None else own.items[place]
    name = item.name if item else gear.spell_name(own, action)
    known = catalogue.sort_of(name or action.quote) or catalogue.sort_of(action.spell or "")
    if ours := catalogue.ours(name, turn.rules):
        known = known if known and ours.damage is None else "attack"
    if known == "healing" or is_a("healing", action.name, action.quote):
        return "healing"
    if item and (item.declared or not known):
        return known if known in ("effect", "boon") else "attack"
    on_a_friend = action.target in turn.board.friends(turn.actor)
    usual = "harmless" if known == "attack" and on_a_friend else known
    if not known and not on_a_friend:
        is_aimed = bool(action.target and not name)
        usual = "attack" if is_aimed or gear.is_listed(own, name) or not turn.has_sheet else None
    prompt = say("which_effect", name=name) if name else say("which_sort")
    labels = say.labels("sort_", *_OFFERED, *filter(None, [known]))
    return cast(Sort | None, turn.ask(f"harm:{action.anchor}", prompt, labels, default=usual))


def spend(turn: ForumTurn, action: Action, name: str) -> Item | None:
    """A spell that is in no slot. One of a high level takes a slot now, and is returned."""
    own, identity = turn.own, catalogue.identity(name)
    level = (
        None if gear.is_listed(own, name) else catalogue.level_of(name, turn.rules) or action.level
    )
    tier = sheet.spell_tier(level or 0, COMMON, turn.rules)
    if own.calling == "warrior" and not gear.is_listed(own, name):
        turn.warn("unlisted", "warrior_casts")
    if not name:
        turn.remark("unnamed_spell")
    elif identity in own.spent_spells:
        turn.warn("limit", "spell_spent", name=name)
    elif tier > COMMON:
        return items.slotted(turn, Item(name=name, title=name, tier=tier, spell=True))
    else:
        turn.change(spent_spells=(*own.spent_spells, identity)[-MOST_SPELLS:])
    return None
