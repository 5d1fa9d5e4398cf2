"""/npc: the referee's creatures, and the chat's bestiary of their kinds."""

from collections.abc import Sequence

import nlp
from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.creatures import creatures as parse
from bot.telegram.wizard import live_fight
from bot.views import creatures as views
from bot.words import say
from rules.engine import creatures
from rules.engine.lobby import MAX_FIGHTERS
from rules.engine.roles import Right
from rules.kit.fields import SheetRefusal
from rules.kit.phrases import fold
from rules.kit.sheets import Sheet

_MOST_KINDS = 30  # for a rulebook
_FORGET = ("забыть", "удалить", "убрать")


@command("npc")
async def npc(context: UpdateContext, typed: str) -> None:
    session = live_fight(context)
    known = context.settings.bestiary.get(session.fight.rulebook, ())
    word, _, rest = typed.partition(" ")
    if not typed:
        return context.reply(views.bestiary_message(session, known))
    if word == views.NEW:
        await context.require(Right.ORDER)
        return ask(context, "npc", say("creature_question", example=views.example(session)))
    if word in (views.UNITE, views.DIVIDE):
        return await context.act(creatures.set_party, word == views.UNITE)
    if word == views.DROP:
        return await context.act(creatures.take_out, views.of_kind(session, rest))
    if word == views.PICK:
        kind, _, count = rest.partition(" ")
        return await _pick(context, [each for each in known if views.mark(each) == kind], count)
    if fold(word) in _FORGET:
        return await _forget(context, known, rest)
    how_many, parsed = parse(typed, views.form(session))
    kept = next((each for each in known if fold(each.name) == fold(parsed.sheet.name)), Sheet())
    kind_sheet = parsed.sheet if parsed.sheet.fields else kept.updated(parsed.sheet)
    await _bring(context, kind_sheet, how_many, parsed.unknown)


async def _pick(context: UpdateContext, kinds: Sequence[Sheet], count: str) -> None:
    if not kinds:
        raise say.refusal("creature_unknown")
    if count.isdecimal():
        return await _bring(context, kinds[0], int(count[:3]))
    context.reply(views.count_message(context.fight(), kinds[0]))


async def _bring(
    context: UpdateContext, kind: Sheet, count: int, unknown: Sequence[str] = ()
) -> None:
    session = context.fight()
    room = MAX_FIGHTERS - len(session.fight.seats)
    if not kind.name:
        raise say.refusal("creature_nameless")
    if not 0 < count <= room:
        raise say.refusal("creatures_crowded", most=MAX_FIGHTERS, n=room)
    gender, names = (
        kind.gender or nlp.guess_gender(kind.name),
        creatures.names_for(session, kind.name, count),
    )
    sheets = [kind.but(name=name, gender=gender, cases=nlp.decline(name, gender)) for name in names]
    try:
        await context.act(creatures.bring, sheets)
    except SheetRefusal as refusal:
        raise views.field_refusal(session, refusal) from refusal
    known = context.settings.bestiary.get(session.fight.rulebook, ())
    others = [each for each in known if fold(each.name) != fold(kind.name)]
    loses_a_kind = kind not in known and (len(others) < len(known) or len(known) == _MOST_KINDS)
    rows = views.unknown_rows(session, unknown)
    if loses_a_kind and not await context.may(Right.CONFIGURE):
        rows.append(say("bestiary_unchanged"))
    else:
        _keep(context, [*others, kind])
    context.reply(views.brought_message(session, kind, names, rows))


async def _forget(context: UpdateContext, known: Sequence[Sheet], name: str) -> None:
    await context.require(Right.CONFIGURE)
    left = [each for each in known if fold(each.name) != fold(name)]
    if len(left) == len(known):
        raise say.refusal("creature_unknown")
    _keep(context, left)
    context.tell(say("creature_forgotten"))


def _keep(context: UpdateContext, kinds: Sequence[Sheet]) -> None:
    rulebook = context.fight().fight.rulebook
    bestiary = context.settings.bestiary | {rulebook: tuple(kinds[-_MOST_KINDS:])}
    context.change_settings(bestiary=bestiary)
