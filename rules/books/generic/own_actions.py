"""Which of the chat's own actions a deed is, where the post does not name it word for word."""

import re
from collections.abc import Collection

from models.action import Action, Kind
from rules.books.generic.ruleset import NewAction, Rules
from rules.books.generic.turn import GenericTurn
from rules.books.generic.words import say
from rules.kit.phrases import fold
from rules.kit.typed import stems
from rules.kit.words import KINDS

_ROOT = 4  # letters that «лечебное» and «лечения» share
_NEAR = 80  # characters
_NONE = "-"
_CLAUSE_EDGE = re.compile(r"[.,!?;:…—\n]|\b(?:и|а|но|затем|потом)\b")
_HEALS = re.compile(r"\b(?:(?:за|вы|из|под)?леч|исцел|зажив|врачу|хил)")
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def own_action(turn: GenericTurn, action: Action) -> str | None:
    if action.kind == Kind.CAST:
        return _by_name(turn.rules, action) or _by_part(turn, action)
    return _by_part(turn, action) if action.kind == Kind.ITEM else _by_manner(turn, action)


def offer_announced(turn: GenericTurn, counted: Collection[str]) -> None:
    """«— Расенган!» or «[Молния]» may be the deed itself, or only words."""
    spoken = (action.quote for action in turn.reading.actions if action.kind == Kind.SPEAK)
    announced = {fold(text) for text in (*spoken, *_BRACKETED.findall(turn.reading.text))}
    for name in turn.rules.actions:
        if fold(name) in announced and name not in counted:
            turn.remark("only_announced", name=name)
            turn.offer(f"+ {name}", Action(kind=name), None)


def _by_manner(turn: GenericTurn, action: Action) -> str | None:
    """«Бью её рукоятью» is the chat's «удар рукоятью», if it has one."""
    kind, clause = KINDS.get(action.kind, action.kind), _clause(turn, action)
    for name in sorted(turn.rules.actions, key=len, reverse=True):
        head, _, manner = fold(name).partition(" ")
        with_weapon = stems(manner) == stems(action.weapon or "")
        if head == kind and manner and (with_weapon or f" {manner} " in f" {clause} "):
            return name
    return None


def _clause(turn: GenericTurn, action: Action) -> str:
    """Its own words, with those around them as far as a mark or a conjunction."""
    text = turn.reading.text
    before = _CLAUSE_EDGE.split(text[max(0, action.start - _NEAR) : action.start])[-1]
    after = _CLAUSE_EDGE.split(text[action.end : action.end + _NEAR])[0]
    return " ".join(fold(f"{before}{action.quote}{after}" if action.quote else "").split())


def _by_name(rules: Rules, cast: Action) -> str | None:
    """The reader may take an action for a spell by its name: «применяю лечение»."""
    name = fold(cast.spell or cast.name or "")
    named = rules.actions.items()
    return next((key for key, own in named if name in map(fold, (key, *own.words))), None)


def _by_part(turn: GenericTurn, action: Action) -> str | None:
    """«Пью лечебное зелье» is «зелье лечения». Of a bare «зелье», the card asks."""
    told = _roots(action.name or action.weapon or action.quote.partition(" ")[0])
    fitting = [name for name in turn.rules.actions if told and told <= _roots(name)]
    around = _roots(_clause(turn, action))
    whole = [name for name in fitting if _roots(name) <= around]
    if not fitting and tells_of_healing(action):
        whole = fitting = [name for name, own in turn.rules.actions.items() if _only_heals(own)]
    default = whole[0] if len(whole) == 1 else None
    if not (fitting and turn.has_sheet):
        return default
    labels = {**{name: name for name in fitting}, _NONE: say("not_own")}
    prompt = say("which_own", quote=action.quote)
    answer = turn.ask(f"own:{action.anchor}", prompt, labels, default=default)
    return None if answer == _NONE else answer


def tells_of_healing(action: Action) -> bool:
    """«Залечиваю раны магией» names no spell."""
    return action.kind == Kind.CAST and not action.name and bool(_HEALS.search(fold(action.quote)))


def _only_heals(own: NewAction) -> bool:
    return bool(own.healing) and own.damage is None


def _roots(text: str) -> set[str]:
    return {stem[:_ROOT] for stem in stems(text)}
