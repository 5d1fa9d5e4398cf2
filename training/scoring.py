"""Measures readings against labels."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from models.action import ATTACKS, Action
from models.reading import Reading
from nlp.words.spelling import plain
from training.labels import Labelled

# One price list for every post, so that the total measures reading and not a rulebook.
PRICES = {
    "call": 0,
    "speak": 1,
    "upkeep": 1,
    "twilight": 2,
    "cast": 4,
    "amulet": 4,
    "transform": 4,
    "dispel": 5,
    "burst": 7,
}
USUAL_PRICE = 3
STEPS_PER_MOVE = {"step": 2, "run": 4}
NEAR = 30  # characters between a found action and its label
DETAILS = ("means", "zone", "steps", "layer", "name")


@dataclass(frozen=True)
class Figures:
    posts: int
    f1: float
    precision: float
    recall: float
    total: float  # the share of posts with the right total
    own_tally: float  # the same, among posts that carry their author's correct sum
    details: float
    sure: float  # the share of posts not marked for review
    sure_right: float
    godmod_precision: float
    godmod_recall: float
    # The rest need posts whose targets, weapons and wounds are labelled.
    targets: float  # of attacks, where there is more than one other character
    weapons: float
    wounds: float  # the share of posts whose admitted wounds are right
    card: float  # the share with all of it right: deeds, counts, zones, means and the three above

    def __str__(self) -> str:
        return " ".join(f"{name}={value:.3g}" for name, value in vars(self).items())


def score(posts: Sequence[Labelled], readings: Sequence[Reading]) -> Figures:
    n: Counter[str] = Counter()
    for post, reading in zip(posts, readings, strict=True):
        n.update(_counts(post, reading))

    def share(part: str, *whole: str) -> float:
        return n[part] * len(whole) / (sum(n[key] for key in whole) or 1)

    return Figures(
        posts=n["posts"],
        f1=share("matched", "labelled", "found"),
        precision=share("matched", "found"),
        recall=share("matched", "labelled"),
        total=share("right", "posts"),
        own_tally=share("own tally right", "own tally"),
        details=share("details right", "details"),
        sure=share("sure", "posts"),
        sure_right=share("sure right", "sure"),
        godmod_precision=share("godmod right", "warned"),
        godmod_recall=share("godmod right", "godmod"),
        targets=share("targets right", "targets"),
        weapons=share("weapons right", "weapons"),
        wounds=share("wounds right", "cards"),
        card=share("cards right", "cards"),
    )


def total(actions: Iterable[Action]) -> int:
    return sum(PRICES.get(action.kind, USUAL_PRICE) * units(action) for action in actions)


def units(action: Action) -> int:
    stride = STEPS_PER_MOVE.get(action.kind)
    return action.count * (ceil((action.steps or 1) / stride) if stride else 1)


def match(labelled: Sequence[Action], found: Sequence[Action]) -> list[tuple[Action, Action]]:
    """Pairs actions of one kind, the nearest first, each at most once."""
    options = [
        (max(label.start, guess.start) - min(label.end, guess.end), i, j)
        for i, label in enumerate(labelled)
        for j, guess in enumerate(found)
        if label.kind == guess.kind
    ]
    pairs, used_labels, used_guesses = [], set(), set()
    for gap, i, j in sorted(options):
        if gap <= NEAR and i not in used_labels and j not in used_guesses:
            pairs.append((labelled[i], found[j]))
            used_labels.add(i)
            used_guesses.add(j)
    return pairs


def same_detail(label: Action, guess: Action, detail: str) -> bool:
    first, second = (str(getattr(a, detail)).lower().replace("ё", "е") for a in (label, guess))
    return first == second


def _counts(post: Labelled, reading: Reading) -> dict[str, int]:
    pairs = match(post.actions, reading.actions)
    details = [
        same_detail(label, guess, detail)
        for label, guess in pairs
        for detail in DETAILS
        if getattr(label, detail) is not None
    ]
    right = total(post.actions) == total(reading.actions)
    return {
        "posts": 1,
        "labelled": len(post.actions),
        "found": len(reading.actions),
        "matched": len(pairs),
        "right": right,
        "details": len(details),
        "details right": sum(details),
        "sure": not reading.review,
        "sure right": right and not reading.review,
        "godmod": post.godmod,
        "warned": bool(reading.godmod),
        "godmod right": post.godmod and bool(reading.godmod),
        "own tally": post.own_tally,
        "own tally right": post.own_tally and right,
    } | (_card_counts(post, reading, pairs) if post.in_full and not post.is_scene else {})


def _card_counts(
    post: Labelled, reading: Reading, pairs: list[tuple[Action, Action]]
) -> dict[str, int]:
    """A target or a weapon that the label leaves open may be anything."""
    aimed = (pair for pair in pairs if len(post.others) > 1 and pair[0].kind in ATTACKS)
    targets = [guess.target == label.target for label, guess in aimed if label.target]
    weapons = [same_weapon(label, guess) for label, guess in pairs if _tells_weapon(label)]
    wounds = {each.zone for each in post.wounds} == {each.zone for each in reading.wounds}
    deeds = len(pairs) == len(post.actions) == len(reading.actions) and all(
        units(label) == units(guess)
        and label.zone == guess.zone
        and label.means in (None, guess.means)
        for label, guess in pairs
    )
    return {
        "targets": len(targets),
        "targets right": sum(targets),
        "weapons": len(weapons),
        "weapons right": sum(weapons),
        "cards": 1,
        "wounds right": wounds,
        "cards right": deeds and wounds and all(targets) and all(weapons),
    }


def _tells_weapon(label: Action) -> bool:
    """A blow labelled as blunt, with no weapon, is made with the bare body."""
    return label.kind in ATTACKS and bool(label.weapon or label.means == "blunt")


def same_weapon(label: Action, guess: Action) -> bool:
    """«метательный нож» is the sheet's «ножи»."""
    first, second = (re.findall(r"\w+", plain(each.weapon or "")) for each in (label, guess))
    alike = (a.startswith(b[:4]) or b.startswith(a[:4]) for a in first for b in second)
    return first == second or any(alike)
