"""The pieces of an assessment that rulebooks share."""

from collections.abc import Iterable, Mapping, Sequence

from models.action import Action, Kind
from models.assessment import Line, Option, Question
from models.board import AnyBoard
from models.note import Note
from models.reading import Reading
from rules.kit.words import KINDS, ZONES, say

_WAYS_OUT = (Kind.BLOCK, Kind.DODGE, Kind.JUMP, Kind.CROUCH, Kind.FALL, Kind.STEP, Kind.RUN)


def label(action: Action, name: str = "") -> str:
    """«выстрел ×2, корпус». `name` replaces the kind's own."""
    if not name and action.kind == Kind.CAST:
        name = (action.spell or action.name or "").replace("_", " ")
    name = name or KINDS.get(action.kind, action.kind)
    details = [f"{name} ×{action.count}" if action.count > 1 else name]
    if action.steps:
        # «3 шага» needs no «шаг» before it.
        details = [] if details == [KINDS[Kind.STEP]] else details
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
    options = tuple(Option(value=name, label=name) for name in candidates)
    if (doubt := _doubt(board, actor, action, candidates)) and not board.sheetless:
        question = Question(key="target", prompt=doubt, options=options)
        return answer(question, answers), question
    if meant := named_among(action, candidates):
        return meant[0], None
    if len(candidates) < 2 or board.sheetless:
        return next(iter(candidates), None), None
    earlier = [a.target for a in actions if a.target in candidates and a.start <= action.start]
    named = {a.target for a in actions if a.target in candidates}
    guess = earlier[-1] if earlier else named.pop() if len(named) == 1 else None
    prompt = say("which_target")
    question = Question(key="target", prompt=prompt, options=options, default=guess, on_card=True)
    return answer(question, answers), question


def named_among(action: Action, candidates: Sequence[str]) -> list[str]:
    return [
        name
        for name in (action.target, *(action.other_targets or ()))
        if name and name in candidates
    ]


def _doubt(board: AnyBoard, actor: str, action: Action, candidates: Sequence[str]) -> str:
    """Why the post's own word on the target cannot be followed."""
    meant = named_among(action, candidates)
    named = next((f for f in board.fighters if f.name == action.target != actor), None)
    if len(meant) > 1:
        return say("target_one")
    if meant or not named or not candidates:
        return ""
    is_ally = named.standing and named.side == board.fighter(actor).side
    return say("target_ally" if is_ally else "target_out", who=named)


def may_have_escaped(reading: Reading) -> bool:
    """The post admits no wound, and moves, tells of the attack or all but names a defence."""
    unsure = (miss.action for miss in reading.misses if miss.reason in ("unsure", "unknown"))
    is_hinted = any(action.kind in _WAYS_OUT for action in unsure)
    moves = any(
        action.kind in (Kind.STEP, Kind.RUN, Kind.TWILIGHT, Kind.FLEE) for action in reading.actions
    )
    has_failed = any(
        miss.reason == "negation" and miss.action.kind in _WAYS_OUT for miss in reading.misses
    )
    return not reading.wounds and not has_failed and (moves or is_hinted or reading.retorts)


def choose_weapon(action: Action, names: Sequence[str]) -> Question:
    """For an attack that names no weapon, when several would do."""
    options = tuple(Option(value=name, label=name) for name in names)
    prompt = say("which_weapon", what=KINDS.get(action.kind, action.kind))
    return Question(key=f"weapon:{action.anchor}", prompt=prompt, options=options)
