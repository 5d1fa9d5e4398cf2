"""Pricing a post that is not going to be recorded."""

from collections.abc import Sequence

from pydantic import BaseModel

from models.flow import Cause
from models.scene import Person
from rules import library
from rules.engine import lobby
from rules.engine.card import Card
from rules.engine.post import Post
from rules.engine.recall import REMEMBERED
from rules.engine.session import Session, World
from rules.engine.state import Draft, User
from rules.kit.phrases import fold
from rules.kit.sheets import Sheet

AUTHOR = Person(name="Автор")
_STAND_INS = (Person(name="Противник"), Person(name="Соперник"))


class Previous(BaseModel):
    """The post that this one answers."""

    text: str
    actor: Person | None = None


def sparring(
    world: World,
    rulebook: str,
    house: library.Settings,
    actor: Person = AUTHOR,
    others: Sequence[Person] = (),
    previous: Previous | None = None,
) -> Session:
    """A fight of blank sheets, on the actor's first turn."""

    def rivals(people: Sequence[Person]) -> list[Person]:
        return list({fold(p.name): p for p in people if fold(p.name) != fold(actor.name)}.values())

    if previous and previous.actor:  # the later of two namesakes stays, and this one has a gender
        others = (*others, previous.actor)
    people = (actor, *(rivals(others) or rivals(_STAND_INS)[:1]))
    session = lobby.open_fight(world, 0, rulebook, house, User(id=0, name=""))
    book, board = session.book, session.board.but(sheetless=True)
    for place, person in enumerate(people):
        board = lobby.seated(book, board, Sheet(name=person.name, gender=person.gender), -place)
    board = book.advance(board, Cause(kind="begin")).board
    for person in people:
        if board.phase == "intro":
            board = book.advance(board, Cause(kind="told", who=person.name)).board
    session.board = board.but(
        turn=actor.name, previous=previous.text[-REMEMBERED:] if previous else ""
    )
    session.people = people
    return session


def preview(session: Session, actor: str, post: Post) -> Card:
    """The card that this post would get on the actor's turn, as the fight stands."""
    draft = Draft(id=0, actor=actor, serial=-1)
    return session.card(session.drafted(draft, post, session.read(post, actor)))
