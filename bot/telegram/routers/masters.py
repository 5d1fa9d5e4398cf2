"""/master: an admin names those who may change the chat's lasting rules and words."""

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.storage import participants
from bot.telegram import incoming
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.views.layout import clip
from bot.views.masters import MasterPress, masters_message
from bot.words import say
from rules.engine.roles import Right
from rules.engine.state import User
from rules.kit.phrases import fold

router = Router()

_MOST_MASTERS = 20
_MOST_OFFERED = 12
_DISMISSING = ("-", "снять", "убрать", "off")


@command("master")
async def master(context: UpdateContext, typed: str) -> None:
    dismissing = next((word for word in _DISMISSING if fold(typed).startswith(word)), "")
    name = typed[len(dismissing) :].strip()
    user = _pointed_at(context)
    if not (user or typed):
        return await _show(context)
    await context.require(Right.ADMINISTER)
    user = user or await _named(context, name)
    if not user:
        return await _show(context, say("master_unknown", name=clip(name, 32)) if name else "")
    await _change(context, user, appoint=not dismissing)


@router.callback_query(MasterPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: MasterPress) -> None:
    await context.require(Right.ADMINISTER)
    name = (await _known(context)).get(callback_data.user)
    if not name:
        return await _show(context)
    await _change(context, User(id=callback_data.user, name=name), appoint=callback_data.appoint)


def _pointed_at(context: UpdateContext) -> User | None:
    """By a mention that carries the user, or by a reply to their message."""
    message = context.message
    if not message:
        return None
    target = incoming.replied_to(message)
    mentioned = [entity.user for entity in message.entities or ()]
    author = target.from_user if target and not target.sender_chat else None
    user = next((each for each in (*mentioned, author) if each and not each.is_bot), None)
    return incoming.user_of(user) if user else None


async def _known(context: UpdateContext) -> dict[int, str]:
    return await participants.of_chat(context.db, context.place.chat) | context.settings.masters


async def _named(context: UpdateContext, name: str) -> User | None:
    """Anyone can take another's name, so one that fits two people picks neither."""
    known = await _known(context)
    fitting = [User(id=user, name=each) for user, each in known.items() if fold(each) == fold(name)]
    return fitting[0] if len(fitting) == 1 else None


async def _change(context: UpdateContext, user: User, *, appoint: bool) -> None:
    others = {each: name for each, name in context.settings.masters.items() if each != user.id}
    if appoint and len(others) >= _MOST_MASTERS:
        raise say.refusal("masters_too_many", n=_MOST_MASTERS)
    context.change_settings(masters=others | {user.id: user.name} if appoint else others)
    await _show(context, say("master_named" if appoint else "master_dismissed", name=user.name))


async def _show(context: UpdateContext, news: str = "") -> None:
    masters, known = context.settings.masters, await _known(context)
    offered = [(user, name) for user, name in known.items() if user not in masters]
    context.turn_page(masters_message(masters, dict(offered[:_MOST_OFFERED]), news))
