"""The deeds that the author's own sum lists."""

from itertools import groupby

from models.action import Action
from nlp.details.numbers import figure_of
from nlp.details.sums import entry_kind, shape_of
from nlp.lexicon import lexicon
from nlp.lexicon.frame import NONE
from nlp.post import Post, Token


def list_entries(post: Post) -> None:
    if not post.tally:
        return
    tokens = [
        token for token in post.within(post.tally.start, post.tally.end) if token.markup == "tally"
    ]
    lettered = zip(tokens, shape_of(tokens), strict=True)
    entries = (
        list(entry)
        for is_name, entry in groupby(lettered, lambda pair: pair[1] in "cevw")
        if is_name
    )
    listed = (_entry(post, [token for token, _ in entry]) for entry in entries)
    post.tally = post.tally.but(listed=tuple(filter(None, listed)))


def _entry(post: Post, words: list[Token]) -> Action | None:
    start, end = words[0].start, words[-1].end
    kind = next(filter(None, map(entry_kind, words)), None)
    named = next((token.mention for token in words if token.has("@spell_name")), None)
    if named and kind in (None, "cast"):
        action = Action(kind="cast", name=named.spelling, spell=named.spell)
    elif kind := kind or next(filter(None, map(_framed_kind, words)), None):
        count = 1 if kind in ("step", "run", "speak") else figure_of(words[0])
        action = Action(kind=kind, count=count or 1)
    else:
        return None
    return action.but(start=start, end=end, quote=post.text[start:end])


def _framed_kind(token: Token) -> str | None:
    frames = lexicon().frames.get(token.lemma, ())
    return next((frame.kind for frame in frames if not frame.needs and frame.kind != NONE), None)
