"""Turns a candidate into an action with its details."""

from itertools import pairwise
from typing import Any

from models.action import Action, Span
from nlp.arbiter import thresholds
from nlp.details.aim import direction_of, namesakes_of, target_of, targets_of, zone_of
from nlp.details.amounts import count_of, level_of, steps_of
from nlp.details.magic import form_of, spell_of, twilight_of
from nlp.details.scope import scope_of
from nlp.details.weapons import tool_of
from nlp.post import Candidate, Post, Token, Who

AIMED = ("strike", "bite", "shoot", "burst", "throw", "cast", "amulet")
MOVES = ("step", "run", "jump", "fall", "dodge", "flee")
MEASURED = ("step", "run", "flee")
UNTARGETED = ("speak", "draw", "reload", "twilight", "transform", "door", "block", "dodge")
FARTHEST_PART = 4  # tokens between the words of one quotation
Details = dict[str, Any]


def span_of(post: Post, tokens: list[Token]) -> Span:
    start, end = min(t.start for t in tokens), max(t.end for t in tokens)
    return Span(start=start, end=end, quote=post.text[start:end])


def action_of(post: Post, candidate: Candidate, heads: set[Token]) -> Action:
    """`heads` are the words that carry the post's actions: each keeps its own details."""
    span = span_of(post, naming_words(candidate)).model_dump()
    chance = min(candidate.belief, candidate.chances.get(candidate.kind, 1))
    span["doubtful"] = thresholds.NOTICED < chance < thresholds.DOUBTFUL
    if candidate.said:
        return Action(kind=candidate.kind, **span, **_speech(candidate))
    scope = scope_of(post, candidate, heads)
    details = _attack(post, candidate, scope) | _move(post, candidate, scope)
    details |= _magic(post, candidate, scope)
    if candidate.echoes:
        details |= _echoed(action_of(post, candidate.echoes, heads), details)
    return Action(kind=candidate.kind, **span, **details)


def _echoed(first: Action, own: Details) -> Details:
    """What «и ещё раз» leaves unsaid is as it was the first time."""
    names_a_tool = own.get("weapon") or own.get("means")
    shared = ("name", "spell", "level", *(() if names_a_tool else ("weapon", "means")))
    shared += () if own.get("one_of") else ("target",)
    return {key: own.get(key) or getattr(first, key) for key in shared}


def naming_words(candidate: Candidate) -> list[Token]:
    """The head with the words that complete it, where they stand close."""
    head = candidate.head
    if candidate.said:
        return _first_part(candidate.said)
    words = [head, *candidate.arguments]
    if head.verb is None:
        words += [token for token in head.clause.tokens if token.has("@do")][:1]
    near = [
        t for t in words if abs(t.index - head.index) <= FARTHEST_PART and t.clause is head.clause
    ]
    return near + [part for token in near if token.mention for part in token.mention.tokens]


def _first_part(said: list[Token]) -> list[Token]:
    breaks = (i for i, (a, b) in enumerate(pairwise(said), 1) if b.index - a.index > FARTHEST_PART)
    return said[: next(breaks, None)]


def _speech(candidate: Candidate) -> Details:
    if candidate.kind == "speak":
        return {"words": len(candidate.said)}
    named = (token.person for token in candidate.said if token.who is Who.OTHER)
    return {"name": candidate.call, "target": next(named, None)}


def _attack(post: Post, candidate: Candidate, scope: list[Token]) -> Details:
    kind, tool = candidate.kind, tool_of(post, candidate, scope)
    details: Details = {"count": count_of(post, candidate, scope), "weapon": tool.name}
    if kind not in UNTARGETED:
        details["target"] = target_of(post, candidate, scope)
        details["one_of"] = None if details["target"] else namesakes_of(candidate, scope) or None
    is_aimed = kind in AIMED or candidate.is_own
    if is_aimed and len(several := targets_of(post, candidate)) > 1:
        details |= {"target": several[0], "other_targets": several[1:], "one_of": None}
    if is_aimed:
        details["zone"] = zone_of(post, candidate, scope)
    if kind in ("strike", "finish", "throw"):
        details["means"] = tool.means or (candidate.hints.means if kind == "strike" else None)
    return details


def _move(post: Post, candidate: Candidate, scope: list[Token]) -> Details:
    if candidate.kind not in MOVES:
        return {}
    steps = steps_of(post, candidate, scope) if candidate.kind in MEASURED else None
    return {"direction": direction_of(candidate, scope), "steps": steps}


def _magic(post: Post, candidate: Candidate, scope: list[Token]) -> Details:
    if candidate.kind == "twilight":
        layer, direction = twilight_of(post, candidate, scope)
        return {"layer": layer, "direction": direction}
    if candidate.kind == "transform":
        return {"direction": form_of(candidate)}
    if candidate.kind not in ("cast", "amulet", "dispel", "upkeep"):
        return {}
    named = spell_of(post, candidate, scope)
    level = level_of(post, scope, named.tokens if named else [])
    return {"level": level} | ({"name": named.spelling, "spell": named.spell} if named else {})
