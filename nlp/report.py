"""Turns an analysed post into the reading that the rest of the bot sees, and into spans."""

from itertools import dropwhile

from models.reading import Cue, MissReason, NearMiss, Reading, Verdict, Wound
from nlp.arbiter import thresholds
from nlp.arbiter.overrides import OVERRIDES
from nlp.arbiter.rivals import rivals_of, swaps_of
from nlp.details.actions import AIMED, action_of, naming_words, span_of
from nlp.details.sightings import sightings_of
from nlp.post import Candidate, Clause, Objection, Post, Token, Voice, Who
from nlp.spans import mark_reading
from nlp.stages.godmod import DEFENCES
from nlp.stages.verdicts import is_denied, is_planned
from nlp.stages.wounds import flies_past

MOST_MISSES = 20
MISSES: dict[Objection | None, MissReason] = {
    Objection.INTENTION: "intention",
    Objection.NEGATION: "negation",
    Objection.CONDITION: "condition",
    Objection.MEMORY: "memory",
    Objection.OTHER: "other",
    Objection.UNLIKELY: "unsure",
}
REASONS = {
    None: "действие автора",
    Objection.FIGURE: "оборот речи или другое значение слова",
    Objection.NOT_NARRATION: "внутри реплики или мысли",
    Objection.OTHER: "это делает не автор",
    Objection.MENTION: "только упомянуто",
    Objection.NEGATION: "отрицание",
    Objection.INTENTION: "намерение",
    Objection.CONDITION: "условие или предположение",
    Objection.MEMORY: "воспоминание",
    Objection.INVOLUNTARY: "случилось с автором не по его воле",
    Objection.REPEAT: "то же действие, названное ещё раз",
    Objection.SUPPRESSED: "в этом чате не считается действием",
    Objection.UNLIKELY: "по контексту не похоже на действие автора",
}


def publish(post: Post) -> None:
    taken = post.taken()
    heads = {candidate.head for candidate in taken}
    actions = (action_of(post, each, heads) for each in taken)
    reading = Reading(
        actions=tuple(sorted(actions, key=lambda action: action.start)),
        misses=_misses(post, heads),
        swaps=swaps_of(post, heads),
        godmod=tuple(span_of(post, _without_joint(clause)) for clause in post.godmod),
        wounds=tuple(
            Wound(**span_of(post, clause.tokens).model_dump(), zone=zone)
            for clause, zone in post.wounds.items()
        ),
        cues=_cues(post),
        sightings=sightings_of(post),
        tally=post.tally,
        rivals=rivals_of(post, heads),
        review=post.confidence < thresholds.SURE or any(map(is_planned, post.candidates)),
        in_character=_in_character(post),
        retorts=_retorts(post),
        reflective=any(map(_is_reflective, post.tokens)),
    )
    mark_reading(post.doc, reading)


def verdicts(post: Post) -> tuple[Verdict, ...]:
    worth = (c for c in post.candidates if not c.learned or c.belief >= thresholds.NEAR_MISS)
    return tuple(_verdict(post, each) for each in worth)


def _without_joint(clause: Clause) -> list[Token]:
    return list(dropwhile(lambda token: token.has("@joint"), clause.tokens)) or clause.tokens


def _is_near_miss(candidate: Candidate) -> bool:
    if candidate.objection and candidate.belief >= thresholds.NEAR_MISS:
        return True
    is_ruled_out = candidate.objection not in (Objection.UNLIKELY, Objection.OTHER)
    return is_ruled_out and candidate.objection in MISSES and not candidate.learned


def _misses(post: Post, heads: set[Token]) -> tuple[NearMiss, ...]:
    near = [candidate for candidate in post.candidates if _is_near_miss(candidate)]
    return tuple(
        NearMiss(
            action=action_of(post, each, heads).but(doubtful=False),
            reason="unknown" if each.learned else MISSES.get(each.objection, "unsure"),
            chance=1 if is_planned(each) else round(each.belief, 2),
        )
        for each in near[:MOST_MISSES]
    )


def _cues(post: Post) -> tuple[Cue, ...]:
    """In «выхватываю нож из-за спины» the back is the author's own."""
    attacking = {each.head.clause for each in post.taken() if each.kind in AIMED}
    drawing = {each.head.clause for each in post.taken() if each.kind == "draw"}
    drawing |= {
        c
        for c in post.clauses
        if c not in attacking and c.has("@weapon", "@gear") and c.has("спина")
    }
    return tuple(
        Cue(name=name, **span_of(post, tokens).model_dump())
        for name, tokens in post.cues
        if not any(token.norm == "не" for token in post.before(tokens[0], 1))
        and not (tokens[-1].has("@body") and tokens[0].clause in drawing)
    )


def _in_character(post: Post) -> int:
    """The length of the text between its asides."""
    total, start, end = 0, None, 0
    for token in post.tokens:
        if token.voice is Voice.ASIDE:
            total, start = total + (0 if start is None else end - start), None
        elif token.norm not in ("\n", ")", "(") or (start is not None and token.norm != "\n"):
            start, end = token.start if start is None else start, token.end
    return total + (0 if start is None else end - start)


def _retorts(post: Post) -> bool:
    """A wound, a miss, a defence that failed, or anything told of the author by name."""
    failed = (each for each in post.candidates if each.kind in DEFENCES and is_denied(post, each))
    told = (clause for clause in post.clauses if clause.tokens[0].voice is Voice.NARRATION)
    is_in_role = any(t.has("@nominative") and t.who is Who.AUTHOR for t in post.tokens)
    return bool(post.wounds) or is_in_role or any(failed) or any(map(_tells_of_an_attack, told))


def _tells_of_an_attack(clause: Clause) -> bool:
    subject = clause.verb.subject if clause.verb else None
    is_attack = subject is not None and subject.has("@shot", "@blow", "@spell", "@weapon")
    return (
        is_attack or flies_past(clause) or clause.has("промахнуться", "промахиваться", "промазать")
    )


def _is_reflective(token: Token) -> bool:
    return token.voice is Voice.THOUGHT or (
        token.voice is Voice.NARRATION and token.has("@think", "@feeling")
    )


def _verdict(post: Post, candidate: Candidate) -> Verdict:
    reason = REASONS[candidate.objection]
    if candidate.learned:
        reason += "; найдено по контексту, а не по словарю"
    if override := next((each for each in OVERRIDES if each.name == candidate.override), None):
        reason += f"; решает правило: {override.reason}"
    return Verdict(
        kind=candidate.kind,
        taken=candidate.objection is None,
        reason=reason,
        override=candidate.override,
        **span_of(post, naming_words(candidate)).model_dump(),
    )
