"""What the board keeps of each fighter's last turn, for reading the posts that retell it."""

from collections.abc import Iterable, Sequence

from models.action import ATTACKS, Action
from models.board import AnyBoard
from models.scene import PastAction
from rules.engine.card import Card
from rules.engine.packs import pack_of

REMEMBERED = 4096  # characters of the last post
_MOST_ACTIONS = 12


def remembering(board: AnyBoard, card: Card) -> AnyBoard:
    actor, actions = card.draft.actor, card.reading.actions
    enemies = board.foes(actor)
    enemies = [name for name in enemies if name == card.draft.answers.get("target")] or enemies
    doers = pack_of(board, actor) if card.last else [actor]
    kept = (action for action in board.past if action.by not in doers)
    own = {who: [a for a in actions if (a.by or actor) == who] for who in doers}
    past = (*kept, *(each for who in doers for each in past_actions(who, own[who], enemies)))
    return board.but(previous=card.draft.post.masked[-REMEMBERED:], past=past)


def past_actions(by: str, actions: Iterable[Action], enemies: Sequence[str]) -> list[PastAction]:
    only = enemies[0] if len(enemies) == 1 else None
    past = (
        PastAction(
            by=by,
            kind=action.kind,
            target=target or (only if action.kind in ATTACKS else None),
            tool=action.weapon or action.spell or action.name,
        )
        for action in actions
        for target in (action.target, *(action.other_targets or ()))
    )
    return list(dict.fromkeys(past))[:_MOST_ACTIONS]
