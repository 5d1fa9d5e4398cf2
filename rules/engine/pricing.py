"""The pieces of an assessment that rulebooks share."""

from collections.abc import Iterable, Mapping, Sequence

from models.action import Action, Kind
from models.assessment import Line, Option, Question
from models.board import AnyBoard
from models.note import Note
from rules.engine.phrases import WORDING, say

ZONES: Mapping[str, str] = WORDING["zones"]  # «корпус»
AIMS: Mapping[str, str] = WORDING["aims"]  # «в корпус»


def label(action: Action, name: str = "") -> str:
    """«выстрел ×2, корпус». `name` replaces the kind's own."""
    if not name and action.kind == Kind.CAST:
        name = (action.spell or action.name or "").replace("_", " ")
    name = name or WORDING["kinds"].get(action.kind, action.kind)
    details = [f"{name} ×{action.count}" if action.count > 1 else name]
    if action.steps:
        # «3 шага» needs no «шаг» before it.
        details = [] if details == [WORDING["kinds"][Kind.STEP]] else details
        details.append(say("steps", n=action.steps))
    if action.zone:
        details.append(ZONES[action.zone])
    return ", ".join(details)


def total(lines: Iterable[Line]) -> float:
    return round(sum(line.cost for line in lines), 2)


def over_budget(spent: float, budget: float) -> tuple[Note, ...]:
    if spent <= budget:
        return ()
    return (say.warning("over_budget", "over_budget", n=spent - budget),)


def answer(question: Question, answers: Mapping[str, str]) -> str | None:
    """The answer given, if it is still on offer, else the default."""
    given = answers.get(question.key)
    return given if any(o.value == given for o in question.options) else question.default


def aim(
    board: AnyBoard,
    actor: str,
    action: Action,
    actions: Sequence[Action],
    answers: Mapping[str, str],
    candidates: Sequence[str] | None = None,
) -> tuple[str | None, Question | None]:
    """Whom an attack is for, and the question that settles it when the post does not.

    Candidates default to the standing enemies. One question serves the whole post,
    so keep it once; the engine drops repeats by key.
    """
    if candidates is None:
        candidates = [enemy.name for enemy in board.enemies(actor) if enemy.standing]
    if action.target in candidates:
        return action.target, None
    if len(candidates) < 2 or board.sheetless:
        return next(iter(candidates), None), None
    earlier = [a.target for a in actions if a.target in candidates and a.start <= action.start]
    named = {a.target for a in actions if a.target in candidates}
    guess = earlier[-1] if earlier else named.pop() if len(named) == 1 else None
    options = tuple(Option(value=name, label=name) for name in candidates)
    question = Question(key="target", prompt=say("which_target"), options=options, default=guess)
    return answer(question, answers), question
