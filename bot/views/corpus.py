"""Confirmed posts in the corpus format, labelled as their cards were corrected."""

import re
from collections.abc import Iterator, Sequence

from models.action import Action, Kind
from models.board import AnyBoard
from rules.engine.corrections import Correction, overlay
from rules.engine.journal import Entry, RecordedTurn, standing_entries
from rules.engine.state import Fight

_DETAILS = ("means", "zone", "steps", "layer", "name")
_FORMAT_MARKS = str.maketrans("[]|", "()/")  # one for one, so that offsets hold
_LINE_MARK = re.compile(r"(?m)^#(?=[#!])")


def _word(text: object) -> str:
    return re.sub(r"[\s,=\[\]|]+", "_", str(text))


def _label(action: Action) -> str:
    count = [f"x{action.count}"] * (action.count > 1)
    values = ((key, getattr(action, key)) for key in _DETAILS)
    return " ".join([action.kind, *count, *(f"{k}={_word(v)}" for k, v in values if v is not None)])


def _about_reading(corrections: Sequence[Correction]) -> list[Correction]:
    """Cutting a post to its budget says nothing about how it was read."""
    return [correction for correction in corrections if not correction.trims]


def marked(text: str, actions: Sequence[Action]) -> str:
    """A post's body. An action that has no words of its own becomes a comment before it."""
    text = _LINE_MARK.sub("№", text.translate(_FORMAT_MARKS))
    unplaced, limit = [], len(text)
    for action in sorted(actions, key=lambda action: -action.start):
        start, end = action.start, action.end
        if start < end <= limit and action.kind in set(Kind):
            text, limit = f"{text[:start]}[[{text[start:end]}|{_label(action)}]]{text[end:]}", start
        else:
            unplaced.append(f"#! not placed in the text: {_label(action)}")
    return "\n".join([*unplaced, text])


def _post(name: str, rules: str, entry: Entry, turn: RecordedTurn, board: AnyBoard) -> str:
    actions = overlay(turn.reading, _about_reading(turn.corrections)).actions
    actor = board.fighter(entry.actor)
    others = ",".join(_word(f.name) for f in board.fighters if f.name != actor.name)
    header = f"## {name} rules={rules} actor={_word(actor.name)} gender={actor.gender}"
    header += f" others={others}" + " godmod" * bool(turn.reading.godmod)
    corrected = ["#! corrected on its card"] * bool(_about_reading(turn.corrections))
    return "\n".join([header, *corrected, marked(entry.post.masked, actions), ""])


def labelled_posts(fight: Fight, history: Sequence[tuple[Entry, AnyBoard]]) -> Iterator[str]:
    boards = {entry.seq: board for entry, board in history}
    for entry in standing_entries(entry for entry, _ in history):
        if entry.turn and entry.post.text and entry.turn.confirmation != "auto":
            name = f"chat-{fight.id}-{entry.seq}"
            yield _post(name, fight.rulebook, entry, entry.turn, boards[entry.seq])
