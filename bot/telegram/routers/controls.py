"""Passing, pausing, surrendering, disputing, undoing and ending."""

import re
from collections.abc import Sequence

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.storage import fights
from bot.telegram.commands import ask, command
from bot.telegram.visit import Visit
from bot.views.outgoing import button, clip, compose, fitted
from bot.views.presses import CommandPress, FightPress
from bot.views.results import move_mark
from bot.views.status import command_button
from models.note import Refusal
from rules.engine import choices, lobby, messages, proposals, rulings
from rules.engine.roles import Right, may, require
from rules.engine.undoing import MOST_STEPS
from rules.engine.words import say
from rules.kit.phrases import fill, fold
from rules.kit.typed import closest

router = Router()

_TERM = re.compile(r"(?:на\s+|до\s+)?(\d{1,4})?\s*([a-zа-я]+)\.?")
_UNITS = {
    r"м|мин\w*|m|min\w*": (60, "{n:минуту|минуты|минут}"),
    r"ч|час\w*|h|hours?": (3600, "{n:час|часа|часов}"),
    r"д|дн\w*|день|сут\w*|завтра|d|days?": (86400, "{n:день|дня|дней}"),
    r"н|нед\w*|w|weeks?": (7 * 86400, "{n:неделю|недели|недель}"),
    r"мес\w*|months?": (30 * 86400, "{n:месяц|месяца|месяцев}"),
}
_USUAL_TERMS = ("30 минут", "3 часа", "1 день", "3 дня")
_COUNTS = {"два": 2, "три": 3, "четыре": 4, "пять": 5}
_LONGEST_TERM = 365 * 86400


def _character(visit: Visit, name: str, typed: str, among: Sequence[str]) -> str | None:
    """The one that is named, or the only one; otherwise the user is asked, by buttons."""
    everyone = list(visit.fight().fight.seats)
    if typed.startswith("#") and typed[1:].isdigit() and int(typed[1:]) < len(everyone):
        return everyone[int(typed[1:])]
    if found := closest(typed, everyone) if typed else among[0] if len(among) == 1 else None:
        return found
    if not among:
        raise say.refusal("too_few")
    fight = visit.fight().fight
    presses = {
        who: CommandPress(name=name, arguments=f"#{n}", fight=fight.id, head=fight.head)
        for n, who in enumerate(everyone)
    }
    unknown = f"В бою нет «{clip(typed, 40)}». " if typed else ""
    visit.reply(
        compose([f"{unknown}Какой персонаж?"], fitted(button(w, presses[w]) for w in among))
    )
    return None


@command("pass", "пас", "пропуск", menu="пропустить ход")
async def pass_turn(visit: Visit, typed: str) -> None:
    fight = visit.fight().fight
    if may(fight, visit.user, Right.ORDER) and not fight.characters(visit.user):
        raise say.refusal("pass_by_referee")
    await visit.act(messages.pass_turn, card_seen=await visit.card_seen())


@command("skip", "пропустить")
async def skip_turn(visit: Visit, typed: str) -> None:
    if visit.live and not visit.live.fight.referee:
        raise say.refusal("skip_needs_referee")
    await visit.act(messages.skip_turn)


def _term(typed: str) -> tuple[int, str] | None:
    """In seconds and in words."""
    found = _TERM.fullmatch(fold(typed))
    for spelling, (seconds, word) in _UNITS.items():
        if found and re.fullmatch(spelling, found[2]):
            count = int(found[1] or 1)
            return count * seconds, fill("{n} " + word, n=count)
    return None


@command("pause", "пауза")
async def pause(visit: Visit, typed: str) -> None:
    await (postpone(visit, typed) if _term(typed) else visit.act(choices.pause))


@command("postpone", "отложить")
async def postpone(visit: Visit, typed: str) -> None:
    session = visit.fight()
    require(session.fight, visit.user, Right.PAUSE)
    if not typed:
        return ask(visit, "postpone", "на сколько отложить бой? Например: 3ч или 2д")
    term = _term(typed)
    if not term:  # asking again would take each line of their chatter for an answer
        usual = (command_button(session, each, "postpone", each) for each in _USUAL_TERMS)
        unclear = f"Не понял срок «{clip(typed, 20)}». Выберите или напишите так: /postpone 2д"
        return visit.reply(compose([unclear], fitted(usual)))
    if not 0 < term[0] <= _LONGEST_TERM:
        raise Refusal("Отложить можно на срок от минуты до года. Пример: /postpone 2д")
    await visit.act(choices.pause, *term)


@command("resume", "продолжить")
async def resume(visit: Visit, typed: str) -> None:
    await visit.act(choices.resume)


@command("away", "отлучка", "отойду")
async def away(visit: Visit, typed: str) -> None:
    session = visit.fight()
    require(session.fight, visit.user, Right.PLAY)
    own = session.fight.characters(visit.user)
    moves = [m for m in session.book.moves(session.board) if m.command == "away" and m.who in own]
    if not moves:
        raise Refusal("Предупреждать сейчас не о чем. Остановить часы: /pause")
    for move in moves:
        await visit.act(choices.make_move, move)


@command("surrender", "сдаться", "сдаюсь")
async def surrender(visit: Visit, typed: str) -> None:
    session = visit.fight()
    require(session.fight, visit.user, Right.PROPOSE)
    own = session.fight.characters(visit.user) or list(session.fight.seats)
    standing = [name for name in own if session.board.fighter(name).standing]
    if who := _character(visit, "surrender", typed, standing or own):
        await visit.act(choices.surrender, who)


@command("substitute", "замена", "sub")
async def substitute(visit: Visit, typed: str) -> None:
    fight = visit.fight().fight
    if who := _character(
        visit, "substitute", typed, fight.characters(visit.user) or [*fight.seats]
    ):
        await visit.act(proposals.ask_substitute, who)


@command("dispute", "оспорить", "спор")
async def dispute(visit: Visit, typed: str) -> None:
    await visit.act(choices.dispute, clip(typed, 200).rstrip("."))


@command("undo", "отмена", "отменить", menu="отменить последний ход")
async def undo(visit: Visit, typed: str) -> None:
    """Words with no number in them are a reason, or chatter."""
    counts = [int(word[:3]) for word in re.findall(r"\d+", typed)]
    counts += [_COUNTS[word] for word in fold(typed).split() if word in _COUNTS]
    steps = counts[0] if counts else 1
    if not 0 < steps <= MOST_STEPS:
        raise say.refusal("undo_how_many", n=MOST_STEPS)
    rewind = await fights.rewind(visit.db, visit.fight().fight, steps)
    await visit.act(proposals.ask_undo, steps, rewind)


@command("redo", "повторить")
async def redo(visit: Visit, typed: str) -> None:
    await visit.act(proposals.ask_redo, await fights.rewind(visit.db, visit.fight().fight))


@command("end", "конец", "закончить")
async def end(visit: Visit, typed: str) -> None:
    await visit.act(proposals.ask_end)


@router.callback_query(FightPress.filter())
async def pressed(query: CallbackQuery, visit: Visit, callback_data: FightPress) -> None:
    session, number = visit.fight(callback_data.fight), callback_data.number
    moves = {move_mark(move): move for move in session.book.moves(session.board)}
    switches = dict(enumerate(session.book.wording.switches))
    match callback_data.op:
        case "held":
            await visit.act(messages.play_held, number)
        case "agree":
            steps = proposals.steps_proposed(session.fight)
            rewind = await fights.rewind(visit.db, session.fight, steps)
            await visit.act(proposals.agree, number, rewind)
        case "decline":
            await visit.act(proposals.decline, number)
        case "uphold":
            await visit.act(choices.uphold, number)
        case "overturn":
            await visit.act(rulings.overturn, number, await fights.rewind(visit.db, session.fight))
        case "switch" if number in switches:
            await visit.act(lobby.flip, switches[number])
        case "move" if number in moves:
            await visit.act(choices.make_move, moves[number])
        case _:
            raise say.refusal("move_gone")
