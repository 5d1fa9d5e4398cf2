"""One deed told twice, or in phases, is one action."""

from nlp.post import Candidate, Objection, Post, Token, Voice
from nlp.stages.speech import attribution_of

EVASIONS = ("jump", "step", "crouch", "fall", "run")
# However many motions these take, a post holds one of each.
ONCE = ("reload", "transform", "meditate", "flee", "guard", "drink", "finish", "unstake", "upkeep")
# The first kind is only a phase of the second when the two stand together.
PHASES = {
    "dodge": EVASIONS,
    "strike": ("finish",),
    "shoot": ("burst", "finish"),
    "step": ("twilight", "flee", "run", "jump", "fall"),
    "run": ("flee",),
    "bite": ("drink",),
    "cast": ("amulet", "upkeep", "dispel"),
    "block": ("guard",),
}


def merge_repeats(post: Post) -> None:
    _merge_attributions(post)
    kept: list[Candidate] = []
    for candidate in post.taken():
        if candidate.said:
            continue
        for earlier in reversed(kept[-3:]):
            if _is_phase(earlier, candidate):
                _absorb(candidate, earlier)
                kept.remove(earlier)
            elif _is_phase(candidate, earlier) or _is_retelling(earlier, candidate):
                _absorb(earlier, candidate)
                break
        else:
            kept.append(candidate)


def _absorb(main: Candidate, other: Candidate) -> None:
    other.objection = Objection.REPEAT
    main.retellings += [other, *other.retellings]


def _merge_attributions(post: Post) -> None:
    """«кричу я» beside direct speech is that same speech."""
    spoken = [candidate for candidate in post.candidates if candidate.said]
    verbs = {attribution_of(post, candidate.said) for candidate in spoken}
    for candidate in post.taken():
        head = candidate.head
        if (
            candidate.kind == "speak"
            and not candidate.said
            and (head in verbs or _is_beside_speech(post, head))
        ):
            candidate.objection = Objection.REPEAT


def _is_beside_speech(post: Post, verb: Token) -> bool:
    return any(
        t.voice is Voice.SPEECH or t.markup == "quote"
        for t in post.before(verb, 6) + post.after(verb, 8)
    )


def _is_phase(phase: Candidate, whole: Candidate) -> bool:
    if whole.kind not in PHASES.get(phase.kind, ()) or phase.head.sentence != whole.head.sentence:
        return False
    first, second = sorted((phase.head, whole.head), key=lambda token: token.index)
    if first.clause is second.clause:
        return True
    if second.clause.has("@then") or second.index - first.index > 12:
        return False
    by_gerund = first.is_form("gerund") or second.is_form("gerund")
    if phase.kind == "step":
        return by_gerund and second is phase.head and second.is_form("gerund")
    return by_gerund or (phase.kind == "dodge" and second.clause.opener in (":", "—"))


def _is_retelling(first: Candidate, second: Candidate) -> bool:
    a, b = first.head, second.head
    if first.kind != second.kind or b.sentence - a.sentence > 1:
        return False
    if a.clause is b.clause or first.kind in ONCE:
        return True
    if b.clause.has("@again", "@then") or (a.verb is None and b.verb is None):
        return False
    if b.doer.value == "own_thing":
        return True
    if (
        a.sentence != b.sentence
        or first.kind == "cast"
        and _names_spell(first)
        and _names_spell(second)
    ):
        return False
    is_detail = b.is_form("gerund", "infinitive") and b.clause.before is a.clause
    return is_detail or (
        first.kind in ("cast", "amulet", "item", "dispel", "stand")
        and not second.arguments[1:]
        and _is_same_thing(first, second)
    )


def _names_spell(candidate: Candidate) -> bool:
    return any(token.mention for token in (candidate.head, *candidate.arguments))


def _is_same_thing(first: Candidate, second: Candidate) -> bool:
    a, b = (
        {t.word.lemma for t in each.arguments if not t.has("@pronoun")} for each in (first, second)
    )
    return first.kind in ("cast", "stand") or not a or not b or a == b
