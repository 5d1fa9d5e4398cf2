"""The exported log. It is a public format: fields are added, never renamed or removed."""

from typing import Any

from pydantic import ConfigDict

from models.base import Frozen
from models.roll import Roll

LOG_FORMAT = 1
Number = int | float


class LoggedFighter(Frozen):
    name: str
    side: str
    player: str
    sheet: str
    damage: Number
    state: str


class LoggedTurn(Frozen):
    seq: int  # orders turns and events together
    at: float
    number: int
    round: int
    actor: str
    kind: str  # post, pass or skip
    text: str
    total: Number
    budget: Number
    actions: tuple[dict[str, Any], ...]  # as `check --json` gives them, each with `label`
    warnings: tuple[dict[str, str], ...]
    corrections: tuple[str, ...]
    outcomes: tuple[str, ...]
    confirmation: str
    confirmed_by: str
    allowed_by: str
    damage: dict[str, Number]  # everyone's, after the turn


class LoggedEvent(Frozen):
    seq: int
    at: float
    kind: str
    actor: str
    by: str
    text: str  # of an unpriced post
    notes: tuple[str, ...]


class Seed(Frozen):
    seal: str
    seed: str | None  # hidden until the fight ends


class Log(Frozen):
    model_config = ConfigDict(extra="ignore")

    format: int = LOG_FORMAT
    rulebook: str
    title: str
    unit: str
    phase: str
    referee: str | None
    winners: tuple[str, ...]
    fighters: tuple[LoggedFighter, ...]
    turns: tuple[LoggedTurn, ...]
    events: tuple[LoggedEvent, ...]
    rolls: tuple[Roll, ...]
    roll_count: int
    last_link: str
    seeds: tuple[Seed, ...]
