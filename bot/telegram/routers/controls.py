"""Passing, pausing, surrendering, disputing, undoing and ending."""

from collections.abc import Sequence

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.storage import fights
from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.numbers import parse_count
from bot.telegram.parsing.terms import parse_term
from bot.views.layout import button, clip, compose, fitted
from bot.views.presses import CommandPress, FightPress
from bot.views.results import move_mark
from bot.views.status import command_button
from bot.words import say
from rules.engine import choices, lobby, messages, proposals, rulings, skipping
from rules.engine.journal import Rewind
from rules.engine.roles import Right, may, require
from rules.engine.undoing import MOST_STEPS
from rules.engine.words import say as engine_say
from rules.kit.typed import closest

router = Router()

_USUAL_TERMS: list[str] = say.tables["choices"]["terms"]
_LONGEST_TERM = 365 * 86400


def _character(context: UpdateContext, name: str, typed: str, among: Sequence[str]) -> str | None:
    """The one that is named, or the only one; otherwise the user is asked, by buttons."""
    everyone = list(context.fight().fight.seats)
    if numbered := {f"#{n}": who for n, who in enumerate(everyone)}.get(typed):
        return numbered
    if found := closest(typed, everyone) if typed else among[0] if len(among) == 1 else None:
        return found
    if not among:
        raise engine_say.refusal("too_few")
    fight = context.fight().fight
    presses = {
        who: CommandPress(name=name, arguments=f"#{n}", fight=fight.id, head=fight.head)
        for n, who in enumerate(everyone)
    }
    unknown = say("unknown_fighter", name=clip(typed, 40)) + " " if typed else ""
    context.reply(
        compose(
            [say("which_fighter", unknown=unknown)], fitted(button(w, presses[w]) for w in among)
        )
    )
    return None


@command("pass")
async def pass_turn(context: UpdateContext, typed: str) -> None:
    fight = context.fight().fight
    if may(fight, context.user, Right.ORDER) and not fight.characters(context.user):
        raise engine_say.refusal("pass_by_referee")
    await context.act(messages.pass_turn, card_seen=await context.card_seen())


@command("skip")
async def skip_turn(context: UpdateContext, typed: str) -> None:
    await context.act(skipping.skip)


@command("claim")
async def claim(context: UpdateContext, typed: str) -> None:
    await context.act(skipping.claim)


@command("pause")
async def pause(context: UpdateContext, typed: str) -> None:
    await (postpone(context, typed) if parse_term(typed) else context.act(choices.pause))


@command("postpone")
async def postpone(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PAUSE)
    if not typed:
        return ask(context, "postpone", say("ask_term"))
    term = parse_term(typed)
    if not term:  # asking again would take each line of their chatter for an answer
        usual = (command_button(session, each, "postpone", each) for each in _USUAL_TERMS)
        unclear = say("unclear_term", typed=clip(typed, 20))
        return context.reply(compose([unclear], fitted(usual)))
    if not 0 < term.seconds <= _LONGEST_TERM:
        raise say.refusal("term_out_of_range")
    await context.act(choices.pause, term.seconds, term.words)


@command("resume")
async def resume(context: UpdateContext, typed: str) -> None:
    await context.act(choices.resume)


@command("away")
async def away(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PLAY)
    own = session.fight.characters(context.user)
    moves = [m for m in session.book.moves(session.board) if m.command == "away" and m.who in own]
    if not moves:
        raise say.refusal("nothing_to_warn_of")
    for move in moves:
        await context.act(choices.make_move, move)


@command("surrender")
async def surrender(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PROPOSE)
    own = session.fight.characters(context.user) or list(session.fight.seats)
    standing = [name for name in own if session.board.fighter(name).standing]
    if who := _character(context, "surrender", typed, standing or own):
        await context.act(choices.surrender, who)


@command("substitute")
async def substitute(context: UpdateContext, typed: str) -> None:
    fight = context.fight().fight
    if who := _character(
        context, "substitute", typed, fight.characters(context.user) or [*fight.seats]
    ):
        await context.act(proposals.ask_substitute, who)


@command("dispute")
async def dispute(context: UpdateContext, typed: str) -> None:
    await context.act(choices.dispute, clip(typed, 200).rstrip("."))


@command("undo")
async def undo(context: UpdateContext, typed: str) -> None:
    steps = parse_count(typed)
    if not 0 < steps <= MOST_STEPS:
        raise engine_say.refusal("undo_how_many", n=MOST_STEPS)
    rewind = await fights.for_undo(context.db, context.fight().fight, steps)
    await context.act(proposals.ask_undo, steps, rewind)


@command("redo")
async def redo(context: UpdateContext, typed: str) -> None:
    await context.act(proposals.ask_redo, await fights.for_redo(context.db, context.fight().fight))


@command("end")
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
            raise engine_say.refusal("move_gone")
