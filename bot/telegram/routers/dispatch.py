"""The three ways into a command: typing it, pressing its button, answering its question."""

import re

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.filters import Command, CommandObject
from aiogram.types import CallbackQuery, Message

from bot.storage import memos
from bot.telegram import incoming
from bot.telegram.commands import ANSWER_WITHIN, COMMANDS, Asked, is_command
from bot.telegram.context import UpdateContext
from bot.telegram.parts import part_of
from bot.views.layout import clip
from bot.views.presses import CommandPress
from bot.words import say
from models.note import Refusal
from rules.kit.phrases import fold
from rules.kit.typed import closest

router = Router()

_NEVER_MIND = ("отмена", "отменить", "cancel")
_SLASHED = re.compile(r"\w+$")


def _question_answered(context: UpdateContext) -> None:
    context.unconditional_writes.append(memos.drop(context.place, context.user.id, Asked))


@router.message(Command(_SLASHED, ignore_mention=True))
async def typed(message: Message, context: UpdateContext, command: CommandObject) -> None:
    if not is_command(command.text):
        raise SkipHandler
    me = await context.services.bot.me()
    if (command.mention or me.username or "").lower() != (me.username or "").lower():
        return
    name = fold(command.command)
    if name in _NEVER_MIND and await context.recall(Asked, ANSWER_WITHIN):
        return _withdraw_question(context)  # rather than undo a turn
    if name not in COMMANDS:
        return _suggest(context, command)
    _question_answered(context)
    await COMMANDS[name].handler(context, (command.args or "").strip())


def _withdraw_question(context: UpdateContext) -> None:
    _question_answered(context)
    context.tell(say("question_withdrawn"))


def _suggest(context: UpdateContext, command: CommandObject) -> None:
    """In a group, a command that is nothing like ours is left to the other bots."""
    unknown = say("unknown_command", name=clip(command.command, 32))
    if meant := closest(command.command, COMMANDS):
        context.tell(say("command_meant", unknown=unknown, name=COMMANDS[meant].name))
    elif context.private or command.mention:
        context.tell(say("command_list_hint", unknown=unknown))


@router.callback_query(CommandPress.filter(F.name.in_(COMMANDS)))
async def pressed(
    query: CallbackQuery, context: UpdateContext, callback_data: CommandPress
) -> None:
    if callback_data.fight:
        session = context.fight(callback_data.fight)
        if callback_data.head not in (0, session.fight.head):
            raise say.refusal("menu_stale")
    _question_answered(context)
    await COMMANDS[callback_data.name].handler(context, callback_data.arguments)


@router.message()
async def answered(message: Message, context: UpdateContext) -> None:
    """An answer is a reply to the bot; where nobody else could be meant, any message will do."""
    asked = await context.recall(Asked, ANSWER_WITHIN)
    part = part_of(message)
    if not asked or not part:
        raise SkipHandler
    if fold(part.text).strip(" .!") in _NEVER_MIND:
        return _withdraw_question(context)
    _question_answered(context)
    to_bot = incoming.replies_to(message, context.services.bot.id)
    session = context.live
    awaited = session.book.awaited(session.board) if session and not session.fight.frozen else ()
    on_turn = session and set(session.fight.characters(context.user)) & set(awaited)
    if on_turn and not to_bot and (asked.is_second_try or len(part.text.split()) > 3):
        raise SkipHandler  # far more likely their post
    try:
        await COMMANDS[asked.command].handler(context, asked.prefix + part.text.strip())
    except Refusal:
        if not asked.is_second_try:  # people put right what they are told was wrong
            again = asked.but(is_second_try=True)
            context.unconditional_writes.append(
                memos.keep(context.place, context.user.id, again, context.world.now)
            )
        raise
