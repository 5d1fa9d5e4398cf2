"""The other readings that a post allows, for its author's tally to choose among."""

from collections import Counter
from dataclasses import replace
from heapq import nlargest

from models.action import Action
from nlp.arbiter import thresholds
from nlp.arbiter.decisions import as_kind
from nlp.details.actions import action_of
from nlp.details.amounts import may_count
from nlp.post import Candidate, Post, Token

BEAM = 200
MOST_RIVALS = 24
MOST_CANDIDATES = 40  # a tally cannot choose among more
# Players list a run or a roll under the name of its neighbour, at one price.
ALIKE = {"run": "step", "flee": "step", "fall": "dodge", "jump": "dodge", "crouch": "dodge"}
Choice = tuple[float, Action | None]


def rivals_of(post: Post, heads: set[Token]) -> tuple[tuple[Action, ...], ...]:
    """Likeliest first. What the rules settled stands in every one of them."""
    open_to_doubt = [each for each in post.candidates if each.belief > thresholds.NOTICED]
    if not post.tally or len(open_to_doubt) > MOST_CANDIDATES:
        return ()
    beam: list[tuple[float, tuple[Action, ...]]] = [(1.0, ())]
    for candidate in open_to_doubt:
        choices = _choices(post, candidate, heads)
        grown = [
            (p * q, (*so_far, one) if one else so_far) for p, so_far in beam for q, one in choices
        ]
        beam = nlargest(BEAM, grown, key=lambda reading: reading[0])
    listed = _kinds(post.tally.listed)
    weighed = [
        (p * thresholds.LISTED ** _agreement(listed, _kinds(each)), each) for p, each in beam
    ]
    best = nlargest(MOST_RIVALS, weighed, key=lambda reading: reading[0])
    likely = [each for p, each in best if p >= best[0][0] * thresholds.RIVAL]
    # A wrong price in the list must not talk the reader out of a deed that the list names.
    least = _agreement(listed, _kinds(likely[0]))
    return tuple(each for each in likely if _agreement(listed, _kinds(each)) >= least)


def swaps_of(post: Post, heads: set[Token]) -> tuple[Action, ...]:
    """For each action, the other kind that the tagger would believe of its words."""
    swaps = []
    for each in post.taken():
        kind = max(
            sorted(each.chances.keys() - {each.kind}), key=each.chances.__getitem__, default=None
        )
        if kind and each.chances[kind] >= thresholds.SWAP:
            swaps.append(
                action_of(
                    post, replace(as_kind(post, each.head, kind, each), hints=each.hints), heads
                )
            )
    return tuple(swaps)


def _choices(post: Post, candidate: Candidate, heads: set[Token]) -> list[Choice]:
    if candidate.belief == 1 and candidate.override:
        return [(1.0, action_of(post, candidate, heads))]
    choices: list[Choice] = [(max(1 - candidate.belief, thresholds.RIVAL), None)]
    for kind, chance in (candidate.chances or {candidate.kind: candidate.belief}).items():
        if chance > thresholds.NOTICED:
            same = kind == candidate.kind
            told = candidate if same else as_kind(post, candidate.head, kind, candidate)
            told = replace(told, belief=min(chance, 1), hints=candidate.hints)
            action = action_of(post, told, heads)
            choices += [
                (told.belief * share, each) for share, each in _amounts(post, action, candidate)
            ]
    return choices


def _amounts(post: Post, action: Action, candidate: Candidate) -> list[tuple[float, Action]]:
    """The count as the rules read it and, if the post states none, those that the tagger allows."""
    counts = enumerate(candidate.hints.counts if action.count == 1 else (), 1)
    others = [
        (p, n)
        for n, p in counts
        if n > 1 and p > thresholds.NOTICED and may_count(post, candidate, n)
    ]
    return [(1.0, action), *((p / 2, action.but(count=n, doubtful=True)) for p, n in others)]


def _kinds(actions: tuple[Action, ...]) -> Counter[str]:
    return Counter(ALIKE.get(action.kind, action.kind) for action in actions)


def _agreement(listed: Counter[str], found: Counter[str]) -> int:
    return (listed & found).total()
