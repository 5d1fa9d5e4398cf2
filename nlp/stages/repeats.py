"""One deed told twice, or in phases, is one action."""

from nlp.post import Candidate, Objection, Post, Token, Voice, Who
from nlp.stages.speech import attribution_of

# However many motions these take, two sentences hold one of each.
ONCE = ("reload", "transform", "meditate", "flee", "guard", "drink", "finish", "unstake", "upkeep")
# The first kind is only a phase of the second when the two stand together.
PHASES = {
    "dodge": ("jump", "step", "crouch", "fall", "run"),
    "strike": ("finish",),
    "shoot": ("burst", "finish", "reload"),
    "step": ("twilight", "flee", "run", "jump", "fall"),
    "run": ("flee",),
    "bite": ("drink",),
    "cast": ("amulet", "upkeep", "dispel"),
    "block": ("guard",),
}
FARTHEST_PHASE = 12  # tokens


def merge_repeats(post: Post) -> None:
    _merge_attributions(post)
    kept: list[Candidate] = []
    for candidate in (each for each in post.taken() if not each.said):
        for earlier in reversed(kept[-3:]):
            if _is_phase(earlier, candidate) or _is_run_up(earlier, candidate):
                absorb(candidate, earlier)
                kept.remove(earlier)
            elif _is_phase(candidate, earlier) or _is_retelling(earlier, candidate):
                absorb(earlier, candidate)
                break
        else:
            kept.append(candidate)


def absorb(main: Candidate, other: Candidate) -> None:
    other.objection = Objection.REPEAT
    main.retellings += [other, *other.retellings]


def _merge_attributions(post: Post) -> None:
    """«кричу я» beside direct speech is that same speech."""
    verbs = {attribution_of(post, each.said) for each in post.candidates if each.said}
    for candidate in post.candidates:
        head = candidate.head
        is_reported = candidate.kind == "speak" and not candidate.said
        if is_reported and (head in verbs or _is_beside_speech(post, head)):
            candidate.objection = Objection.REPEAT


def _is_beside_speech(post: Post, verb: Token) -> bool:
    around = post.before(verb, 6) + post.after(verb, 8)
    return any(token.voice is Voice.SPEECH or token.markup == "quote" for token in around)


def _is_phase(phase: Candidate, whole: Candidate) -> bool:
    if _is_distance_of(phase, whole):
        return True
    if whole.kind not in PHASES.get(phase.kind, ()) or phase.head.sentence != whole.head.sentence:
        return False
    first, second = sorted((phase.head, whole.head), key=lambda token: token.index)
    if first.clause is second.clause:
        return True
    if second.clause.has("@then") or second.index - first.index > FARTHEST_PHASE:
        return False
    if phase.kind in ("step", "shoot"):
        return second is phase.head and second.is_form("gerund")
    by_gerund = first.is_form("gerund") or second.is_form("gerund")
    return by_gerund or (phase.kind == "dodge" and second.clause.opener in (":", "—"))


def _is_distance_of(measure: Candidate, move: Candidate) -> bool:
    """«Бегу к ней, пять шагов»."""
    noun, verb = measure.head, move.head
    is_move = move.kind in ("step", "run") and verb.verb is not None
    follows = noun.clause.verb is None and verb.clause in noun.clause.earlier(2)
    return is_move and noun.has("@distance") and follows and not noun.clause.has("@then", "@joint")


def _is_run_up(first: Candidate, second: Candidate) -> bool:
    """«хромая, отхожу»: the gerund only says how."""
    a, b = first.head, second.head
    is_manner = a.verb is not None and a.verb.form == "gerund" and not a.verb.perfective
    return first.kind == second.kind and is_manner and a.clause.after is b.clause


def _is_retelling(first: Candidate, second: Candidate) -> bool:
    a, b = first.head, second.head
    if first.kind != second.kind or b.sentence - a.sentence > 1:
        return False
    if a.clause is b.clause or first.kind in ONCE:
        return True
    if b.clause.has("@again", "@then") or (a.verb is None and b.verb is None):
        return False
    if b.doer is Who.OWN_THING:
        return True
    if a.sentence != b.sentence or (_names_a_spell(first) and _names_a_spell(second)):
        return False
    explains = b.is_form("gerund", "infinitive") and b.clause.before is a.clause
    return explains or first.kind in ("cast", "stand") or _uses_the_same_thing(first, second)


def _names_a_spell(candidate: Candidate) -> bool:
    return any(t.has("@spell_name", "@title") for t in (candidate.head, *candidate.arguments))


def _uses_the_same_thing(first: Candidate, second: Candidate) -> bool:
    a, b = ({t.word.lemma for t in c.arguments if not t.has("@pronoun")} for c in (first, second))
    return first.kind in ("amulet", "item", "dispel") and (not a or not b or a == b)
