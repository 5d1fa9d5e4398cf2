"""Turns labelled posts into what the network is trained on."""

from dataclasses import dataclass
from typing import Any, get_args

from models.action import Action, Kind, Means, Span, Zone
from nlp.pipeline import analysed
from nlp.post import Post, Token, Voice
from nlp.stages.godmod import narrated_verbs
from nlp.tagger.features import describe, visible_tokens
from nlp.tagger.vectors import row_of
from training.labels import Labelled, Mention
from training.scenes import ALONE, AS_BOT, AS_CHECK, Knowledge, scene_of

# The questions that the network answers about each token. The weights keep their own copy.
HEADS: dict[str, list[Any]] = {
    "kind": [None, *(kind.value for kind in Kind)],
    "doer": ["author", "other"],
    "status": ["done", "again", "memory", "plan", "denied", "forced"],
    "zone": [None, *get_args(Zone)],
    "means": [None, *get_args(Means)],
    "armed": [False, True],
    "count": [1, 2, 3, 4],
    "wound": [None, "unplaced", *get_args(Zone)],
    "godmod": [False, True],
}
UNKNOWN = -100  # no answer is asked for


@dataclass(frozen=True)
class Deed:
    places: list[int]  # exactly one of these tokens should carry the action
    kind: int


@dataclass(frozen=True)
class Example:
    features: list[list[str]]
    rows: list[int]
    deeds: list[Deed]  # the author's, done in this post
    answers: dict[str, list[int]]  # by head and token
    verbs: list[int]  # the tokens that may decide for an opponent
    godmod: bool


def versions_of(labelled: Labelled) -> list[Example]:
    """The post with as much and as little of its fight as the reader may be told."""
    known = [AS_CHECK, *([AS_BOT] if labelled.in_full and not labelled.is_scene else [])]
    known += [ALONE] if labelled.previous and len(labelled.text) % 2 else []
    return [example_of(labelled, each) for each in known]


def example_of(labelled: Labelled, known: Knowledge = AS_CHECK) -> Example:
    if labelled.sealed:
        raise ValueError("a sealed set is never trained on")
    with analysed(
        labelled.text, scene_of(labelled, known), without=["tagger", "wholes", "report"]
    ) as doc:
        post: Post = doc._.post
    tokens = visible_tokens(post)
    places = {token: place for place, token in enumerate(tokens)}
    answers = _blank_answers(labelled, len(tokens))
    deeds, used = [], set[Token]()
    for mention in sorted(labelled.mentions, key=lambda each: each.action not in labelled.actions):
        carriers = [token for token in _carriers(post, mention.action) if token not in used]
        if not carriers:
            continue
        used.update(carriers)
        for token in (
            _words(post, mention.action) if mention.action.kind != Kind.SPEAK else carriers
        ):
            answers["kind"][places[token]] = answers["kind"][places[token]] or UNKNOWN
        for head, value in _answers(labelled, mention).items():
            for token in carriers[:1] if head == "kind" else carriers:
                answers[head][places[token]] = HEADS[head].index(value)
        if mention.action in labelled.actions:
            kind = HEADS["kind"].index(mention.action.kind)
            deeds.append(Deed([places[token] for token in carriers], kind))
    for wound in labelled.wounds if not labelled.is_scene else ():
        for token in _verbs_first(_words(post, wound))[:1]:
            answers["wound"][places[token]] = HEADS["wound"].index(wound.zone or "unplaced")
    verbs = [places[token] for token in _godmod_verbs(post, labelled)]
    return Example(
        describe(post, tokens), list(map(row_of, tokens)), deeds, answers, verbs, labelled.godmod
    )


def _blank_answers(labelled: Labelled, length: int) -> dict[str, list[int]]:
    """Where everything is labelled, a word with no label is nothing."""
    answers = {head: [UNKNOWN] * length for head in HEADS if head != "godmod"}
    if labelled.in_full:
        answers["kind"] = [0] * length
        answers["wound"] = [UNKNOWN if labelled.is_scene else 0] * length
    return answers


def _words(post: Post, span: Span) -> list[Token]:
    inside = post.within(span.start, span.end)
    return [token for token in inside if token.is_word and token.voice is not Voice.ASIDE]


def _verbs_first(tokens: list[Token]) -> list[Token]:
    return sorted(tokens, key=lambda token: token.verb is None)


def _carriers(post: Post, action: Action) -> list[Token]:
    """The word that the rules chose, if they agree; otherwise the network may choose."""
    inside = _words(post, action)
    agreeing = [c for c in post.candidates if c.kind == action.kind and c.head in inside]
    if agreeing:
        return [min(agreeing, key=lambda c: (not c.said, c.objection is not None)).head]
    if action.kind == "speak" and (len(inside) > 3 or any(t.markup == "quote" for t in inside)):
        return inside[:1]
    content = [token for token in inside if not token.has("@preposition", "@pronoun")] or inside
    return _verbs_first(content)


def _answers(labelled: Labelled, mention: Mention) -> dict[str, Any]:
    action, is_own = mention.action, mention.by == labelled.actor.name
    answers: dict[str, Any] = {"kind": action.kind, "doer": "author" if is_own else "other"}
    if is_own or labelled.is_scene:
        answers["status"] = mention.status
    if is_own and mention.status == "done":
        answers |= {"zone": action.zone, "count": min(action.count, 4)}
        answers |= {"means": action.means} if action.kind == Kind.STRIKE else {}
        if labelled.in_full and not labelled.is_scene and action.kind == Kind.STRIKE:
            answers["armed"] = action.weapon is not None
    return answers


def _godmod_verbs(post: Post, labelled: Labelled) -> list[Token]:
    verbs = [] if labelled.is_scene else narrated_verbs(post)
    marked = [token for span in labelled.godmod_words for token in _words(post, span)]
    return [verb for verb in verbs if verb in marked] or verbs
