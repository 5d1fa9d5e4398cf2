"""How a stored fight ended, read from its journal."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.models.history import Outcome, Side, Summary
from bot.models.skill import Entrant, Result
from models.board import AnyBoard
from rules.engine.journal import Entry
from rules.engine.state import Fight, User


class Character(NamedTuple):
    name: str
    player: User
    entrant: Entrant
    npc: bool  # or a referee's, who could award it the win; or one who never accepted the referee


@dataclass(frozen=True)
class Ending:
    fight: int
    chat: int
    seq: int
    begun: bool  # or else it is a lobby that was closed
    outcome: Outcome
    summary: Summary
    characters: list[Character]


def read(connection: Connection, fight_id: int) -> Ending | None:
    """None while the fight goes on."""
    found = connection.execute(
        "SELECT chat, state FROM fights WHERE id = ? AND NOT live", (fight_id,)
    )
    if not (row := found.fetchone()):
        return None
    chat, fight = row[0], Fight.model_validate_json(row[1])
    phase_before, entry, board = _last_step(connection, fight_id)
    outcome: Outcome = "won" if board.winners else "cancelled" if entry.kind == "end" else "drawn"
    summary = Summary(
        title=fight.settings["title"], ended_at=entry.at, rounds=board.round, sides=_sides(board)
    )
    begun = phase_before != "lobby"
    return Ending(fight_id, chat, entry.seq, begun, outcome, summary, _characters(fight, board))


def _last_step(connection: Connection, fight_id: int) -> tuple[str, Entry, AnyBoard]:
    """The entry that ended the fight, with the phase before it. Remarks may follow it."""
    seq, phase = connection.execute(
        "SELECT seq, json_extract(board, '$.phase') phase FROM journal"
        " WHERE fight = ? AND phase != 'over' ORDER BY seq DESC LIMIT 1",
        (fight_id,),
    ).fetchone()
    entry, board = connection.execute(
        "SELECT entry, board FROM journal WHERE fight = ? AND seq = ?", (fight_id, seq + 1)
    ).fetchone()
    return phase, Entry.model_validate_json(entry), AnyBoard.model_validate_json(board)


def _side_names(board: AnyBoard) -> list[str]:
    return list(dict.fromkeys(fighter.side for fighter in board.fighters))


def _sides(board: AnyBoard) -> tuple[Side, ...]:
    teams = (tuple(f.name for f in board.fighters if f.side == side) for side in _side_names(board))
    return tuple(Side(names=names, won=names[0] in board.winners) for names in teams)


def _characters(fight: Fight, board: AnyBoard) -> list[Character]:
    sides, characters = _side_names(board), []
    for fighter in (each for each in board.fighters if each.name in fight.seats):
        player = fight.seats[fighter.name].player
        entrant = Entrant(player.id, sides.index(fighter.side), _result(board, fighter.name))
        npc = fighter.npc or player.id in (*fight.referees, *fight.unasked)
        characters.append(Character(fighter.name, player, entrant, npc))
    return characters


def _result(board: AnyBoard, name: str) -> Result:
    return "win" if name in board.winners else "loss" if board.winners else "draw"
