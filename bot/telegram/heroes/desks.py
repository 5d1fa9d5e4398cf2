"""Which rulebook a hero's sheet is written for, when no fight says."""

from contextlib import suppress
from typing import NamedTuple

from bot.models.chat import ChatSettings
from bot.models.desk import Desk
from bot.storage import chats, heroes, sheets
from bot.telegram.context import UpdateContext
from models.note import Refusal
from rules import library
from rules.kit.sheet_parser import TypedSheet, parse_sheet


class ReadSheet(NamedTuple):
    desk: Desk
    typed: TypedSheet


def played(context: UpdateContext) -> str | None:
    return context.live.fight.rulebook if context.live else context.settings.rulebook


async def _home(context: UpdateContext, name: str) -> ChatSettings:
    """In private, a hero goes by the rules of a group where they play."""
    groups = await heroes.groups_of(context.db, context.user.id, name) if context.private else []
    is_away = groups and not context.live
    return await chats.settings(context.db, groups[0]) if is_away else context.settings


async def desk_for(context: UpdateContext, rulebook: str, name: str = "") -> Desk:
    if context.live and context.live.fight.rulebook == rulebook:
        return Desk(rulebook, context.live.book)
    house = (await _home(context, name)).house.get(rulebook)
    return Desk(rulebook, library.open_rulebook(rulebook, house))


async def read(context: UpdateContext, text: str) -> list[ReadSheet]:
    """By a group's rulebook. With none to go by, by each of those that read the text best."""
    usual = await desk_for(context, played(context) or library.DEFAULT)
    first = ReadSheet(usual, parse_sheet(text, usual.book.form))
    if played(context) and not context.private:
        return [first]
    name = first.typed.sheet.name
    home = (await _home(context, name)).rulebook
    known = await sheets.of_hero(context.db, context.user.id, name)
    order = dict.fromkeys(filter(None, (home, *known, usual.rulebook, *library.names())))
    desks = [await desk_for(context, rulebook, name) for rulebook in order]
    readings = [ReadSheet(desk, parse_sheet(text, desk.book.form)) for desk in desks]
    fewest = min(map(_faults, readings))
    best = [each for each in readings if _faults(each) == fewest]
    is_settled = best[0].desk.rulebook == home or any(fewest) or not best[0].typed.sheet.has_figures
    return best[:1] if is_settled else best


def _faults(reading: ReadSheet) -> tuple[int, bool]:
    """How many pieces fit no field, and whether a field is refused."""
    with suppress(Refusal):
        reading.desk.book.admit(reading.typed.sheet.fields)
        return len(reading.typed.unknown), False
    return len(reading.typed.unknown), True
