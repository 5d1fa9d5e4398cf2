"""Who may do what. Commands and buttons alike ask here, and what is not listed is denied."""

from collections.abc import Callable
from enum import Enum, Flag, auto

from pydantic import Field

from models.note import Refusal
from rules.engine.state import Fight, User
from rules.engine.words import say


class Role(Flag):
    ANYONE = auto()
    ADMIN = auto()
    MASTER = auto()  # named by an admin, to keep the chat's rules
    OUTSIDE_ADMIN = auto()  # an admin who has had no character in the fight
    OPENER = auto()
    REFEREE = auto()
    FIGHTER = auto()
    OWNER = auto()  # plays the character in question
    PEER = auto()  # plays its enemy, in a fight with no referee
    ASSENTER = auto()  # a peer; or its player, once a peer has changed the post and accepted it
    ARBITER = auto()  # the referee, or without one an admin outside the fight


class Right(Enum):
    OPEN = auto()
    JOIN = auto()
    SWITCH = auto()
    BEGIN = auto()
    CANCEL = auto()
    TAKE_SEAT = auto()
    UNSEAT = auto()
    CONFIRM = auto()
    JUDGE = auto()
    CORRECT = auto()
    ALLOW = auto()
    THROW = auto()
    PLAY = auto()
    ACT = auto()
    SPEAK_FOR = auto()
    PAUSE = auto()
    DISPUTE = auto()
    RULE = auto()
    ORDER = auto()
    PROPOSE = auto()
    AMEND = auto()  # rules and words, at least those of the fight
    CONFIGURE = auto()  # the chat's lasting rules and words
    ADMINISTER = auto()


MAY = {
    Right.OPEN: Role.ANYONE,
    Right.JOIN: Role.ANYONE,
    Right.SWITCH: Role.OPENER | Role.REFEREE,
    Right.BEGIN: Role.OPENER | Role.REFEREE,
    Right.CANCEL: Role.OPENER | Role.REFEREE | Role.ADMIN,
    Right.TAKE_SEAT: Role.OUTSIDE_ADMIN,
    Right.UNSEAT: Role.REFEREE | Role.OUTSIDE_ADMIN,
    Right.CONFIRM: Role.ARBITER | Role.ASSENTER,
    Right.JUDGE: Role.ARBITER | Role.PEER,
    Right.CORRECT: Role.ARBITER | Role.PEER | Role.OWNER,
    Right.ALLOW: Role.ARBITER,
    Right.THROW: Role.OWNER | Role.REFEREE,
    Right.PLAY: Role.FIGHTER,
    Right.ACT: Role.OWNER,
    Right.SPEAK_FOR: Role.OWNER | Role.REFEREE,
    Right.PAUSE: Role.FIGHTER | Role.REFEREE,
    Right.DISPUTE: Role.FIGHTER,
    Right.RULE: Role.ARBITER,
    Right.ORDER: Role.REFEREE,
    Right.PROPOSE: Role.FIGHTER | Role.REFEREE,
    Right.AMEND: Role.REFEREE | Role.MASTER | Role.ADMIN,
    Right.CONFIGURE: Role.MASTER | Role.ADMIN,
    Right.ADMINISTER: Role.ADMIN,
}


class Denied(Refusal):
    def __init__(self, right: Right) -> None:
        super().__init__(say.tables["denied"][right.name.lower()])


class Caller(User):
    """The user who gives a command. Asking whether they are an admin is slow."""

    ask_if_admin: Callable[[], bool] = Field(exclude=True, repr=False)
    is_master: bool = Field(default=False, exclude=True)


def is_admin(user: User) -> bool:
    return isinstance(user, Caller) and user.ask_if_admin()


def roles(fight: Fight | None, user: User, about: str = "", *, admin: bool = False) -> Role:
    held = Role.ANYONE | (Role.ADMIN if admin else Role(0))
    if isinstance(user, Caller) and user.is_master:
        held |= Role.MASTER
    if fight is None:
        return held
    own = fight.characters(user)
    is_referee = fight.referee is not None and fight.referee.id == user.id
    is_outside_admin = admin and not fight.has_played(user)
    facts = {
        Role.OUTSIDE_ADMIN: is_outside_admin,
        Role.OPENER: fight.opener.id == user.id,
        Role.REFEREE: is_referee,
        Role.FIGHTER: bool(own),
        Role.OWNER: about in own,
        Role.PEER: not fight.referee and any(p.id == user.id for p in peers(fight, about)),
        Role.ASSENTER: any(each.id == user.id for each in confirmers(fight, about)),
        Role.ARBITER: is_referee or (not fight.referee and is_outside_admin),
    }
    for role, true in facts.items():
        held |= role if true else Role(0)
    return held


def peers(fight: Fight, about: str) -> list[User]:
    """The players least likely to favour this fighter.

    One with a character on each side counts only if there is no plain enemy.
    """
    if not (seat := fight.seats.get(about)):
        return []
    others = [s for s in fight.seats.values() if not s.gone and s.player.id != seat.player.id]
    allies = {s.player.id for s in others if s.sheet.team == seat.sheet.team}
    enemies = [s for s in others if s.sheet.team != seat.sheet.team]
    fittest = [s for s in enemies if s.player.id not in allies] or enemies or others
    return list({s.player.id: s.player for s in fittest}.values())


def confirmers(fight: Fight, about: str) -> list[User]:
    """Whom this fighter's post waits for."""
    if fight.referee:
        return [fight.referee]
    if fight.draft and fight.draft.actor == about and fight.draft.approved:
        return [fight.seats[about].player]
    return peers(fight, about)


def may(fight: Fight | None, user: User, right: Right, about: str = "") -> bool:
    """Asks whether the user is an admin only when nothing else gives the right and that would."""
    wanted = MAY.get(right, Role(0))
    if wanted & roles(fight, user, about):
        return True
    return bool(wanted & roles(fight, user, about, admin=True)) and is_admin(user)


def require(fight: Fight | None, user: User, right: Right, about: str = "") -> None:
    if not may(fight, user, right, about):
        raise Denied(right)
