"""A master's creatures write no reply, so a hit on one is settled on the attacker's card."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from models.note import Note
from models.reading import Reading
from rules.kit.turn import Turn

V = TypeVar("V")
AnyTurn = TypeVar("AnyTurn", bound=Turn[Any, Any, Any])


def signed(name: str, key: str) -> str:
    """The key of a question or a throw that is one fighter's, on a card that has several."""
    return f"{name}/{key}"


def unsigned(key: str) -> tuple[str, str]:
    """The name, if the key has one, and the key without it."""
    name, _, own = key.rpartition("/")
    return name, own


def headed(name: str, note: Note) -> Note:
    return note if note.text.startswith(name) else note.but(text=f"{name}. {note.text}")


def theirs(name: str, values: Mapping[str, V]) -> dict[str, V]:
    prefix = signed(name, "")
    return {key.removeprefix(prefix): v for key, v in values.items() if key.startswith(prefix)}


def settle_hits(turn: AnyTurn, answer: Callable[[AnyTurn], None]) -> None:
    """`answer` meets the attacks that are open against the author of the turn that it is given."""
    for name in (f.name for f in turn.board.enemies(turn.actor) if f.npc and f.standing):
        given = theirs(name, turn.answers), theirs(name, turn.dice)
        reply = type(turn)(turn.rules, turn.say, turn.board, name, Reading(), *given)
        answer(reply)
        turn.board = reply.board
        turn.outcomes += (headed(name, note) for note in reply.outcomes)
        turn.throws += (throw.but(key=signed(name, throw.key)) for throw in reply.throws)
        turn.questions += (
            q.but(key=signed(name, q.key), prompt=f"{name}. {q.prompt}", judge_only=True)
            for q in reply.questions
        )
