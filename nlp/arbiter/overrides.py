"""The cases in which the rules decide and the tagger has no say. The first that fits names it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from models.scene import Markup
from nlp.arbiter.plain import PLAIN, plain_words
from nlp.arbiter.terse import TERSE
from nlp.post import Candidate, Post, Token, Voice, Who
from nlp.stages.moods import is_flashback, spends_the_turn
from nlp.stages.verdicts import is_denied, is_planned
from nlp.stages.wholes import WHOLE
from nlp.stages.wounds import flies_past, takes_a_hit


@dataclass(frozen=True)
class Override:
    name: str
    reason: str  # for `check --explain`
    words: Callable[[Post], Iterable[Token]]


def _words(candidates: Iterable[Candidate]) -> list[Token]:
    return [token for each in candidates for token in (each.head, *each.arguments)]


def _taught(post: Post) -> list[Token]:
    return _words(each for each in post.candidates if each.fixed)


def _announced(post: Post) -> list[Token]:
    """Words for the referee, the target of a call, and a «твой ход», «Ход?» or «Ход:»."""
    announced = (tokens for name, tokens in post.cues if name in post.scene.announcements)
    found = [token for tokens in announced for token in tokens]
    found += [each.head for each in post.taken() if spends_the_turn(each.head)]
    found += [token for each in post.candidates if each.call for token in each.said[1:]]
    found += [
        t
        for owner, t in pairwise(post.tokens)
        if t.has("ход") and owner.has("твой", "ваш", "мой", "чей")
    ]
    marks = pairwise(post.tokens)
    return found + [t for t, mark in marks if t.has("ход") and mark.norm in ("?", ":")]


def _marked_up(post: Post) -> list[Token]:
    """The tagger knows only the usual punctuation."""
    is_own = post.scene.markup != Markup()
    return [token for token in post.tokens if is_own and token.voice is not Voice.NARRATION]


def _gear(post: Post) -> list[Token]:
    """Only the sheet knows that «огонь алхимика» is thrown and not cast."""
    return [
        each.head
        for each in post.taken()
        if each.kind in ("throw", "item", "amulet")
        and each.head.doer is Who.AUTHOR
        and any(token.has("@gear") for token in each.arguments)
    ]


def _denied(post: Post) -> list[Token]:
    return [each.head for each in post.candidates if is_denied(post, each)]


def _recalled(post: Post) -> list[Token]:
    return [
        each.head for each in post.candidates if each.objection and is_flashback(each.head.clause)
    ]


def _planned(post: Post) -> list[Token]:
    return [each.head for each in post.candidates if is_planned(each)]


def _not_done(post: Post) -> list[Token]:
    """A hit taken, a shot that flies past, and a knife that tumbles are not the author's deeds."""
    spared = list(filter(flies_past, post.clauses))
    suffered = [
        clause for clause in post.wounds if clause.verb and takes_a_hit(clause, clause.verb)
    ]
    tumbling = [
        each.head
        for each in post.candidates
        if each.kind in ("fall", "jump")
        and each.head.is_form("gerund")
        and each.head.doer is Who.OWN_THING
    ]
    return [token for clause in spared + suffered for token in clause.tokens] + tumbling


OVERRIDES = (
    Override("taught", "слово из правил чата", _taught),
    Override("announced", "объявление по правилам боя", _announced),
    Override("markup", "разметка, принятая в чате", _marked_up),
    Override("gear", "вещь из анкеты", _gear),
    Override("denied", "прямое отрицание", _denied),
    Override("recalled", "рассказ о прошлом", _recalled),
    Override("suffered", "это происходит с автором или с вещью", _not_done),
    Override("planned", "сказано как план", _planned),
    # This one yields where the tagger is sure of the contrary.
    Override(PLAIN, "простая фраза", plain_words),
    # These two act on what the tagger has decided, and so claim no words beforehand.
    Override(TERSE, "действие названо отрывисто", lambda post: ()),
    Override(WHOLE, "как правила делят и соединяют действия", lambda post: ()),
)


def overridden(post: Post) -> dict[Token, str]:
    return {token: each.name for each in reversed(OVERRIDES) for token in each.words(post)}
