"""Turns a candidate into an action with its details."""

from typing import Any

from models.action import Action, Span
from nlp.details.aim import direction_of, marked_direction, target_of, zone_of
from nlp.details.numbers import count_of, layer_of, level_of, steps_of
from nlp.details.scope import scope_of
from nlp.details.weapons import tool_of
from nlp.post import Candidate, Mention, Post, Token, Voice, Who
from nlp.words.inflection import nominative

AIMED = ("strike", "bite", "shoot", "burst", "throw", "cast", "amulet")
MOVES = ("step", "run", "jump", "fall", "dodge", "flee")
UNTARGETED = ("speak", "draw", "reload", "twilight", "transform", "door", "block", "dodge")
Details = dict[str, Any]


def span_of(post: Post, tokens: list[Token]) -> Span:
    start, end = min(t.start for t in tokens), max(t.end for t in tokens)
    return Span(start=start, end=end, quote=post.text[start:end])


def action_of(post: Post, candidate: Candidate, heads: set[Token]) -> Action:
    span = span_of(post, naming_words(post, candidate)).model_dump()
    if candidate.said:
        return Action(kind=candidate.kind, **span, **_speech(candidate))
    scope = scope_of(post, candidate, heads - {candidate.head})
    kind, tool = candidate.kind, tool_of(post, candidate, scope)
    details: Details = {"count": count_of(post, candidate, scope), "weapon": tool.name}
    if kind not in UNTARGETED:
        details["target"] = target_of(post, candidate, scope)
    if kind in AIMED:
        details["zone"] = zone_of(post, scope)
    if kind in ("strike", "finish", "throw"):
        details["means"] = tool.means
    if kind in MOVES:
        details["direction"] = direction_of(post, candidate, scope)
    if kind in ("step", "run"):
        details["steps"] = steps_of(post, scope)
    if kind in ("cast", "amulet", "dispel", "upkeep"):
        details |= _spell(post, candidate, scope)
    if kind == "twilight":
        details |= _layer(post, candidate, scope)
    if kind == "transform":
        details["direction"] = _form(candidate, scope)
    return Action(kind=kind, **span, **details)


def naming_words(post: Post, candidate: Candidate) -> list[Token]:
    """The head with the words that complete it, where they stand close."""
    head = candidate.head
    if candidate.said:
        return _first_part(candidate.said)
    words = [head, *candidate.arguments]
    if head.verb is None:
        words += [token for token in head.clause.tokens if token.has("@do")][:1]
    words = [t for t in words if abs(t.index - head.index) <= 4 and t.clause is head.clause]
    return words + [part for token in words if token.mention for part in token.mention.tokens]


def _first_part(said: list[Token]) -> list[Token]:
    for i in range(1, len(said)):
        if said[i].index - said[i - 1].index > 4:
            return said[:i]
    return said


def _speech(candidate: Candidate) -> Details:
    if candidate.kind == "speak":
        return {"words": len(candidate.said)}
    named = (token.person for token in candidate.said if token.who is Who.OTHER)
    return {"name": candidate.call, "target": next(named, None)}


def _spell(post: Post, candidate: Candidate, scope: list[Token]) -> Details:
    mention = _spell_mention(post, candidate, scope)
    if mention is None:
        return {"name": _unlisted_spell(post, candidate), "level": level_of(post, scope, [])}
    level = level_of(post, scope, mention.tokens)
    return {"name": mention.spelling, "spell": mention.spell, "level": level}


def _spell_mention(post: Post, candidate: Candidate, scope: list[Token]) -> Mention | None:
    near = [candidate.head, *candidate.arguments, *scope]
    if candidate.kind == "cast":
        around = post.after(candidate.head, 20) + post.before(candidate.head, 14)
        near += [
            t
            for t in around
            if t.has("@spell") and t.voice is not Voice.ASIDE and t.doer is not Who.OTHER
        ]
    spells = (
        t.mention for t in near if t.has("@spell_name", "@title") or (t.mention and t.mention.spell)
    )
    return next(spells, None)


def _unlisted_spell(post: Post, candidate: Candidate) -> str | None:
    """«кастую ледяную иглу»: the object of a verb of casting, with its adjectives."""
    if candidate.kind != "cast":
        return None
    words = [
        t
        for t in candidate.head.clause.tokens
        if not t.preposition and not t.has("@person", "@pronoun", "@preposition")
    ]
    nouns = [t for t in words if t.has("@magic", "@ward") and not t.has("@any_spell")]
    if not nouns and candidate.head.has("@cast"):
        nouns = [
            t
            for t in words
            if t.word.pos == "NOUN"
            and not t.verb
            and t.index > candidate.head.index
            and not t.has("@any_spell", "@body", "раз")
            and (t.in_case("accs") or t.in_case("gent"))
        ]
    if not nouns:
        return None
    before = [
        t
        for t in post.before(nouns[0], 1)
        if t.word.pos == "ADJF" and "Apro" not in t.word.tags and not t.has("@not_title")
    ]
    after = [
        t
        for t in post.after(nouns[0], 1)
        if t in words and t.word.pos == "NOUN" and "gent" in t.word.cases
    ]
    return nominative([token.norm for token in (*before, nouns[0], *after)])


def _layer(post: Post, candidate: Candidate, scope: list[Token]) -> Details:
    layer, way = layer_of(post, scope), marked_direction(candidate)
    own = candidate.head.clause.tokens
    leaves = any(t.has("@reality") and t.preposition in ("в", "на", "к") for t in scope) or any(
        t.has("сумрак", "тень") and t.preposition == "из" for t in own
    )
    if layer is None and (leaves or (way == "outward" and not any(t.has("слой") for t in own))):
        return {"layer": 0, "direction": "outward"}
    if layer is None and any(
        token.has("глубоко", "глубокий", "глубже", "ниже", "следующий") for token in own
    ):
        return {"direction": "inward"}
    if layer is None and any(token.has("выше", "предыдущий") for token in own):
        return {"direction": "outward"}
    return (
        {"layer": 1, "direction": "inward"} if layer is None else {"layer": layer, "direction": way}
    )


def _form(candidate: Candidate, scope: list[Token]) -> str:
    human = any(
        t.has("@human", "обратно") and t.preposition != "из"
        for t in scope
        if t.clause is candidate.head.clause
    )
    sheds = marked_direction(candidate) == "outward"
    return (
        "outward"
        if human != (sheds and human and candidate.head.has("сбросить", "сбрасывать"))
        or (sheds and not human)
        else "inward"
    )
