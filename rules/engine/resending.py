"""A post that is sent again after «Вернуть» or an undo keeps its corrections and answers."""

import re

from rules.engine.journal import RecordedTurn
from rules.engine.post import Post
from rules.engine.state import Draft, Fight, Unrecorded
from rules.kit.phrases import fold

_MOST_KEPT = 20
_ALIKE = 0.8  # the share of words that two texts have in common


def keep(fight: Fight, actor: str, serial: int, post: Post, settled: Draft | RecordedTurn) -> None:
    """A cut to fit the budget is not kept: the author has had the chance to shorten the post."""
    others = tuple(
        each for each in fight.unrecorded if (each.actor, each.serial) != (actor, serial)
    )
    corrections = tuple(correction for correction in settled.corrections if not correction.trims)
    if corrections or settled.answers:
        kept = Unrecorded(actor=actor, serial=serial, post=post, corrections=corrections)
        others += (kept.but(answers=settled.answers),)
    fight.unrecorded = others[-_MOST_KEPT:]


def restored(fight: Fight, draft: Draft) -> Draft:
    fight.unrecorded = tuple(each for each in fight.unrecorded if each.serial >= draft.serial)
    for each in fight.unrecorded:
        if (each.actor, each.serial) == (draft.actor, draft.serial) and _alike(
            each.post, draft.post
        ):
            return draft.but(corrections=each.corrections, answers=each.answers)
    return draft


def _alike(one: Post, other: Post) -> bool:
    first, second = (set(re.findall(r"\w+", fold(post.text))) for post in (one, other))
    return len(first & second) >= _ALIKE * len(first | second)
