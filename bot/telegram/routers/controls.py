"""Passing, pausing, surrendering, disputing, undoing and ending."""

import re
from collections.abc import Sequence

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.storage import fights
from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.views.layout import button, clip, compose, fitted
from bot.views.presses import CommandPress, FightPress
from bot.views.results import move_mark
from bot.views.status import command_button
from models.note import Refusal
from rules.engine import choices, lobby, messages, proposals, rulings
from rules.engine.journal import Rewind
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


def _character(context: UpdateContext, name: str, typed: str, among: Sequence[str]) -> str | None:
    """The one that is named, or the only one; otherwise the user is asked, by buttons."""
    everyone = list(context.fight().fight.seats)
    if typed.startswith("#") and typed[1:].isdigit() and int(typed[1:]) < len(everyone):
        return everyone[int(typed[1:])]
    if found := closest(typed, everyone) if typed else among[0] if len(among) == 1 else None:
        return found
    if not among:
        raise say.refusal("too_few")
    fight = context.fight().fight
    presses = {
        who: CommandPress(name=name, arguments=f"#{n}", fight=fight.id, head=fight.head)
        for n, who in enumerate(everyone)
    }
    unknown = f"В бою нет «{clip(typed, 40)}». " if typed else ""
    context.reply(
        compose([f"{unknown}Какой персонаж?"], fitted(button(w, presses[w]) for w in among))
    )
    return None


@command("pass", "пас", "пропуск", menu="пропустить ход")
async def pass_turn(context: UpdateContext, typed: str) -> None:
    fight = context.fight().fight
    if may(fight, context.user, Right.ORDER) and not fight.characters(context.user):
        raise say.refusal("pass_by_referee")
    await context.act(messages.pass_turn, card_seen=await context.card_seen())


@command("skip", "пропустить")
async def skip_turn(context: UpdateContext, typed: str) -> None:
    if context.live and not context.live.fight.referee:
        raise say.refusal("skip_needs_referee")
    await context.act(messages.skip_turn)


def _term(typed: str) -> tuple[int, str] | None:
    """In seconds and in words."""
    found = _TERM.fullmatch(fold(typed))
    for spelling, (seconds, word) in _UNITS.items():
        if found and re.fullmatch(spelling, found[2]):
            count = int(found[1] or 1)
            return count * seconds, fill("{n} " + word, n=count)
    return None


@command("pause", "пауза")
async def pause(context: UpdateContext, typed: str) -> None:
    await (postpone(context, typed) if _term(typed) else context.act(choices.pause))


@command("postpone", "отложить")
async def postpone(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PAUSE)
    if not typed:
        return ask(context, "postpone", "на сколько отложить бой? Например: 3ч или 2д")
    term = _term(typed)
    if not term:  # asking again would take each line of their chatter for an answer
        usual = (command_button(session, each, "postpone", each) for each in _USUAL_TERMS)
        unclear = f"Не понял срок «{clip(typed, 20)}». Выберите или напишите так: /postpone 2д"
        return context.reply(compose([unclear], fitted(usual)))
    if not 0 < term[0] <= _LONGEST_TERM:
        raise Refusal("Отложить можно на срок от минуты до года. Пример: /postpone 2д")
    await context.act(choices.pause, *term)


@command("resume", "продолжить")
async def resume(context: UpdateContext, typed: str) -> None:
    await context.act(choices.resume)


@command("away", "отлучка", "отойду")
async def away(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PLAY)
    own = session.fight.characters(context.user)
    moves = [m for m in session.book.moves(session.board) if m.command == "away" and m.who in own]
    if not moves:
        raise Refusal("Предупреждать сейчас не о чем. Остановить часы: /pause")
    for move in moves:
        await context.act(choices.make_move, move)


@command("surrender", "сдаться", "сдаюсь")
async def surrender(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PROPOSE)
    own = session.fight.characters(context.user) or list(session.fight.seats)
    standing = [name for name in own if session.board.fighter(name).standing]
    if who := _character(context, "surrender", typed, standing or own):
        await context.act(choices.surrender, who)


@command("substitute", "замена", "sub")
async def substitute(context: UpdateContext, typed: str) -> None:
    fight = context.fight().fight
    if who := _character(
        context, "substitute", typed, fight.characters(context.user) or [*fight.seats]
    ):
        await context.act(proposals.ask_substitute, who)


@command("dispute", "оспорить", "спор")
async def dispute(context: UpdateContext, typed: str) -> None:
    await context.act(choices.dispute, clip(typed, 200).rstrip("."))


@command("undo", "отмена", "отменить", menu="отменить последний ход")
async def undo(context: UpdateContext, typed: str) -> None:
    """Words with no number in them are a reason, or chatter."""
    counts = [int(word[:3]) for word in re.findall(r"\d+", typed)]
    counts += [_COUNTS[word] for word in fold(typed).split() if word in _COUNTS]
    steps = counts[0] if counts else 1
    if not 0 < steps <= MOST_STEPS:
        raise say.refusal("undo_how_many", n=MOST_STEPS)
    rewind = await fights.for_undo(context.db, context.fight().fight, steps)
    await context.act(proposals.ask_undo, steps, rewind)


@command("redo", "повторить")
async def redo(context: UpdateContext, typed: str) -> None:
    await context.act(proposals.ask_redo, await fights.for_redo(context.db, context.fight().fight))


@command("end", "конец", "закончить")
async def end(context: UpdateContext, typed: str) -> None:
    await context.act(proposals.ask_end)


async def _rewind_for(context: UpdateContext, number: int) -> Rewind:
    """As much of the journal as carrying this proposal would take."""
    fight = context.fight().fight
    proposal = next((each for each in fight.proposals.values() if each.id == number), None)
    if proposal and proposal.motion == "undo":
        return await fights.for_undo(context.db, fight, proposals.steps_of(proposal))
    if proposal and proposal.motion == "redo":
        return await fights.for_redo(context.db, fight)
    return Rewind()


@router.callback_query(FightPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: FightPress) -> None:
    session, number = context.fight(callback_data.fight), callback_data.number
    moves = {move_mark(move): move for move in session.book.moves(session.board)}
    switches = dict(enumerate(session.book.wording.switches))
    match callback_data.op:
        case "held":
            await context.act(messages.play_held, number)
        case "agree":
            await context.act(proposals.agree, number, await _rewind_for(context, number))
        case "decline":
            await context.act(proposals.decline, number)
        case "uphold":
            await context.act(choices.uphold, number)
        case "overturn":
            steps = 0 if session.fight.draft else 1  # a draft is only given back
            rewind = await fights.for_undo(context.db, session.fight, steps)
            await context.act(rulings.overturn, number, rewind)
        case "switch" if number in switches:
            await context.act(lobby.flip, switches[number])
        case "move" if number in moves:
            await context.act(choices.make_move, moves[number])
        case _:
            raise say.refusal("move_gone")
