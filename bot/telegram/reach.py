"""How far a user's changes to rules and words reach.

Those of an admin or a master last in the chat. Any other referee's last for their own fight.
"""

import asyncio
from dataclasses import dataclass

from bot.telegram import rule_history
from bot.telegram.context import UpdateContext
from bot.telegram.rule_history import RuleChange
from bot.words import say
from models.scene import Taught
from rules import house, library
from rules.engine import amending
from rules.engine.roles import Right, may
from rules.engine.session import Session
from rules.engine.state import User


@dataclass(frozen=True)
class Reach:
    context: UpdateContext
    lasts: bool

    @classmethod
    async def of(cls, context: UpdateContext) -> "Reach":
        """Refuses whoever may change nothing."""
        await context.require(Right.AMEND)
        return cls(context, lasts=await context.may(Right.CONFIGURE))

    @classmethod
    async def to_view(cls, context: UpdateContext, name: str = "") -> "Reach":
        """Anyone may look. A referee whose changes last for one fight sees that fight's rules."""
        live = context.live
        referees = live and name in ("", live.fight.rulebook) and await context.may(Right.ORDER)
        return await cls.of(context) if referees else cls(context, lasts=True)

    def house(self, name: str) -> library.Settings:
        """What differs from this rulebook's defaults."""
        if self.lasts:
            return self.context.settings.house.get(name, {})
        return house.in_force(name, self._fight_of(name).fight.settings)

    @property
    def rulebook(self) -> str:
        """The one that a change is for, unless it names another."""
        if self.lasts:
            return self.context.settings.rulebook or library.DEFAULT
        return self.context.fight().fight.rulebook

    @property
    def _fight(self) -> int:
        return 0 if self.lasts else self.context.fight().fight.id

    async def set_house(self, name: str, settings: library.Settings) -> None:
        """It can be taken back."""
        context, before = self.context, dict(self.house(name))
        await self._store(name, settings)
        if (after := dict(self.house(name))) != before:
            mark = rule_history.mark(context)
            change = RuleChange(
                mark=mark, rulebook=name, fight=self._fight, before=before, after=after
            )
            rule_history.keep(context, (*await rule_history.recall(context), change))

    async def last_change(self, name: str) -> RuleChange | None:
        changes = reversed(await rule_history.recall(self.context))
        last = next((c for c in changes if (c.rulebook, c.fight) == (name, self._fight)), None)
        return last if last and last.after == self.house(name) else None

    async def take_back(self, change: RuleChange) -> None:
        await self._store(change.rulebook, change.before)
        changes = await rule_history.recall(self.context)
        rule_history.keep(self.context, tuple(each for each in changes if each != change))

    async def _store(self, name: str, settings: library.Settings) -> None:
        if self.lasts:
            books = {**self.context.settings.house, name: settings}
            self.context.change_settings(house={b: dict(own) for b, own in books.items() if own})
        else:
            self._fight_of(name)
            await self.context.act(amending.set_rules, settings)

    def _fight_of(self, name: str) -> Session:
        if self.context.fight().fight.rulebook != name:
            raise say.refusal("other_rulebook")
        return self.context.fight()

    @property
    def words(self) -> tuple[Taught, ...]:
        context = self.context
        return context.settings.taught if self.lasts else context.fight().book.ruleset.taught

    async def set_words(self, words: tuple[Taught, ...]) -> None:
        """They count at once, in the open draft too."""
        if self.lasts:
            self.context.change_settings(taught=words)
        else:
            await self.context.act(amending.set_words, words)
        if self.context.live:
            await asyncio.to_thread(_reread, self.context.live, self.context.user)


def _reread(session: Session, teacher: User) -> None:
    """A thrown die or a dispute has fixed the reading as well as the text."""
    draft = session.fight.draft
    if not draft or not draft.post.parts or draft.locked or session.fight.dispute:
        return
    own = session.fight.characters(teacher)
    if own and draft.actor not in own and not may(session.fight, teacher, Right.ORDER):
        return  # or an admin who fights could empty an enemy's post, and accept it
    fresh = session.drafted(draft, draft.post, session.read(draft.post, draft.actor))
    if (fresh.reading, fresh.refusal) != (draft.reading, draft.refusal):
        session.show(fresh)
