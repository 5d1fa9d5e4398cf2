"""A post that is sent again after «Вернуть» or an undo keeps its corrections."""

import re

from rules.engine.corrections import Correction
from rules.engine.post import Post
from rules.engine.state import Draft, Fight, Unrecorded
from rules.kit.phrases import fold

_MOST_KEPT = 20
_ALIKE = 0.8  # the share of words that two texts have in common


def keep(fight: Fight, actor: str, serial: int, post: Post, made: tuple[Correction, ...]) -> None:
    """A cut to fit the budget is not kept: the author has had the chance to shorten the post."""
    others = tuple(
        each for each in fight.unrecorded if (each.actor, each.serial) != (actor, serial)
    )
    if corrections := tuple(correction for correction in made if not correction.trims):
        others += (Unrecorded(actor=actor, serial=serial, post=post, corrections=corrections),)
    fight.unrecorded = others[-_MOST_KEPT:]


def restored(fight: Fight, draft: Draft) -> Draft:
    fight.unrecorded = tuple(each for each in fight.unrecorded if each.serial >= draft.serial)
    for each in fight.unrecorded:
        if (each.actor, each.serial) == (draft.actor, draft.serial) and _alike(
            each.post, draft.post
        ):
            return draft.but(corrections=each.corrections)
    return draft


def _alike(one: Post, other: Post) -> bool:
    first, second = (set(re.findall(r"\w+", fold(post.text))) for post in (one, other))
    return len(first & second) >= _ALIKE * len(first | second)
