"""Turns labelled posts into what the network is trained on."""

from dataclasses import dataclass

from models.action import Action
from nlp.pipeline import analyse
from nlp.post import Post, Token, Voice
from nlp.tagger.features import describe, visible_tokens
from nlp.tagger.network import HEADS
from nlp.tagger.vectors import row_of
from training.labels import Labelled


@dataclass(frozen=True)
class Deed:
    places: list[int]  # exactly one of these tokens should carry the action
    answers: dict[str, int]  # by head


@dataclass(frozen=True)
class Example:
    features: list[list[str]]
    rows: list[int]
    deeds: list[Deed]
    verbs: list[int]  # the tokens that may decide for an opponent
    godmod: bool


def example_of(labelled: Labelled) -> Example:
    if labelled.sealed:
        raise ValueError("the final test set is never trained on")
    post = analyse(labelled.text, labelled.scene, without=["tagger"])
    tokens = visible_tokens(post)
    deeds, used = [], set[Token]()
    for action in labelled.actions:
        if carriers := [token for token in _carriers(post, action) if token not in used]:
            used.update(carriers)
            deeds.append(Deed([tokens.index(token) for token in carriers], _answers(action)))
    verbs = [i for i, token in enumerate(tokens) if token.verb and token.voice is Voice.NARRATION]
    return Example(
        describe(post, tokens), [row_of(t) for t in tokens], deeds, verbs, labelled.godmod
    )


def _carriers(post: Post, action: Action) -> list[Token]:
    """The word that the rules chose, if they agree; otherwise the network may choose."""
    inside = [
        t
        for t in visible_tokens(post)
        if t.is_word and action.start < t.end and t.start < action.end
    ]
    agreeing = [c for c in post.candidates if c.kind == action.kind and c.head in inside]
    if agreeing:
        return [min(agreeing, key=lambda c: (not c.said, c.objection is not None)).head]
    if action.kind == "speak" and (len(inside) > 3 or any(t.markup == "quote" for t in inside)):
        return inside[:1]
    return [token for token in inside if not token.has("@preposition", "@pronoun")] or inside


def _answers(action: Action) -> dict[str, int]:
    values = {
        "kind": action.kind,
        "zone": action.zone,
        "means": action.means,
        "count": min(action.count, 4),
    }
    return {head: HEADS[head].index(value) for head, value in values.items()}
