"""Opening a fight, the referee's seat and the start."""

from bot.storage import fights
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.routers.membership import is_blind
from bot.views.help import BLIND
from bot.views.layout import clip
from bot.views.rules import rulebook_choice
from models.note import Refusal
from rules import library
from rules.engine import lobby, proposals, rulings
from rules.kit.phrases import fold


def find_rulebook(context: UpdateContext, typed: str) -> str | None:
    """By its name, or by the title that this chat's house rules give it."""
    titled = {fold(house.get("title", "")): name for name, house in context.settings.house.items()}
    return library.find(typed) or (titled.get(fold(typed)) if typed else None)


def offer_rulebooks(context: UpdateContext, typed: str, name: str) -> None:
    unknown = f"Не знаю правил «{clip(typed, 40)}». " if typed else ""
    prompt = f"{unknown}По каким правилам?"
    context.reply(rulebook_choice(prompt, name, context.settings.house, context.settings.rulebook))


@command("fight", "бой", "поединок", menu="открыть бой")
async def fight(context: UpdateContext, typed: str) -> None:
    if context.live:
        raise Refusal("Здесь уже открыт бой: /status. Закончить его: /end")
    name = find_rulebook(context, typed)
    if not name:
        return offer_rulebooks(context, typed, "fight")
    house = context.settings.house.get(name, {})
    context.writes.append(fights.set_alarm(context.place, None))
    number = next(context.services.fight_ids)
    context.session = lobby.open_fight(context.world, number, name, house, context.user)
    if context.private:  # alone in the chat, one can only referee one's own characters
        context.session.fight.referee = context.user
    context.change_settings(rulebook=name)
    if await is_blind(context):
        context.tell(*BLIND)


@command("referee", "судья", "судить")
async def referee(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    if fold(typed) in ("-", "off", "нет", "снять"):
        return await context.act(rulings.unseat_referee)
    if session.fight.referee or session.fight.opener.id != context.user.id or session.board.serial:
        await context.look_up_admin()
    await context.act(proposals.ask_seat)


@command("begin", "начать")
async def begin(context: UpdateContext, typed: str) -> None:
    await context.act(lobby.begin)
