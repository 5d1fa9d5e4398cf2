"""The handling of one update. Handlers neither send nor write: they leave both here."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

from aiogram.types import Message
from pydantic import BaseModel

from bot.models.chat import ChatSettings
from bot.models.outgoing import Outgoing
from bot.storage import chats, fights, memos, outbox
from bot.storage.database import Database, Place, Statement
from bot.storage.inbox import InboxItem
from bot.storage.outbox import SlotContent
from bot.telegram import admins
from bot.telegram.lookups import Lookups
from bot.telegram.services import Services
from bot.telegram.slots import card_slot
from bot.views.layout import Row, compose
from bot.words import say
from models.base import FieldOf
from rules.engine.roles import Caller, Right, may, require
from rules.engine.second_reading import ReadAgain
from rules.engine.session import Session, World
from rules.engine.state import User

P = ParamSpec("P")
R = TypeVar("R")
M = TypeVar("M", bound=BaseModel)

_NOBODY = User(id=0, name="")
_CLOCK_SKEW = 1  # seconds between our clock and Telegram's


class SentAsChannel(Exception):
    """An admin's right is wanted, and a channel does not carry its owner's."""


@dataclass
class UpdateContext:
    services: Services
    place: Place
    settings: ChatSettings
    world: World
    session: Session | None  # the current fight here, or else the last
    key: str  # names this update's one-off messages
    user: User = _NOBODY
    item: InboxItem | None = None
    lookups: Lookups = field(default_factory=Lookups)
    message: Message | None = None  # the one that the user wrote
    pressed: int | None = None  # the id of the message whose button they pressed
    acted: bool = False  # an engine command has run, so the fight is to be stored
    toast: str = ""
    slots: list[SlotContent] = field(default_factory=list)
    writes: list[Statement] = field(default_factory=list)
    unconditional_writes: list[Statement] = field(default_factory=list)  # survive a refusal
    chats_to_wake: set[int] = field(default_factory=set)  # `writes` adds to their inboxes

    @classmethod
    async def open(
        cls,
        services: Services,
        place: Place,
        key: str,
        source: str = "",
        read_again: ReadAgain | None = None,
    ) -> "UpdateContext":
        settings = await chats.settings(services.db, place.chat)
        world = World(
            read=services.read,
            now=services.clock.now(),
            uptime=services.clock.uptime(),
            source=source,
            fresh_seed=secrets.token_hex(16),
            taught=settings.taught,
            rig=services.rig,
            read_again=read_again if services.second and settings.uses_reader else None,
        )
        session = await fights.latest(services.db, place, world)
        return cls(services, place, settings, world, session, key)

    @property
    def db(self) -> Database:
        return self.services.db

    @property
    def update(self) -> dict[str, Any]:
        """As Telegram sent it."""
        return self.item.payload if self.item else {}

    @property
    def private(self) -> bool:
        return self.place.chat > 0

    @property
    def live(self) -> Session | None:
        return self.session if self.session and self.session.live else None

    def fight(self, number: int = 0) -> Session:
        """The fight here. A button gives the `number` of the fight that it was made for."""
        if number and (not self.session or self.session.fight.id != number):
            raise say.refusal("button_of_past_fight")
        if not self.session:
            raise say.refusal("no_fight")
        return self.session

    def is_admin(self) -> bool:
        """Everyone is an admin of their private chat."""
        about = self.services, self.place.chat, self.user.id
        answer = self.private or self.lookups.get("admin", lambda: admins.is_admin(*about))
        if answer is None:
            raise say.refusal("admin_unknown")
        if answer and self.message and self.message.sender_chat:
            raise SentAsChannel
        return answer

    def is_blind(self) -> bool:
        return self.lookups.get("blind", lambda: admins.is_blind(self.services, self.place.chat))

    @cached_property
    def _caller(self) -> Caller:
        is_master = self.user.id in self.settings.masters
        return Caller(
            id=self.user.id, name=self.user.name, ask_if_admin=self.is_admin, is_master=is_master
        )

    async def act(
        self, command: Callable[Concatenate[Session, User, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Run an engine command as this user, off the event loop, since it may read a post."""
        self.acted, session = True, self.fight()
        session.fight.drop_unasked(self.user.id)
        return await asyncio.to_thread(command, session, self._caller, *args, **kwargs)

    async def require(self, right: Right) -> None:
        """For what is done to the chat, where only the referee of a live fight counts as one."""
        fight = self.live.fight if self.live else None
        await asyncio.to_thread(require, fight, self._caller, right)

    async def may(self, right: Right) -> bool:
        fight = self.live.fight if self.live else None
        return await asyncio.to_thread(may, fight, self._caller, right)

    async def card_seen(self) -> bool:
        """The open card was in the chat before the user wrote."""
        session, draft = self.session, self.session and self.session.fight.draft
        if not session or not draft or session.fight.referee:
            return False
        slot = card_slot(session.fight.id, draft.id)
        since = await outbox.shown_since(self.db, self.place.chat, slot, draft.revision)
        written = self.message.date.timestamp() if self.message else self.world.now
        return since is not None and int(since) <= written + _CLOCK_SKEW

    def discard(self) -> None:
        """Nothing that the handler had begun is kept, except the unconditional writes."""
        self.session = None
        self.slots.clear()
        self.writes.clear()

    def show(self, content: SlotContent) -> None:
        self.slots.append(content)

    def reply(self, message: Outgoing) -> None:
        reply_to = self.message.message_id if self.message else None
        slot = f"reply:{self.key}:{len(self.slots)}"
        self.show(SlotContent(slot, message.but(reply_to=reply_to), last=True))

    def tell(self, *rows: Row) -> None:
        self.reply(compose(rows))

    def turn_page(self, message: Outgoing) -> None:
        """Put this in place of the menu that was pressed; after a typed command, reply."""
        if self.pressed is None:
            return self.reply(message)
        self.show(SlotContent(f"menu:{self.pressed}", message, last=True, message_id=self.pressed))

    def change_settings(self, **changes: FieldOf[ChatSettings]) -> None:
        self.settings = self.settings.but(**changes)
        self.writes.append(chats.save(self.place.chat, self.settings))
        self.world = replace(self.world, taught=self.settings.taught)
        if self.session:
            self.session.world = self.world

    async def recall(self, kind: type[M], within: float) -> M | None:
        """This user's memo here, unless it is older than so many seconds."""
        return await memos.recall(self.db, self.place, self.user.id, kind, self.world.now - within)

    def keep(self, memo: BaseModel) -> None:
        self.writes.append(memos.keep(self.place, self.user.id, memo, self.world.now))

    def drop(self, kind: type[BaseModel]) -> None:
        self.writes.append(memos.drop(self.place, self.user.id, kind))
