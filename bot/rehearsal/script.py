"""The script language of `play`, and the JSON line that answers each step."""

import re
import unicodedata
from typing import Any

from bot.rehearsal.chat import Rehearsal, ScriptError, StepResult
from bot.rehearsal.words import say
from rules.engine.session import Session
from rules.kit.phrases import plain

_WAIT = re.compile(r"\+\s*(\d{1,9}(?:\.\d+)?)\s*([smhdсмчд])")
_SECONDS = dict(zip("smhdсмчд", (1, 60, 3600, 86400) * 2, strict=True))
_DICE = re.compile(r"dice((?:\s+[1-9]\d{0,3})*)")
_REPLY = re.compile(r"[^:>]+>")
_PRESS = re.compile(r"\[([^\[\]]+)\]")


def is_step(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("=", "#"))


async def take_step(chat: Rehearsal, line: str) -> StepResult:
    line = line.strip()
    if line.startswith("---"):
        return await chat.fresh_chat()
    if wait := _WAIT.fullmatch(line):
        return await chat.wait(float(wait[1]) * _SECONDS[wait[2]])
    if dice := _DICE.fullmatch(line):
        chat.dice.clear()
        chat.dice.extend(map(int, dice[1].split()))
        return await chat.settle()
    mark = ">" if _REPLY.match(line) else ":"
    name, _, text = (piece.strip() for piece in line.partition(mark))
    name = unicodedata.normalize("NFC", name)  # macOS may save «ё» as two characters
    if not name or not text:
        raise ScriptError(say("unclear_line", line=line[:60]))
    if mark == ">":
        return await chat.reply(name, text.replace("\\n", "\n"))
    if press := _PRESS.fullmatch(text):
        return await chat.press(name, *await chat.find(press[1].strip()))
    return await chat.write(name, text.replace("\\n", "\n"))


async def answer_step(chat: Rehearsal, line: str) -> dict[str, Any]:
    try:
        return await answer(chat, await take_step(chat, line))
    except ScriptError as error:
        return await answer(chat, await chat.settle()) | {"error": str(error)}


async def answer(chat: Rehearsal, seen: StepResult) -> dict[str, Any]:
    session = await chat.session()
    board = session.board if session else None
    card = await chat.open_card(session)
    draft = session.fight.draft if session else None
    return {
        "replies": [message.text for message in seen.messages],
        "error": None,
        "warnings": seen.codes,
        "total": plain(session.card(draft).assessment.total) if session and draft else None,
        "buttons": [button.text for button in card.buttons] if card else [],
        "phase": board.phase if board else None,
        "round": board.round if board else None,
        "turn": board.turn if board else None,
        "winners": list(board.winners) if board else [],
        "fighters": _fighters(session) if session else {},
    }


def _fighters(session: Session) -> dict[str, dict[str, Any]]:
    figures = {}
    for fighter in session.board.fighters:
        standing = session.book.standing(session.board, fighter.name)
        figures[fighter.name] = {
            "budget": plain(standing.budget),
            "damage": plain(fighter.damage),
            "state": fighter.status,
            "defence": None if standing.defence is None else plain(standing.defence),
        }
    return figures
