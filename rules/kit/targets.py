"""Whom an attack is for."""

from collections.abc import Sequence

from models.action import Action
from models.assessment import Question, options
from models.board import AnyBoard
from rules.kit.words import say


def aim(
    board: AnyBoard,
    actor: str,
    action: Action,
    post: Sequence[Action],
    candidates: Sequence[str],
    key: str = "target",
) -> str | Question | None:
    """The target, or the question that settles it. One serves all the deeds that name nobody."""
    question = Question(key=key, prompt=say("which_target"), options=options(candidates))
    if (doubt := _doubt(board, actor, action, candidates)) and not board.sheetless:
        return question.but(prompt=doubt)
    if meant := named_among(action, candidates):
        return meant[0]
    if len(candidates) < 2 or board.sheetless:
        return next(iter(candidates), None)
    aimed = [a for a in post if a.target in candidates or _is_unsure(a)]
    earlier = [a for a in aimed if a.start <= action.start]
    if _is_unsure(action) or (earlier and _is_unsure(earlier[-1])):
        return _which_of(action if _is_unsure(action) else earlier[-1], post, candidates, question)
    named = {a.target for a in aimed}
    guess = earlier[-1].target if earlier else named.pop() if len(named) == 1 else None
    return question.but(default=guess, on_card=True)


def _is_unsure(action: Action) -> bool:
    return bool(action.one_of and not action.target)


def _which_of(
    action: Action, post: Sequence[Action], candidates: Sequence[str], question: Question
) -> str | Question:
    """«рублю гоблина» is for the only one who stands, or has a question of its own."""
    fitting = [name for name in candidates if name in (action.one_of or ())]
    if len(fitting) == 1:
        return fitting[0]
    place = sum(bool(each.one_of) and each.start < action.start for each in post)
    return Question(
        key=f"{question.key}:{place}",
        prompt=say("which_namesake", quote=action.quote),
        options=options(fitting or candidates),
    )


def named_among(action: Action, candidates: Sequence[str]) -> list[str]:
    named = (action.target, *(action.other_targets or ()))
    return [name for name in named if name and name in candidates]


def _doubt(board: AnyBoard, actor: str, action: Action, candidates: Sequence[str]) -> str:
    """Why the post's own word on the target cannot be followed."""
    meant = named_among(action, candidates)
    named = next((f for f in board.fighters if f.name == action.target != actor), None)
    if len(meant) > 1:
        return say("target_one")
    if meant or not named or not candidates:
        return ""
    return say("target_ally" if named.name in board.friends(actor) else "target_out", who=named)
