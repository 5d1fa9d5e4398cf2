"""/challenge: inviting another player's hero to a duel."""

import json
import secrets
from dataclasses import replace
from zlib import crc32

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.models.challenge import Challenge, Challenges
from bot.models.hero import Hero
from bot.storage import heroes, memos
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import entry, roster
from bot.telegram.parsing.numbers import parse_page
from bot.telegram.routers.lobby import find_rulebook, open_fight
from bot.views import challenge as views
from bot.views.challenge import AnswerPress, DuelPress
from bot.views.layout import clip, compose
from bot.words import say
from rules import library
from rules.engine import lobby
from rules.kit.names import look
from rules.kit.sheets import NICKNAMES, Sheet

router = Router()

_STANDS_FOR = 24 * 3600  # seconds
_MOST_OPEN = 10  # of one player's; the oldest lapses
_A_PAGE = 10


@command("challenge")
async def challenge(context: UpdateContext, typed: str) -> None:
    """«Марго», or with a rulebook: «Марго; dozor»."""
    name, _, book = (part.strip() for part in typed.partition(";"))
    _require_room(context)
    rulebook = find_rulebook(context, book) or ""
    if book and not rulebook:
        raise say.refusal("challenge_unknown_rulebook", typed=clip(book, 40))
    if not name or name.isdecimal():
        return await _offer_rivals(context, name, rulebook)
    found = await roster.found(context, name)
    if not found:
        raise say.refusal("challenge_unknown_hero", name=clip(name, 32))
    rivals = [hero for hero in found if hero.owner.id != context.user.id] or found[:1]
    if rivals[1:]:
        return context.reply(views.rivals(rivals, rulebook))
    await _choose_hero(context, rivals[0], rulebook)


@router.callback_query(DuelPress.filter())
async def chosen(query: CallbackQuery, context: UpdateContext, callback_data: DuelPress) -> None:
    _require_room(context)
    rival, rulebook = await roster.by_id(context, callback_data.rival), callback_data.rulebook
    if not callback_data.hero:
        return await _choose_hero(context, rival, rulebook)
    hero = await roster.by_id(context, callback_data.hero)
    if hero.owner.id != context.user.id:
        raise say.refusal("challenge_others_hero")
    await _invite(context, hero, rival, rulebook)


def _require_room(context: UpdateContext) -> None:
    if context.private:
        raise say.refusal("challenge_in_private")
    if context.live:
        raise say.refusal("challenge_during_fight")


async def _offer_rivals(context: UpdateContext, typed: str, rulebook: str) -> None:
    page = parse_page(typed)
    listed = await heroes.page(context.db, context.place.chat, (page - 1) * _A_PAGE, _A_PAGE + 1)
    rivals = [hero for hero in listed[:_A_PAGE] if hero.owner.id != context.user.id]
    more = len(listed) > _A_PAGE
    if not rivals and not more and page == 1:
        raise say.refusal("challenge_nobody")
    show = context.turn_page if typed else context.reply
    show(views.rivals(rivals, rulebook, page, more=more))


async def _choose_hero(context: UpdateContext, rival: Hero, rulebook: str) -> None:
    if rival.owner.id == context.user.id:
        raise say.refusal("challenge_own_hero")
    own = await heroes.of_player(context.db, context.place.chat, context.user.id, 3 * _A_PAGE)
    if not own:
        raise say.refusal("challenge_needs_hero")
    if own[1:]:
        return context.reply(views.own_heroes(own, rival, rulebook))
    await _invite(context, own[0], rival, rulebook)


def _common_rulebook(context: UpdateContext, hero: Hero, rival: Hero) -> str:
    """The chat's usual one, unless only another has sheets of both."""
    usual = context.settings.rulebook or library.DEFAULT
    known = (usual, *hero.accepted)
    return next((book for book in known if book in hero.accepted and book in rival.accepted), usual)


async def _invite(context: UpdateContext, hero: Hero, rival: Hero, rulebook: str) -> None:
    if look(hero.name) == look(rival.name):
        raise say.refusal("challenge_namesakes")
    rulebook = rulebook or _common_rulebook(context, hero, rival)
    # Only what this chat already knows of the rival is shown.
    own, theirs = await roster.sheet_of(context, hero.name, rulebook), rival.accepted.get(rulebook)
    made = Challenge(
        id=secrets.randbits(32),
        by=context.user,
        hero=hero.id,
        rival=rival.id,
        rulebook=rulebook,
        until=context.world.now + _STANDS_FOR,
        shown=(_checksum(own), _checksum(theirs)),
    )
    earlier = await _standing(context, context.user.id)
    _keep(context, context.user.id, [*earlier, made][-_MOST_OPEN:])
    book = library.open_rulebook(rulebook, context.settings.house.get(rulebook))
    sheets = [views.sheet_row(book, hero, own), views.sheet_row(book, rival, theirs)]
    context.reply(views.invitation(made, hero, rival, book.ruleset.title, sheets))


def _checksum(sheet: Sheet | None) -> int:
    figures = {k: v for k, v in (sheet.fields if sheet else {}).items() if k != NICKNAMES.key}
    return crc32(json.dumps(figures, sort_keys=True).encode())


async def _standing(context: UpdateContext, user: int) -> list[Challenge]:
    memo = await memos.recall(context.db, context.place, user, Challenges, since=0)
    return [each for each in (memo.open if memo else ()) if each.until > context.world.now]


def _keep(context: UpdateContext, user: int, challenges: list[Challenge]) -> None:
    memo = Challenges(open=tuple(challenges))
    context.writes.append(memos.keep(context.place, user, memo, context.world.now))


@router.callback_query(AnswerPress.filter())
async def answered(
    query: CallbackQuery, context: UpdateContext, callback_data: AnswerPress
) -> None:
    standing = await _standing(context, callback_data.by)
    found = next((each for each in standing if each.id == callback_data.challenge), None)
    if not found:
        raise say.refusal("challenge_gone")
    hero, rival = await roster.by_id(context, found.hero), await roster.by_id(context, found.rival)
    if callback_data.op == "decline" and context.user.id == found.by.id:
        answer = say("challenge_withdrawn")
    elif context.user.id != rival.owner.id:
        raise say.refusal("challenge_not_yours", rival=rival.name)
    elif callback_data.op == "decline":
        answer = say("challenge_declined")
    else:
        answer = say("challenge_accepted")
        await _duel(context, found, hero, rival)
    _keep(context, found.by.id, [each for each in standing if each != found])
    context.turn_page(views.answered(hero, rival, answer))


async def _duel(context: UpdateContext, accepted: Challenge, hero: Hero, rival: Hero) -> None:
    """What the two would have typed: /fight, each a /join, and /begin."""
    _require_room(context)
    session = open_fight(context, accepted.rulebook, accepted.by)
    challenger = replace(context, user=accepted.by)  # it shares the fight, and all that is written
    first, second = await _sheet(challenger, hero), await _sheet(context, rival)
    if _checksum(first) != accepted.shown[0]:
        raise say.refusal("challenge_sheet_changed", name=hero.name)
    if first.team == second.team:
        first, second = first.but(side=""), second.but(side="")
    for player, sheet in ((challenger, first), (context, second)):
        echo = await entry.join(player, sheet, ())
        if not session.fight.characters(player.user):
            context.reply(echo)  # the request to a master
    if len(session.fight.seats) < 2:
        return context.reply(compose([say("challenge_awaits_master")]))
    if _checksum(second) != accepted.shown[1]:
        return context.tell(say("challenge_other_sheet", name=rival.name, hero=hero.name))
    await context.act(lobby.start)


async def _sheet(context: UpdateContext, hero: Hero) -> Sheet:
    sheet = await roster.sheet_of(context, hero.name, context.fight().fight.rulebook)
    return roster.inflected(sheet or Sheet(name=hero.name))
