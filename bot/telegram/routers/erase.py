"""/erase. A user's fights are in many chats, so each is erased in its own chat's lane."""

import asyncio
from typing import Literal

from aiogram import Router
from aiogram.filters.callback_data import CallbackData
from aiogram.types import CallbackQuery

from bot.storage import erasure, fights, inbox, outbox, participants
from bot.storage.database import Place, Statement
from bot.storage.inbox import Letter
from bot.telegram.commands import command
from bot.telegram.shows import Before, fight_changes
from bot.telegram.visit import Services, Visit
from bot.views.outgoing import button, compose
from models.note import Refusal
from rules.engine import forgetting
from rules.engine.forgetting import Forgotten
from rules.engine.roles import Right

router = Router()

ERRAND = "erase"  # the key that tells such a letter from an update

_MINE = (
    "Сотру ваши анкеты, тексты постов, имя и статистику во всех чатах, а также всё из нашей "
    "лички. Из идущих боёв вы выйдете. В чужих боях останутся персонаж и цифры, без ваших слов."
)
_CHAT = (
    "Сотру все бои этого чата во всех темах, включая идущие, а также статистику, настройки, "
    "свои правила и словарь. Анкеты игроков останутся у них."
)
_FOR_GOOD = "Вернуть будет нельзя. Сообщения в самом Telegram я не удаляю."


class ErasePress(CallbackData, prefix="e"):
    user: int
    op: Literal["ask_mine", "ask_chat", "mine", "chat", "cancel"]


@command("erase", "стереть", "забыть", menu="стереть свои данные")
async def erase(visit: Visit, typed: str) -> None:
    if visit.private:
        return _ask(visit, "mine")
    user = visit.user.id
    keyboard = [
        [button("Мои данные", ErasePress(user=user, op="ask_mine"))],
        [button("Данные чата (для админа)", ErasePress(user=user, op="ask_chat"))],
        [button("Отмена", ErasePress(user=user, op="cancel"))],
    ]
    visit.reply(compose(["Что стереть?"], keyboard))


def _ask(visit: Visit, what: Literal["mine", "chat"]) -> None:
    buttons = [
        button("Отмена", ErasePress(user=visit.user.id, op="cancel")),
        button("Да, стереть", ErasePress(user=visit.user.id, op=what), "danger"),
    ]
    visit.turn_page(compose([_MINE if what == "mine" else _CHAT, "", _FOR_GOOD], [buttons]))


@router.callback_query(ErasePress.filter())
async def pressed(query: CallbackQuery, visit: Visit, callback_data: ErasePress) -> None:
    if callback_data.user != visit.user.id:
        raise Refusal("Это чужое меню. Своё: /erase")
    if callback_data.op in ("ask_chat", "chat"):
        await visit.require(Right.ADMINISTER)
    match callback_data.op:
        case "ask_mine":
            _ask(visit, "mine")
        case "ask_chat":
            _ask(visit, "chat")
        case "mine":
            await _erase_user(visit)
            visit.turn_page(compose(["Ваши данные стёрты."]))
        case "chat":
            visit.writes += erasure.chat_data(visit.place.chat)
            visit.turn_page(compose(["Данные чата стёрты."]))
        case "cancel":
            visit.turn_page(compose(["Ничего не стираю."]))


async def _erase_user(visit: Visit) -> None:
    user = visit.user.id
    visit.writes += erasure.user_data(user)
    errands = await participants.fights_of(visit.db, user)
    if visit.private:
        visit.writes += erasure.chat_data(user)
    else:
        errands[0] = Place(user)  # their private chat, whole
    for fight, (chat, topic) in sorted(errands.items()):
        payload = {ERRAND: {"user": user, "fight": fight, "topic": topic}}
        mark = f"{ERRAND}:{visit.key}:{fight}"
        visit.writes.append(inbox.add(chat, 0, mark, payload, visit.world.now))
        visit.errands_in.add(chat)


async def run_errand(services: Services, letter: Letter) -> list[Statement]:
    user, number, topic = (letter.payload[ERRAND][name] for name in ("user", "fight", "topic"))
    if not number:
        return list(erasure.chat_data(letter.chat))
    visit = await Visit.open(services, Place(letter.chat, topic), f"{ERRAND}:{letter.id}")
    visit.session = await fights.latest(visit.db, visit.place, visit.world, up_to=number)
    if not visit.session or visit.session.fight.id != number:  # its chat was erased meanwhile
        return []
    who = Forgotten(user, await participants.names_of(visit.db, user, number))
    return [
        *await _rewritten_past(visit, who),
        *await _rewritten_present(visit, who),
        *erasure.user_in_fight(user, number, letter.chat),
    ]


async def _rewritten_past(visit: Visit, who: Forgotten) -> list[Statement]:
    session = visit.fight()
    history = await fights.history(visit.db, session.fight)
    rolls = await fights.rolls(visit.db, session.fight)
    cleaned = await asyncio.to_thread(list, forgetting.forget_in_journal(history, who))
    session.board = cleaned[-1][1]
    changed = (new for old, new in zip(history, cleaned, strict=True) if new != old)
    unsigned = (new for old in rolls if (new := forgetting.forget_in_roll(old, who)) != old)
    return [
        *(erasure.rewrite_entry(session.fight.id, *row) for row in changed),
        *(erasure.rewrite_roll(session.fight.id, roll) for roll in unsigned),
    ]


async def _rewritten_present(visit: Visit, who: Forgotten) -> list[Statement]:
    """A finished fight changes in silence, and its old messages are no longer kept."""
    session = visit.fight()
    before, was_live = Before.of(session), session.live
    await asyncio.to_thread(forgetting.forget_in_state, session, who)
    if was_live:
        return list(fight_changes(visit.place, session, before, visit.key))
    return [
        *fights.save(visit.place, session),
        outbox.forget_fight(visit.place.chat, session.fight.id),
    ]
