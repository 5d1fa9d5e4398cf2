"""/teach: a chat's own words. They count at once, in the open draft too."""

import asyncio
from collections.abc import Mapping, Sequence

from aiogram import Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery

from bot.telegram import incoming
from bot.telegram.commands import Asked, command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.lessons import (
    gives_meaning,
    is_plainly_a_lesson,
    parse_lessons,
    word_to_forget,
)
from bot.views import teach as views
from bot.views.teach import RememberPress, WordPress, mark
from bot.words import say
from models.base import Frozen
from models.scene import Taught
from rules import library
from rules.engine import drafts
from rules.engine.roles import Right
from rules.engine.session import Session
from rules.house import teaching
from rules.kit.phrases import fold
from rules.kit.typed import MAX_WORDS

router = Router()

_CHOOSE_WITHIN = 24 * 3600


class Teaching(Frozen):
    """A phrase that waits for its meaning."""

    phrase: str


def _kinds(context: UpdateContext) -> Mapping[str, str]:
    if context.live:
        return context.live.book.kinds
    name = context.settings.rulebook or library.DEFAULT
    return library.open_rulebook(name, context.settings.house.get(name)).kinds


@command("teach")
async def teach(context: UpdateContext, typed: str) -> None:
    if not typed:
        context.keep(Asked(command="teach"))
        return context.reply(views.dictionary(context.settings.taught, _kinds(context)))
    if _is_about_something_else(context, typed):
        raise SkipHandler
    await context.require(Right.CONFIGURE)
    if gives_meaning(typed):
        lessons = parse_lessons(typed, _kinds(context))
        await _learn(context, lessons)
        context.reply(views.learned_message(lessons, _kinds(context)))
    elif word := word_to_forget(typed):
        forgotten = await _forget(context, mark(teaching.phrase(word)))
        context.tell(say("forgot", phrase=forgotten))
    else:
        phrase = teaching.phrase(typed)
        context.keep(Teaching(phrase=phrase))
        context.reply(views.meaning_question(phrase, _kinds(context)))


def _is_about_something_else(context: UpdateContext, typed: str) -> bool:
    """Whoever only looked at the dictionary goes on to write a post or to chat."""
    message = context.message
    if not message or (message.text or message.caption or "").startswith("/"):
        return False
    target = incoming.replied_to(message)
    to_bot = target and target.from_user and target.from_user.id == context.services.bot.id
    return not (is_plainly_a_lesson(typed) or (to_bot and len(typed.split()) <= MAX_WORDS + 1))


@router.callback_query(WordPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: WordPress) -> None:
    press = callback_data
    if press.op != "page":
        await context.require(Right.CONFIGURE)
    if press.op == "mean":
        return await _give_meaning(context, press)
    if press.op == "forget":
        context.toast = say("forgot", phrase=await _forget(context, press.word))
    context.turn_page(views.dictionary(context.settings.taught, _kinds(context), press.number))


async def _give_meaning(context: UpdateContext, press: WordPress) -> None:
    waiting, kinds = await context.recall(Teaching, _CHOOSE_WITHIN), _kinds(context)
    meant = views.meanings(kinds).get(press.number)
    if not waiting or mark(waiting.phrase) != press.word or not meant:
        raise say.refusal("lesson_stale")
    lesson = teaching.lesson(waiting.phrase, meant, kinds)
    await _learn(context, [lesson])
    context.drop(Teaching)
    context.turn_page(views.learned_message([lesson], kinds))


@router.callback_query(RememberPress.filter())
async def remember(
    query: CallbackQuery, context: UpdateContext, callback_data: RememberPress
) -> None:
    session = context.fight(callback_data.fight)
    card = drafts.open_card(session, callback_data.revision)
    await context.require(Right.CONFIGURE)
    lesson = views.lesson_of(session, card)
    if not lesson:
        raise say.refusal("already_learned")
    await _learn(context, [lesson])
    if session.fight.draft == card.draft:  # read as before, but the offer has to go
        session.show(card.draft)
    context.toast = say("learned_from_card", entry=views.entry(lesson, session.book.kinds))


async def _learn(context: UpdateContext, lessons: Sequence[Taught]) -> None:
    await set_taught(context, teaching.learned(context.settings.taught, lessons))


async def _forget(context: UpdateContext, word: int) -> str:
    known = context.settings.taught
    found = next((each for each in known if mark(each.phrase) == word), None)
    if not found:
        raise say.refusal("not_in_dictionary")
    await set_taught(context, tuple(t for t in known if fold(t.phrase) != fold(found.phrase)))
    return found.phrase


async def set_taught(context: UpdateContext, taught: tuple[Taught, ...]) -> None:
    context.change_settings(taught=taught)
    if context.live:
        await asyncio.to_thread(_reread, context.live)


def _reread(session: Session) -> None:
    """A thrown die or a dispute has fixed the reading as well as the text."""
    draft = session.fight.draft
    if not draft or not draft.post.parts or draft.locked or session.fight.dispute:
        return
    fresh = session.drafted(draft, draft.post, session.read(draft.post, draft.actor))
    if (fresh.reading, fresh.refusal) != (draft.reading, draft.refusal):
        session.show(fresh)
