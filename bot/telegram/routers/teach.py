"""/teach: a chat's own words. They count at once, in the open draft too."""

import asyncio
import re
from collections.abc import Mapping, Sequence

from aiogram import Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery

from bot.telegram import incoming
from bot.telegram.commands import Asked, command
from bot.telegram.visit import Visit
from bot.views import teach as views
from bot.views.teach import RememberPress, WordPress, mark
from models.base import Frozen
from models.note import Refusal
from models.scene import Taught
from rules import library
from rules.engine import drafts
from rules.engine.roles import Right
from rules.engine.session import Session
from rules.house import teaching
from rules.kit.phrases import fold
from rules.kit.typed import MAX_WORDS

router = Router()

_MEANS = re.compile(r"=|→|->|[—–]|\s-\s|:")
_FORGET = re.compile(r"(?:забыть|забудь|forget)\s+(.+)", re.IGNORECASE | re.DOTALL)
_CHOOSE_WITHIN = 24 * 3600


class Teaching(Frozen):
    """A phrase that waits for its meaning."""

    phrase: str


def _kinds(visit: Visit) -> Mapping[str, str]:
    if visit.live:
        return visit.live.book.kinds
    name = visit.settings.rulebook or library.DEFAULT
    return library.open_rulebook(name, visit.settings.house.get(name)).kinds


@command("teach", "научить", "словарь", menu="научить слову")
async def teach(visit: Visit, typed: str) -> None:
    if not typed:
        visit.keep(Asked(command="teach"))
        return visit.reply(views.dictionary(visit.settings.taught, _kinds(visit)))
    if _is_about_something_else(visit, typed):
        raise SkipHandler
    await visit.require(Right.CONFIGURE)
    if _MEANS.search(typed):
        lessons = _lessons(typed, _kinds(visit))
        await _learn(visit, lessons)
        visit.reply(views.learned_message(lessons, _kinds(visit)))
    elif forgetting := _FORGET.fullmatch(typed):
        forgotten = await _forget(visit, mark(teaching.phrase(forgetting[1])))
        visit.say(f"Забыл «{forgotten}».")
    else:
        phrase = teaching.phrase(typed)
        visit.keep(Teaching(phrase=phrase))
        visit.reply(views.meaning_question(phrase, _kinds(visit)))


def _is_about_something_else(visit: Visit, typed: str) -> bool:
    """Whoever only looked at the dictionary goes on to write a post or to chat."""
    message = visit.message
    if not message or (message.text or message.caption or "").startswith("/"):
        return False
    target = incoming.replied_to(message)
    to_bot = target and target.from_user and target.from_user.id == visit.services.bot.id
    is_lesson = re.search(r"\w[\s»\"]*=[\s«\"]*\w", typed)
    return not (is_lesson or (to_bot and len(typed.split()) <= MAX_WORDS + 1))


def _lessons(typed: str, kinds: Mapping[str, str]) -> tuple[Taught, ...]:
    """One meaning a line, for any number of words: «пырнуть, ткнуть = удар»."""
    lessons = []
    for line in filter(str.strip, re.split(r"[\n;]", typed)):
        words, *meant = _MEANS.split(line, maxsplit=1)
        if not meant or not meant[0].strip():
            raise Refusal(f"Напишите слово, «=» и действие: /teach {views.EXAMPLES[0]}")
        lessons += [teaching.lesson(word, meant[0], kinds) for word in words.split(",")]
    return teaching.learned((), lessons)


@router.callback_query(WordPress.filter())
async def pressed(query: CallbackQuery, visit: Visit, callback_data: WordPress) -> None:
    press = callback_data
    if press.op != "page":
        await visit.require(Right.CONFIGURE)
    if press.op == "mean":
        return await _give_meaning(visit, press)
    if press.op == "forget":
        visit.toast = f"Забыл «{await _forget(visit, press.word)}»."
    visit.turn_page(views.dictionary(visit.settings.taught, _kinds(visit), press.number))


async def _give_meaning(visit: Visit, press: WordPress) -> None:
    waiting, kinds = await visit.recall(Teaching, _CHOOSE_WITHIN), _kinds(visit)
    meant = views.meanings(kinds).get(press.number)
    if not waiting or mark(waiting.phrase) != press.word or not meant:
        raise Refusal("Этот вопрос устарел или задан не вам. Начните заново: /teach")
    lesson = teaching.lesson(waiting.phrase, meant, kinds)
    await _learn(visit, [lesson])
    visit.drop(Teaching)
    visit.turn_page(views.learned_message([lesson], kinds))


@router.callback_query(RememberPress.filter())
async def remember(query: CallbackQuery, visit: Visit, callback_data: RememberPress) -> None:
    session = visit.fight(callback_data.fight)
    card = drafts.open_card(session, callback_data.revision)
    await visit.require(Right.CONFIGURE)
    lesson = views.lesson_of(session, card)
    if not lesson:
        raise Refusal("Это я уже запомнил.")
    await _learn(visit, [lesson])
    if session.fight.draft == card.draft:  # read as before, but the offer has to go
        session.show(card.draft)
    visit.toast = f"Запомнил: {views.entry(lesson, session.book.kinds)}. Словарь: /teach"


async def _learn(visit: Visit, lessons: Sequence[Taught]) -> None:
    await set_taught(visit, teaching.learned(visit.settings.taught, lessons))


async def _forget(visit: Visit, word: int) -> str:
    known = visit.settings.taught
    found = next((each for each in known if mark(each.phrase) == word), None)
    if not found:
        raise Refusal("Такого слова в словаре чата нет. Список: /teach")
    await set_taught(visit, tuple(t for t in known if fold(t.phrase) != fold(found.phrase)))
    return found.phrase


async def set_taught(visit: Visit, taught: tuple[Taught, ...]) -> None:
    visit.change_settings(taught=taught)
    if visit.live:
        await asyncio.to_thread(_reread, visit.live)


def _reread(session: Session) -> None:
    """A thrown die or a dispute has fixed the reading as well as the text."""
    draft = session.fight.draft
    if not draft or not draft.post.parts or draft.locked or session.fight.dispute:
        return
    reading = session.read(draft.post, draft.actor)
    if reading != draft.reading:
        session.show(session.drafted(draft, draft.post, reading))
