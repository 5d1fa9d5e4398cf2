"""Opening a fight, the referee's seat and the start."""

from bot.storage import fights
from bot.telegram.commands import command
from bot.telegram.routers.membership import is_blind
from bot.telegram.visit import Visit
from bot.views.help import BLIND
from bot.views.outgoing import clip
from bot.views.rules import rulebook_choice
from models.note import Refusal
from rules import library
from rules.engine import lobby, proposals, rulings
from rules.kit.phrases import fold


def find_rulebook(visit: Visit, typed: str) -> str | None:
    """By its name, or by the title that this chat's house rules give it."""
    titled = {fold(house.get("title", "")): name for name, house in visit.settings.house.items()}
    return library.find(typed) or (titled.get(fold(typed)) if typed else None)


def offer_rulebooks(visit: Visit, typed: str, name: str) -> None:
    unknown = f"Не знаю правил «{clip(typed, 40)}». " if typed else ""
    prompt = f"{unknown}По каким правилам?"
    visit.reply(rulebook_choice(prompt, name, visit.settings.house, visit.settings.rulebook))


@command("fight", "бой", "поединок", menu="открыть бой")
async def fight(visit: Visit, typed: str) -> None:
    if visit.live:
        raise Refusal("Здесь уже открыт бой: /status. Закончить его: /end")
    name = find_rulebook(visit, typed)
    if not name:
        return offer_rulebooks(visit, typed, "fight")
    house = visit.settings.house.get(name, {})
    visit.writes.append(fights.set_alarm(visit.place, None))
    number = next(visit.services.fight_ids)
    visit.session = lobby.open_fight(visit.world, number, name, house, visit.user)
    if visit.private:  # alone in the chat, one can only referee one's own characters
        visit.session.fight.referee = visit.user
    visit.change_settings(rulebook=name)
    if await is_blind(visit):
        visit.say(*BLIND)


@command("referee", "судья", "судить")
async def referee(visit: Visit, typed: str) -> None:
    session = visit.fight()
    if fold(typed) in ("-", "off", "нет", "снять"):
        return await visit.act(rulings.unseat_referee)
    if session.fight.referee or session.fight.opener.id != visit.user.id or session.board.serial:
        await visit.look_up_admin()
    await visit.act(proposals.ask_seat)


@command("begin", "начать")
async def begin(visit: Visit, typed: str) -> None:
    await visit.act(lobby.begin)
