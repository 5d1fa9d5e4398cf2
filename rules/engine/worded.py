"""A reply to a card that corrects it in words."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from models.action import Action, Kind
from rules.engine import drafts
from rules.engine.action_list import Item, action_names, parse_items
from rules.engine.card import Card
from rules.engine.corrections import Correction, overlay
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.words import say
from rules.kit.phrases import fold
from rules.kit.pricing import label

_LONGEST = 300  # characters


def take_reply(session: Session, user: User, text: str) -> bool:
    """False if the reply is no correction, and so may be a post."""
    fight = session.fight
    if not fight.draft or len(text) > _LONGEST:
        return False
    card = session.card(fight.draft)
    items = parse_items(session, card, text)
    unknown = [item for item in items if not item.action]
    if not items or (unknown and not _is_meant_as_one(session, user, card, items)):
        return False
    drafts.authorise_change(session, user, card.draft)
    if unknown:
        raise say.refusal("worded_unknown", text=unknown[0].typed[:40])
    made = _adjusting(card, items) if items[0].sign else _replacing(card, items)
    if not made:
        raise say.refusal("worded_same")
    drafts.correct(session, user, card, *(each.but(worded=True) for each in made))
    return True


def _is_meant_as_one(session: Session, user: User, card: Card, items: Sequence[Item]) -> bool:
    """A fighter's dash opens speech and their prose is a post, but a referee writes neither."""
    if session.fight.characters(user):
        return items[0].sign == "+" and all(len(item.typed.split()) <= 3 for item in items)
    words = {word for item in items for word in re.findall(r"\w+", item.typed)}
    return bool(items[0].sign) or not words.isdisjoint(action_names(session, card))


def _fits(wanted: Action, action: Action) -> bool:
    named = wanted.spell or wanted.name
    same_spell = not named or fold(named) in (fold(action.spell or ""), fold(action.name or ""))
    return wanted.kind == action.kind and same_spell


def _stated(wanted: Action) -> dict[str, Any]:
    return wanted.model_dump(include={"count", "steps", "zone", "target"}, exclude_defaults=True)


def _so_far(card: Card, made: Sequence[Correction]) -> Card:
    """The actions after these corrections too. Nothing is priced again."""
    reading = overlay(card.draft.reading, (*card.draft.corrections, *made))
    return Card(card.draft, reading, card.assessment)


def _adjusting(card: Card, items: Sequence[Item]) -> list[Correction]:
    made: list[Correction] = []
    for item in items:
        now = _so_far(card, made)
        wanted = item.action or Action(kind="")
        if item.sign == "~":
            anchor = _meant(now, wanted.but(zone=None)).anchor
            made.append(Correction(op="change", anchor=anchor, changes=_stated(wanted)))
        else:
            made += [_removal(now, wanted)] if item.sign == "-" else _addition(now, wanted, "")
    return made


def _meant(card: Card, wanted: Action) -> Action:
    """Of several, the one that is doubtful, else the last."""
    fitting = [
        a for a in card.reading.actions if _fits(wanted, a) and wanted.zone in (None, a.zone)
    ]
    if not fitting:
        raise say.refusal("worded_absent", text=label(wanted))
    return max(reversed(fitting), key=lambda each: each.doubtful)


def _removal(card: Card, wanted: Action) -> Correction:
    """«- удар» makes «удар ×3» two."""
    action = _meant(card, wanted)
    if action.count > wanted.count:
        fewer = {"count": action.count - wanted.count}
        return Correction(op="change", anchor=action.anchor, changes=fewer)
    return Correction(op="remove", anchor=action.anchor)


def _addition(card: Card, wanted: Action, before: str) -> Iterator[Correction]:
    """What the post or the rules already suggest keeps its details and its place."""
    missed = (miss.action for miss in sorted(card.reading.misses, key=lambda miss: -miss.chance))
    if miss := next((action for action in missed if _fits(wanted, action)), None):
        yield Correction(op="count", anchor=miss.anchor)
        if stated := _stated(wanted):
            yield Correction(op="change", anchor=miss.anchor, changes=stated)
    elif offer := next((o for o in card.assessment.offers if _fits(wanted, o.action)), None):
        yield Correction(
            op="add", action=offer.action.but(**_stated(wanted)), anchor=offer.before or before
        )
    else:
        yield Correction(op="add", action=wanted, anchor=before)


def _replacing(card: Card, items: Sequence[Item]) -> list[Correction]:
    """An action that the list names stays, with what the post says of it."""
    left = [action for action in card.reading.actions if action.kind != Kind.CALL]
    pairs: list[tuple[Action, Action | None]] = []
    for wanted in (item.action for item in items if item.action and item.sign != "-"):
        kept = min((a for a in left if _fits(wanted, a)), key=lambda a: a.doubtful, default=None)
        left = [action for action in left if action is not kept]
        pairs.append((wanted, kept))
    made = [Correction(op="remove", anchor=action.anchor) for action in left]
    for place, (wanted, kept) in enumerate(pairs):
        if kept is None:
            before = next((later.anchor for _, later in pairs[place:] if later), "")
            made += _addition(_so_far(card, made), wanted, before)
        elif kept != kept.but(**(stated := _stated(wanted) | {"count": wanted.count})):
            made.append(Correction(op="change", anchor=kept.anchor, changes=stated))
    return made
