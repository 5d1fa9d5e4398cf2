"""A post's actions as this rulebook takes them: some implied, some only describing others."""

import re
from collections.abc import Iterable, Iterator, Sequence

from models.action import Action, Kind
from models.reading import Reading
from rules.books.fb import gear, mentions, written
from rules.books.fb.kinds import ATTACKS, MELEE, UNTIE, USES_A_THING
from rules.books.fb.state import Own
from rules.books.fb.words import is_a


def actions_of(hero: Own, reading: Reading) -> list[Action]:
    return _with_swaps(hero, _with_things(hero, _with_cued(hero, reading), reading.text))


def _with_cued(hero: Own, reading: Reading) -> list[Action]:
    """Deeds that only this book knows: getting out of a rope, and a spell told by what it does."""
    actions = [
        a.but(kind=Kind.ITEM) if _uses_an_item(hero, reading, a) else a for a in reading.actions
    ]
    if hero.is_bound and not any(action.kind == UNTIE for action in actions):
        freed = [a.but(kind=UNTIE) if a.kind == Kind.DISPEL else a for a in actions]
        actions = mentions.with_deed(reading, actions, mentions.untyings(reading), UNTIE) or freed
    if not any(action.kind in ATTACKS for action in actions):
        told = mentions.found(reading, "spell")
        actions = mentions.with_deed(reading, actions, told, Kind.CAST) or actions
    return [action for action in actions if not _only_describes(action, actions)]


def _uses_an_item(hero: Own, reading: Reading, action: Action) -> bool:
    """Tying is no blow, and «трублю в рог, направив его на неё» is no shot."""
    if action.kind == Kind.SHOOT and action.doubtful and not gear.weapon_named(hero, action.weapon):
        return mentions.item_beside(reading, action) is not None
    return action.kind in MELEE and is_a("tying", action.quote)


def _only_describes(action: Action, post: Sequence[Action]) -> bool:
    """«Молюсь» tells how a spell is cast; «поджигаю фитиль» and «ослепляя её» go with a throw."""
    if action.kind == Kind.MEDITATE and action.quote and not is_a("meditating", action.quote):
        return any(other.kind == Kind.CAST for other in post)
    if action.kind == Kind.CAST and action.name and is_a("gesture", action.quote):
        return any(other.name == action.name and other.start > action.start for other in post)
    if action.kind != Kind.THROW and is_a("priming", action.quote) and not action.target:
        return any(other.kind == Kind.THROW and other.start > action.start for other in post)
    is_effect = (
        action.kind == Kind.CAST and not action.name and written.names_an_effect(action.quote)
    )
    if is_effect or (action.kind == Kind.THROW and is_a("roll", action.quote)):
        return any(other.kind in USES_A_THING and other.start < action.start for other in post)
    return False


def _with_things(hero: Own, actions: Sequence[Action], text: str) -> Iterator[Action]:
    """«Снимаю с пояса верёвку и накидываю её» uses what was just taken out."""
    taken = None
    for action in actions:
        if action.kind in USES_A_THING:
            yield action.but(weapon=_thing(hero, action, text) or taken)
        else:
            yield action
        is_thing = action.kind == Kind.DRAW and not gear.weapon_named(hero, action.weapon)
        taken = action.weapon if is_thing else None


def _thing(hero: Own, action: Action, text: str) -> str | None:
    """The reader may stop short of the word that tells what a thing does: «горсть песка»."""
    if gear.item_used(hero, action) is not None or gear.weapon_named(hero, action.weapon):
        return action.weapon
    words = re.split(r"[^\w ]", text[action.end : action.end + 40])[0].lower().split()
    telling = (w for w in words[: 1 if action.weapon else None] if gear.sort_of(w) != "attack")
    return " ".join(filter(None, (action.weapon, next(telling, None)))) or None


def _with_swaps(hero: Own, actions: Iterable[Action]) -> list[Action]:
    """Attacking with a stowed weapon implies the swap."""
    in_hand, swapped = hero.in_hand, []
    for action in actions:
        weapon = gear.weapon_named(hero, action.weapon)
        wielded = action.kind in (Kind.STRIKE, Kind.SHOOT, Kind.BURST)
        if weapon and wielded and in_hand and weapon not in in_hand:
            swapped.append(Action(kind=Kind.DRAW, weapon=weapon, start=action.start))
        if action.kind == Kind.DRAW or (weapon and wielded and weapon not in in_hand):
            in_hand = (weapon,) if weapon else ()
        swapped.append(action)
    return swapped
