from typing import Literal

from models.base import Frozen

Gender = Literal["m", "f"]
Use = Literal["blade", "blunt", "ranged", "thrown", "consumable", "amulet", "shield", "other"]


class Person(Frozen):
    name: str
    gender: Gender | None = None
    epithets: tuple[str, ...] = ()  # nominative: «маг», «оборотень»
    nicknames: tuple[str, ...] = ()  # they work as the name does
    arms: tuple[str, ...] = ()  # the names of their gear and spells


class PastAction(Frozen):
    """A confirmed action of a fighter's last turn. One aimed at the author is still open."""

    by: str
    kind: str
    target: str | None = None
    tool: str | None = None  # the weapon or the spell


class Term(Frozen):
    """A name and its other spellings, all in dictionary form. Every inflection matches."""

    name: str
    spellings: tuple[str, ...] = ()


class Thing(Term):
    use: Use | None = None  # None leaves it to the reader's own knowledge of the word
    in_hand: bool = False


class Taught(Frozen):
    """A chat's own word or phrase. It outranks the lexicon."""

    phrase: str
    kind: str | None  # None means "not an action"; `cast` makes the phrase a spell's name


class Markup(Frozen):
    """What a community's punctuation means."""

    plain: Literal["action", "speech", "ignored"] = "action"
    asterisks: Literal["action", "thought", "ignored"] = "action"
    quotes: Literal["thought", "speech", "action"] = "thought"
    dash: Literal["speech", "action"] = "speech"
    struck: Literal["ignored", "action"] = "ignored"  # Telegram's strikethrough and block quotes


class Scene(Frozen):
    """What a reader who has followed the fight would know."""

    actor: Person
    others: tuple[Person, ...] = ()
    gear: tuple[Thing, ...] = ()  # the actor's
    spells: tuple[Term, ...] = ()
    own_spells: bool = False  # the chat has made them up, and each is a technique of its rules
    cues: tuple[Term, ...] = ()  # phrases that the rulebook listens for, such as «со спины»
    announcements: tuple[str, ...] = ()  # the cues that are said to the referee, not in character
    watched: tuple[Term, ...] = ()  # unlike cues, these are only reported, and sway no decision
    taught: tuple[Taught, ...] = ()
    markup: Markup = Markup()
    previous: str = ""  # the last recorded post
    past: tuple[PastAction, ...] = ()
    # Where the author is one of a master's creatures that move together: the scene of each.
    pack: tuple["Scene", ...] = ()
    fallen: tuple[str, ...] = ()  # those of them who no longer fight
