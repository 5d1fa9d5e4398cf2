"""/roll, a die as a command of its own, and saved rolls."""

import re
from contextlib import suppress

from aiogram import F, Router
from aiogram.types import Message

from bot.storage import saved_rolls, sheets
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import roster
from bot.telegram.speed import When
from bot.views.dice import roll_message, saved_list
from bot.words import say
from models.note import Refusal
from rules import library
from rules.dice import Hero, has_dice, requests, throw_exactly
from rules.engine import drafts
from rules.kit.phrases import fold

router = Router()

_MOST_SAVED = 30
_LONGEST_SAVED = 100
_DIE_COMMAND = re.compile(r"(?is)/(\d*[dдк](?:\d|%|f\b)[^\s@]*)(?:@(\w+))?(.*)")
_SAVE = re.compile(r"(?is)(?:сохрани(?:ть)?|запомни(?:ть)?|save)\b\s*(.*)")
_FORGET = re.compile(r"(?is)(?:забудь|забыть|удали(?:ть)?|forget)\b\s*(.*)")
_NAME = r"[^\W\d_]+(?:[- ][^\W\d_]+)*"
_NAME_FIRST = re.compile(rf"(?s)[«\"]?({_NAME})[»\"]?(?:\s*[=:]|\s+[-–—]\s|\s)\s*(.+)")
_NAME_LAST = re.compile(rf"(?s)(.+?)\s+как\s+[«\"]?({_NAME})[»\"]?")
_LONGEST_NAME = 24  # a button carries it, in 64 bytes


@router.message(When(F.text.regexp(_DIE_COMMAND).as_("die")))
async def die_command(message: Message, context: UpdateContext, die: re.Match[str]) -> None:
    me = await context.services.bot.me()
    if not die[2] or die[2].lower() == (me.username or "").lower():
        await roll(context, die[1] + die[3])


@command("roll")
async def roll(context: UpdateContext, typed: str) -> None:
    if saving := _SAVE.fullmatch(typed):
        return await _save(context, saving[1])
    if (forgetting := _FORGET.fullmatch(typed)) and not has_dice(typed):
        return await _forget(context, fold(forgetting[1]))
    asked = requests(await _expanded(context, typed), await _hero(context))
    if context.live:
        return await context.act(drafts.roll, asked)
    world = context.world
    thrown = (
        throw_exactly(request, world.fresh_seed, number, world.source, world.rig)
        for number, request in enumerate(asked)
    )
    context.reply(roll_message([each.but(by=context.user.name) for each in thrown]))


@command("rolls")
async def rolls(context: UpdateContext, typed: str) -> None:
    if typed:
        return await roll(context, typed)
    context.reply(saved_list(await _saved(context)))


async def _hero(context: UpdateContext) -> Hero:
    """The user's fighter here, the one to move if they have several; or else their last sheet."""
    session = context.live
    if session and (own := session.fight.characters(context.user)):
        who = session.board.turn if session.board.turn in own else own[0]
        return Hero(who, session.book.named_figures(session.board.fighter(who).own))
    name = context.settings.rulebook or library.DEFAULT
    book = library.open_rulebook(name, context.settings.house.get(name))
    latest = list((await sheets.recent(context.db, context.user.id, name)).values())
    if context.settings.approves_sheets:
        known = [(await roster.own(context, sheet.name)).accepted for sheet in latest]
        latest = [accepted[name] for accepted in known if name in accepted]
    for sheet in latest:
        with suppress(Refusal):  # it was written for other house rules
            return Hero(sheet.name, book.named_figures(book.admit(sheet.fields)))
    return Hero()


async def _saved(context: UpdateContext) -> dict[str, str]:
    return await saved_rolls.of(context.db, context.place.chat, context.user.id)


async def _expanded(context: UpdateContext, typed: str) -> str:
    """«атака +2» with «атака» saved as «d20+5». Beside dice, the name is only a label."""
    if not typed or has_dice(typed):
        return typed
    saved, text = await _saved(context), fold(typed)
    for name in sorted(saved, key=len, reverse=True):
        if found := re.match(rf"{re.escape(name)}(?![^\W\d_])", text):
            return f"{name}: {saved[name]} {text[found.end() :]}"
    return typed


async def _save(context: UpdateContext, typed: str) -> None:
    if found := _NAME_LAST.fullmatch(typed):
        dice, name = found.groups()
    elif found := _NAME_FIRST.fullmatch(typed):
        name, dice = found.groups()
    else:
        raise say.refusal("saving_rolls")
    name, dice, saved = fold(name), " ".join(dice.split()), await _saved(context)
    if len(name.encode()) > 2 * _LONGEST_NAME or len(dice) > _LONGEST_SAVED:
        raise say.refusal("saved_roll_too_long", name=_LONGEST_NAME, n=_LONGEST_SAVED)
    if len(saved) >= _MOST_SAVED and name not in saved:
        raise say.refusal("too_many_saved_rolls", n=_MOST_SAVED)
    for request in requests(f"{name}: {dice}", await _hero(context)):
        throw_exactly(request, "", 0, "")  # what cannot be thrown is refused now
    context.writes.append(saved_rolls.save(context.place.chat, context.user.id, name, dice))
    context.tell(say("roll_saved", name=name, dice=dice))


async def _forget(context: UpdateContext, name: str) -> None:
    if name not in await _saved(context):
        raise say.refusal("no_such_saved_roll")
    context.writes.append(saved_rolls.forget(context.place.chat, context.user.id, name))
    context.tell(say("roll_forgotten", name=name))
