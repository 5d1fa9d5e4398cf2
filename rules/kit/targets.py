"""Whom an attack is for."""

from collections.abc import Sequence

from models.action import Action
from models.assessment import Question, options
from models.board import AnyBoard
from rules.kit.words import say


def aim(
    board: AnyBoard, actor: str, action: Action, post: Sequence[Action], candidates: Sequence[str]
) -> str | Question | None:
    """The target, or the question that settles it. One question serves the whole post."""
    question = Question(key="target", prompt=say("which_target"), options=options(candidates))
    if (doubt := _doubt(board, actor, action, candidates)) and not board.sheetless:
        return question.but(prompt=doubt)
    if meant := named_among(action, candidates):
        return meant[0]
    if len(candidates) < 2 or board.sheetless:
        return next(iter(candidates), None)
    earlier = [a.target for a in post if a.target in candidates and a.start <= action.start]
    named = {a.target for a in post if a.target in candidates}
    guess = earlier[-1] if earlier else named.pop() if len(named) == 1 else None
    return question.but(default=guess, on_card=True)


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
