"""Opening a fight, the referee's seat and the start."""

from bot.storage import fights
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.views.layout import clip
from bot.views.rules import rulebook_choice
from bot.words import say
from rules import library
from rules.engine import choices, lobby, proposals
from rules.engine.session import Session
from rules.engine.state import User
from rules.kit.phrases import fold


def find_rulebook(context: UpdateContext, typed: str) -> str | None:
    """By its name, or by the title that this chat's house rules give it."""
    titled = {fold(house.get("title", "")): name for name, house in context.settings.house.items()}
    return library.find(typed) or (titled.get(fold(typed)) if typed else None)


def offer_rulebooks(context: UpdateContext, typed: str, name: str) -> None:
    unknown = say("unknown_rulebook", typed=clip(typed, 40)) if typed else ""
    prompt = say("which_rulebook", unknown=unknown)
    context.reply(rulebook_choice(prompt, name, context.settings.house, context.settings.rulebook))


@command("fight")
async def fight(context: UpdateContext, typed: str) -> None:
    if context.live:
        raise say.refusal("fight_already_open")
    name = find_rulebook(context, typed)
    if not name:
        return offer_rulebooks(context, typed, "fight")
    open_fight(context, name, context.user)


def open_fight(context: UpdateContext, rulebook: str, opener: User) -> Session:
    house, is_blind = context.settings.house.get(rulebook, {}), context.is_blind()
    context.writes.append(fights.set_alarm(context.place, None))
    number = next(context.services.fight_ids)
    context.session = lobby.open_fight(context.world, number, rulebook, house, opener)
    if context.private:  # alone in the chat, one can only referee one's own characters
        context.session.fight.referee = opener
    context.change_settings(rulebook=rulebook)
    if is_blind:
        choices.set_outages(context.session, ["blind"])
        context.tell(say("blind"))
    return context.session


@command("referee")
async def referee(context: UpdateContext, typed: str) -> None:
    if fold(typed) in ("-", "off", "нет", "снять"):
        return await context.act(proposals.ask_unseat)
    await context.act(proposals.ask_seat)


@command("begin")
async def begin(context: UpdateContext, typed: str) -> None:
    await context.act(lobby.begin)
