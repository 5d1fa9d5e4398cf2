"""/approval, and a master's word on a sheet."""

import asyncio
from zlib import crc32

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery

from bot.models.hero import Hero, Request
from bot.models.outgoing import Outgoing
from bot.storage import heroes, participants
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import roster, seats
from bot.telegram.parsing.switches import parse_switch
from bot.views.approval import AmendPress, amend_message
from bot.views.campaign import switches
from bot.views.heroes import ApprovalPress
from bot.views.layout import compose
from bot.views.presses import FightPress
from bot.views.results import move_mark
from bot.views.sheet import joined_message
from bot.words import say
from models.flow import Cause, Move
from models.note import Refusal
from rules.engine import choices, lobby
from rules.engine.roles import Right, require
from rules.engine.session import Session

router = Router()


@command("approval")
async def approval(context: UpdateContext, typed: str) -> None:
    if not typed:
        return context.reply(switches(context.settings))
    wanted = parse_switch(typed, "approval")
    await context.require(Right.CONFIGURE)
    context.change_settings(approves_sheets=wanted)
    context.turn_page(switches(context.settings))


@router.callback_query(ApprovalPress.filter())
async def decided(
    query: CallbackQuery, context: UpdateContext, callback_data: ApprovalPress
) -> None:
    await context.require(Right.CONFIGURE)
    hero = await roster.by_id(context, callback_data.hero)
    request, names = hero.request, {"name": hero.name, "by": context.user.name}
    if not request or request.number != callback_data.number:
        raise say.refusal("request_stale")
    if not callback_data.approves:
        context.writes.append(heroes.update(hero.but(request=request.but(declined=True))))
        return context.turn_page(compose([say("sheet_declined_by", **names)]))
    hero = hero.accepting(request.rulebook, request.sheet)
    context.writes.append(heroes.update(hero))
    context.turn_page(compose([say("sheet_approved_by", **names)]))
    if context.live and context.live.fight.id == request.fight:
        context.reply(await _seated(context, context.live, hero, request))


async def _seated(
    context: UpdateContext, session: Session, hero: Hero, request: Request
) -> Outgoing:
    """The approval stands even if the fight can no longer take the hero."""
    try:
        sheet = await seats.packed(context, session, hero, request.sheet)
        name = await asyncio.to_thread(lobby.join, session, hero.owner, sheet)
    except Refusal as refusal:
        return compose([refusal.note])
    context.writes.append(participants.add(session.fight.id, hero.owner))
    return joined_message(session, name, ()) if name else compose([say("join_requested")])


def _amendment(session: Session, mark: int) -> Move | None:
    moves = session.book.moves(session.board)
    return next((move for move in moves if move.amends_sheet and move_mark(move) == mark), None)


def _amended(session: Session, move: Move) -> str:
    cause = Cause(kind="move", who=move.who, key=move.key)
    board = session.book.advance(session.stamped(session.board), cause).board
    return session.book.describe(board.fighter(move.who).own)


def _is_watched(context: UpdateContext, session: Session, move: Move) -> bool:
    """An introduction could otherwise put back what the hero has spent."""
    baggage = session.fight.seats[move.who].sheet.baggage
    return context.settings.approves_sheets or bool(baggage and baggage.wear.spent)


@router.callback_query(FightPress.filter(F.op == "move"))
async def amending(query: CallbackQuery, context: UpdateContext, callback_data: FightPress) -> None:
    """A rulebook's own button that changes a sheet. Any other is left to the fight's controls."""
    session = context.fight(callback_data.fight)
    if not (pressed := _amendment(session, callback_data.number)):
        raise SkipHandler
    move = choices.own_move(session, context.user, pressed)
    if not _is_watched(context, session, move):
        raise SkipHandler
    if await context.may(Right.CONFIGURE):
        return await _amend(context, session, move)
    require(session.fight, context.user, Right.SPEAK_FOR, move.who)
    sheet = _amended(session, move)
    press = AmendPress(fight=session.fight.id, move=move_mark(move), result=crc32(sheet.encode()))
    context.reply(amend_message(move.who, sheet, context.settings, press))


@router.callback_query(AmendPress.filter())
async def amended(query: CallbackQuery, context: UpdateContext, callback_data: AmendPress) -> None:
    await context.require(Right.CONFIGURE)
    session = context.fight(callback_data.fight)
    move = _amendment(session, callback_data.move)
    if not move or crc32(_amended(session, move).encode()) != callback_data.result:
        raise say.refusal("request_stale")
    await _amend(context, session, move)
    context.turn_page(compose([say("sheet_approved_by", name=move.who, by=context.user.name)]))


async def _amend(context: UpdateContext, session: Session, move: Move) -> None:
    await asyncio.to_thread(choices.make_move, session, session.fight.seats[move.who].player, move)
