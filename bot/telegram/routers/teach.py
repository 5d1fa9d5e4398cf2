"""/teach: a chat's own words. They count at once, in the open draft too."""

from collections.abc import Mapping, Sequence

from aiogram import Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery

from bot.models.outgoing import Outgoing
from bot.telegram import incoming
from bot.telegram.commands import Asked, command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.lessons import (
    gives_meaning,
    is_plainly_a_lesson,
    parse_lessons,
    word_to_forget,
)
from bot.telegram.reach import Reach
from bot.views import teach as views
from bot.views.teach import RememberPress, WordPress, mark
from bot.words import say
from models.base import Frozen
from models.scene import Taught
from rules import library
from rules.engine import drafts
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


def _fights_words(context: UpdateContext) -> tuple[Taught, ...]:
    return context.live.book.ruleset.taught if context.live else ()


def _dictionary(context: UpdateContext, page: int = 0) -> Outgoing:
    return views.dictionary(context.settings.taught, _fights_words(context), _kinds(context), page)


@command("teach")
async def teach(context: UpdateContext, typed: str) -> None:
    if not typed:
        context.keep(Asked(command="teach"))
        return context.reply(_dictionary(context))
    if _is_about_something_else(context, typed):
        raise SkipHandler
    reach = await Reach.of(context)
    if gives_meaning(typed):
        lessons = parse_lessons(typed, _kinds(context))
        await _learn(reach, lessons)
        context.reply(views.learned_message(lessons, _kinds(context), lasts=reach.lasts))
    elif word := word_to_forget(typed):
        forgotten = await _forget(reach, mark(teaching.phrase(word)))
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
    if press.op == "mean":
        return await _give_meaning(await Reach.of(context), press)
    if press.op == "forget":
        context.toast = say("forgot", phrase=await _forget(await Reach.of(context), press.word))
    context.turn_page(_dictionary(context, press.number))


async def _give_meaning(reach: Reach, press: WordPress) -> None:
    context = reach.context
    waiting, kinds = await context.recall(Teaching, _CHOOSE_WITHIN), _kinds(context)
    meant = views.meanings(kinds).get(press.number)
    if not waiting or mark(waiting.phrase) != press.word or not meant:
        raise say.refusal("lesson_stale")
    lesson = teaching.lesson(waiting.phrase, meant, kinds)
    await _learn(reach, [lesson])
    context.drop(Teaching)
    context.turn_page(views.learned_message([lesson], kinds, lasts=reach.lasts))


@router.callback_query(RememberPress.filter())
async def remember(
    query: CallbackQuery, context: UpdateContext, callback_data: RememberPress
) -> None:
    session = context.fight(callback_data.fight)
    card = drafts.open_card(session, callback_data.revision)
    reach = await Reach.of(context)
    lesson = views.lesson_of(session, card)
    if not lesson:
        raise say.refusal("already_learned")
    await _learn(reach, [lesson])
    if session.fight.draft == card.draft:  # read as before, but the offer has to go
        session.show(card.draft)
    entry = views.entry(lesson, session.book.kinds, lasts=reach.lasts)
    context.toast = say("learned_from_card", entry=entry)


async def _learn(reach: Reach, lessons: Sequence[Taught]) -> None:
    await reach.set_words(teaching.learned(reach.words, lessons))


async def _forget(reach: Reach, word: int) -> str:
    """A word that the fight has of its own goes before the chat's."""
    context = reach.context
    if any(mark(each.phrase) == word for each in _fights_words(context)):
        reach = Reach(context, lasts=False)
    found = next((each for each in reach.words if mark(each.phrase) == word), None)
    if not found:
        is_chats = any(mark(each.phrase) == word for each in context.settings.taught)
        raise say.refusal("word_is_the_chats" if is_chats else "not_in_dictionary")
    await reach.set_words(tuple(t for t in reach.words if fold(t.phrase) != fold(found.phrase)))
    return found.phrase
