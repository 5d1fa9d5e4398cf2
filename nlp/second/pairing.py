"""Which of two readers' actions are one deed, and what that deed is."""

from collections.abc import Callable, Sequence
from itertools import product

from models.action import Action
from models.scene import Thing
from nlp.second.survey import gap
from nlp.second.wording import Wording

_NEAR = 80  # characters; farther apart, two namings share a kind and no details
# Not a count, a distance or a zone: to give none of those is a reading too.
_DETAILS = {
    "means", "layer", "words", "name", "spell", "level", "target", "other_targets", "weapon",
    "direction",
}  # fmt: skip
# What changes a price or an outcome.
_WEIGHTY = ("kind", "count", "zone", "means", "layer", "level", "spell", "target")

Pair = tuple[Action, Action]


def paired(
    ones: Sequence[Action], others: Sequence[Action]
) -> tuple[list[Pair], list[Action], list[Action]]:
    """The pairs, and what is left on each side.

    One kind on the same words comes first, then two kinds on them, then one kind anywhere.
    """
    pairs: list[Pair] = []
    left, right = list(ones), list(others)
    tests: list[Callable[[Action, Action], bool]] = [
        lambda a, b: a.kind == b.kind and gap(a, b) <= _NEAR,
        lambda a, b: gap(a, b) < 0,
        lambda a, b: a.kind == b.kind,
    ]
    for is_one in tests:
        for one, other in sorted(product(left, right), key=lambda pair: gap(*pair)):
            if is_one(one, other) and one in left and other in right:
                pairs.append((one, other))
                left.remove(one)
                right.remove(other)
    return pairs, left, right


def completed(lead: Action, other: Action) -> Action:
    """The leading action, with what only the other reader found."""
    if lead.kind != other.kind or gap(lead, other) > _NEAR:
        return lead
    fallback = other.model_dump(include=_DETAILS - _contradicted(lead, other), exclude_none=True)
    preferred = other.model_dump(include=_better_known(lead, other), exclude_none=True)
    return Action(**fallback | lead.model_dump(exclude_none=True) | preferred)


def _contradicted(lead: Action, other: Action) -> set[str]:
    """The other's details that would not go with the lead's."""
    clashes = {
        "weapon": lead.means and other.means and lead.means != other.means,
        "other_targets": lead.target,
        "spell": lead.name and not _alike(lead.name, other.name),
    }
    return {detail for detail, clash in clashes.items() if clash}


def _better_known(lead: Action, other: Action) -> set[str]:
    """The other counts spoken words exactly, and corrections hold on to its quotation."""
    place = {"start", "end", "quote"} if gap(lead, other) < 0 else set()
    return {"words"} | place | ({"weapon"} if _alike(lead.weapon, other.weapon) else set())


def differ(lead: Action, other: Action, gear: Sequence[Thing]) -> bool:
    """A detail that only the lead found is no quarrel, nor is «клинок» for «шпага»."""
    theirs = ((getattr(lead, name), getattr(other, name)) for name in _WEIGHTY)
    clash = any(b is not None and a != b for a, b in theirs)
    clash |= any(thing.name == other.weapon != lead.weapon for thing in gear)
    return clash or (lead.steps or 1) != (other.steps or 1)


def _alike(one: str | None, other: str | None) -> bool:
    """«меч» and «двуручный меч»."""
    return bool(one and other and Wording(other).mentions(one))
