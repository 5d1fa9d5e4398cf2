"""The buttons of a card."""

from collections.abc import Callable

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.storage.outbox import Show
from bot.telegram.shows import card_slot
from bot.telegram.visit import Visit
from bot.views import editor
from bot.views.card import draft_card
from bot.views.presses import CardOp, CardPress
from models.action import Action
from rules.engine import choices, drafts
from rules.engine.card import Card
from rules.engine.corrections import Correction
from rules.engine.phrases import say
from rules.engine.roles import Deed
from rules.engine.session import Session
from rules.engine.state import User

router = Router()

_PLAIN: dict[CardOp, Callable[[Session, User, Card], None]] = {
    "ok": drafts.confirm,
    "forfeit": lambda session, user, card: drafts.confirm(session, user, card, forfeit=True),
    "back": drafts.give_back,
    "allow": drafts.allow,
    "trim": drafts.trim,
    "throw": drafts.throw,
    "dispute": lambda session, user, card: choices.dispute(session, user),
}


@router.callback_query(CardPress.filter())
async def pressed(query: CallbackQuery, visit: Visit, callback_data: CardPress) -> None:
    visit.fight(callback_data.fight)
    try:
        menu = await visit.act(_press, callback_data)
    except IndexError as error:  # anybody can send any data
        raise say.refusal("card_changed") from error
    if menu:
        visit.show(menu)


def _press(session: Session, user: User, press: CardPress) -> Show | None:
    """Change the draft, or else return the card with the menu that was asked for."""
    card = drafts.open_card(session, press.revision)
    if press.op in _PLAIN:
        _PLAIN[press.op](session, user, card)
    elif press.op == "answer":
        question = card.assessment.questions[press.item]
        drafts.reply(session, user, card, question, question.options[press.option].value)
    elif press.op == "main" or press.op in editor.MENUS:
        drafts.authorise(session, user, card.draft, Deed.CORRECT)
        menu = editor.MENUS[press.op](session, card, press.item) if press.op != "main" else None
        slot = card_slot(session.fight.id, card.draft.id)
        return Show(slot, draft_card(session, card, menu), revision=card.draft.revision)
    else:
        drafts.correct(session, user, card, _correction(session, card, press))
    return None


def _correction(session: Session, card: Card, press: CardPress) -> Correction:
    kinds = list(session.book.kinds)
    if press.op == "add":
        return Correction(op="add", action=Action(kind=kinds[press.option]))
    if press.op == "offer":
        offer = card.assessment.offers[press.item]
        return Correction(op="add", action=offer.action, anchor=offer.before or "")
    if press.op == "miss":
        return Correction(op="count", anchor=card.reading.misses[press.item].action.anchor)
    action = card.reading.actions[press.item]
    if press.op == "drop":
        return Correction(op="remove", anchor=action.anchor)
    if press.op == "kind":
        return Correction(op="change", anchor=action.anchor, changes={"kind": kinds[press.option]})
    value = list(editor.details(session, card, action).get(press.op, ()))[press.option]
    return Correction(op="change", anchor=action.anchor, changes={press.op: value})
