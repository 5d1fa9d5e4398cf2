"""The buttons of a card, and replies to it."""

from collections.abc import Callable

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery, Message

from bot.storage import outbox
from bot.storage.outbox import SlotContent
from bot.telegram.context import UpdateContext
from bot.telegram.slots import card_slot
from bot.telegram.speed import When
from bot.views import editor
from bot.views.card import draft_card
from bot.views.presses import CardOp, CardPress
from models.action import Action
from rules.engine import choices, drafts, swaps, worded
from rules.engine.card import Card
from rules.engine.corrections import Correction
from rules.engine.roles import Denied, Right
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.words import say as engine_say

router = Router()

_ON_THE_CARD = ("answer", "offer", "miss", "minus", "swap", "other")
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
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: CardPress) -> None:
    context.fight(callback_data.fight)
    try:
        menu = await context.act(_press, callback_data)
    except IndexError as error:  # anybody can send any data
        raise engine_say.refusal("card_changed") from error
    if menu:
        context.show(menu)


@router.message(When(F.reply_to_message & F.text))
async def replied(message: Message, context: UpdateContext) -> None:
    """A reply to the open card may correct it in words."""
    session = context.live
    if not session or not session.fight.draft or not message.reply_to_message:
        raise SkipHandler
    slot = card_slot(session.fight.id, session.fight.draft.id)
    is_to_card = message.reply_to_message.message_id == await outbox.message_of(
        context.db, context.place.chat, slot
    )
    try:
        is_taken = is_to_card and await context.act(worded.take_reply, message.text or "")
    except Denied:
        if session.fight.characters(context.user):
            raise
        return  # an onlooker's opinion
    if not is_taken:
        raise SkipHandler


def _press(session: Session, user: User, press: CardPress) -> SlotContent | None:
    """Change the draft, and return the card with a menu if one is to be open."""
    card = drafts.open_card(session, press.revision)
    if press.op in _PLAIN:
        _PLAIN[press.op](session, user, card)
        return None
    if press.op == "main" or press.op in editor.PAGES:
        drafts.authorise(session, user, card.draft, Right.CORRECT)
        is_main = press.op == "main"
        menu = None if is_main else editor.menu(session, card, press.op, press.item, press.option)
        return _with_menu(session, card, menu)
    if press.op in ("answer", "choose"):
        question = card.assessment.questions[press.item]
        drafts.reply(session, user, card, question, question.options[press.option].value)
    elif press.op == "other":
        drafts.correct(session, user, card, *swaps.other_reading(card))
    else:
        drafts.correct(session, user, card, _correction(session, card, press))
    if press.op in _ON_THE_CARD:
        return None
    card = session.card(session.fight.draft or card.draft)
    return _with_menu(session, card, editor.menu_after(session, card, press.op, press.item))


def _with_menu(session: Session, card: Card, menu: editor.Menu | None) -> SlotContent:
    slot = card_slot(session.fight.id, card.draft.id)
    return SlotContent(slot, draft_card(session, card, menu), revision=card.draft.revision)


def _correction(session: Session, card: Card, press: CardPress) -> Correction:
    kinds = list(session.book.kinds)
    if press.op == "add":
        return Correction(op="add", action=Action(kind=kinds[press.option]))
    if press.op == "offer":
        offer = card.assessment.offers[press.item]
        return Correction(op="add", action=offer.action, anchor=offer.before or "")
    if press.op == "miss":
        return Correction(op="count", anchor=card.reading.misses[press.item].action.anchor)
    if press.op == "swap":
        return swaps.swapping(card, card.reading.swaps[press.item])
    action = card.reading.actions[press.item]
    if press.op in ("drop", "minus"):
        return Correction(op="remove", anchor=action.anchor)
    if press.op == "kind":
        return Correction(op="change", anchor=action.anchor, changes={"kind": kinds[press.option]})
    value = list(editor.details(session, card, action).get(press.op, ()))[press.option]
    named = {"name": value.lower()} if press.op == "spell" else {}
    return Correction(op="change", anchor=action.anchor, changes={press.op: value} | named)
