"""/rule: one change of the chat's rules, in plain Russian or by buttons."""

import asyncio
import re

from aiogram import Router
from aiogram.types import CallbackQuery

import nlp
from bot.storage import memos
from bot.telegram import rule_history
from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.telegram.reach import Reach
from bot.telegram.routers.house import PASTED, propose_file
from bot.telegram.routers.lobby import find_rulebook
from bot.views import rule as views
from bot.views.layout import compose
from bot.views.rule import EditorPress, WishPress
from bot.views.rules import rulebook_choice
from bot.words import say
from models.base import Frozen
from rules import house, library
from rules.engine.roles import Right
from rules.house import editor
from rules.house.systems import systems
from rules.house.wishes import OWN_RULES, Beyond, Understood, understand
from rules.kit.phrases import fold

router = Router()

_APPLY_WITHIN = 24 * 3600
_MOST_WAITING = 12
_UNDO = re.compile(
    r"(?:отмена|отмени(?:ть)?|undo|назад)(?: последнее)?(?: правило| изменение)?|верни как было"
)
_SYSTEMS = re.compile(r"готов\w+(?: систем\w+)?|системы")
_BOOK_FIRST = re.compile(r"(?s)([^:\n]{1,60}):(.+)|(свои|[a-z]+)\s(.+)")


class Wish(Frozen):
    """It is read again when applied, against the rules that there are by then."""

    mark: int
    rulebook: str
    text: str
    shown: tuple[str, ...] = ()


class WaitingWishes(Frozen):
    wishes: tuple[Wish, ...] = ()


@command("rule")
async def rule(context: UpdateContext, typed: str) -> None:
    reach = await Reach.to_view(context)
    name = reach.rulebook
    if not typed:
        return await _menu(context, name)
    if chosen := find_rulebook(context, typed):
        await _choose(context, chosen)
        return await _menu(context, chosen)
    if _UNDO.fullmatch(fold(typed)):
        return await _undo(context, name)
    if _SYSTEMS.fullmatch(fold(typed)):
        return context.reply(views.systems(name, systems()))
    if PASTED.search(typed):
        return await propose_file(await Reach.of(context), typed)
    if (named := _BOOK_FIRST.fullmatch(typed)) and (
        chosen := find_rulebook(context, named[1] or named[3])
    ):
        name, typed = chosen, named[2] or named[4]
    await _propose(context, name, typed.strip())


async def _choose(context: UpdateContext, name: str) -> None:
    if await context.may(Right.CONFIGURE):
        context.change_settings(rulebook=name)


async def _menu(context: UpdateContext, name: str) -> None:
    reach = await Reach.to_view(context, name)
    last = await reach.last_change(name)
    context.turn_page(views.menu(name, reach.house(name), last.mark if last else None))


async def _understood(reach: Reach, name: str, text: str) -> tuple[Understood, list[str]]:
    before = reach.house(name)
    understood = await asyncio.to_thread(understand, name, before, text, nlp.lemma)
    return understood, house.changes(name, before, understood.settings)


async def _propose(context: UpdateContext, name: str, text: str) -> None:
    reach, wish = (
        await Reach.of(context),
        Wish(mark=rule_history.mark(context), rulebook=name, text=text),
    )
    press = WishPress(user=context.user.id, mark=wish.mark, op="apply")
    try:
        understood, changed = await _understood(reach, name, text)
    except Beyond as beyond:
        message = views.beyond(beyond.note.text, press)
    else:
        title = views.title(name, reach.house(name))
        if not changed:
            return context.tell(say("rule_same", title=title))
        wish = wish.but(shown=tuple(changed))
        message = views.preview(title, changed, understood.notes, press, lasts=reach.lasts)
    waiting = await context.recall(WaitingWishes, _APPLY_WITHIN) or WaitingWishes()
    context.keep(WaitingWishes(wishes=(*waiting.wishes, wish)[-_MOST_WAITING:]))
    context.turn_page(message)


@router.callback_query(WishPress.filter())
async def decided(query: CallbackQuery, context: UpdateContext, callback_data: WishPress) -> None:
    reach, author, now = await Reach.of(context), callback_data.user, context.world.now
    kept = await memos.recall(context.db, context.place, author, WaitingWishes, now - _APPLY_WITHIN)
    waiting = {each.mark: each for each in (kept.wishes if kept else ())}
    if not (wish := waiting.pop(callback_data.mark, None)):
        raise say.refusal("rule_gone")
    rest = WaitingWishes(wishes=tuple(waiting.values()))
    context.writes.append(memos.keep(context.place, author, rest, now))
    if callback_data.op == "discard":
        context.turn_page(compose([say("rule_declined")]))
    elif callback_data.op == "own":
        await _choose(context, OWN_RULES)
        await _propose(context, OWN_RULES, wish.text)
    else:
        await _apply(reach, wish)


async def _apply(reach: Reach, wish: Wish) -> None:
    context, name = reach.context, wish.rulebook
    understood, changed = await _understood(reach, name, wish.text)
    if not changed or not set(changed) <= set(wish.shown):  # the rules have changed under it
        return await _propose(context, name, wish.text)
    await reach.set_house(name, understood.settings)
    await _choose(context, name)
    heading = say(
        "rules_applied", title=views.title(name, understood.settings), by=context.user.name
    )
    mark = rule_history.mark(context)
    context.turn_page(
        views.applied(name, heading, changed, understood.notes, mark, lasts=reach.lasts)
    )


async def _undo(context: UpdateContext, name: str, mark: int | None = None) -> None:
    reach = await Reach.of(context)
    if not (last := await reach.last_change(name)):
        raise say.refusal("no_rule_to_undo")
    if mark not in (None, last.mark):
        raise say.refusal("rule_not_last")
    await reach.take_back(last)
    heading = say("rule_undone", title=views.title(name, last.before), by=context.user.name)
    context.turn_page(views.undone(heading, house.changes(name, last.after, last.before)))


@router.callback_query(EditorPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: EditorPress) -> None:
    name, key = callback_data.rulebook, callback_data.key
    if name not in library.names():
        raise say.refusal("rule_gone")
    match callback_data.op:
        case "menu":
            await _menu(context, name)
        case "books":
            context.turn_page(
                rulebook_choice(say("which_rules"), "rule", context.settings.house, name)
            )
        case "systems":
            context.turn_page(views.systems(name, systems()))
        case "system" if system := next((s for s in systems() if s.key == key), None):
            await propose_file(await Reach.of(context), system.text, views.system_notes(system))
        case "undo":
            await _undo(context, name, callback_data.item)
        case _ if key in editor.SECTIONS:
            await _edit(context, callback_data)
        case _:
            raise say.refusal("rule_gone")


async def _edit(context: UpdateContext, press: EditorPress) -> None:
    name = press.rulebook
    own = (await Reach.to_view(context, name)).house(name)
    page = editor.page(name, own, press.key)
    entry = dict(enumerate(page.entries)).get(press.item)
    if press.op == "type":
        await context.require(Right.AMEND)
        prefix = f"{name}: {entry.start if entry else ''}"
        ask(context, "rule", *views.question(page, entry), prefix=prefix)
    elif press.op == "value" and entry and press.option in range(len(entry.wishes)):
        await _propose(context, name, entry.wishes[press.option][1])
    elif press.op == "entry" and entry:
        fitting = await asyncio.to_thread(editor.fitting, name, own, entry, nlp.lemma)
        context.turn_page(views.entry(press, entry, fitting))
    else:
        context.turn_page(views.section(name, own, press.key))
