"""What a post states besides its actions: the author's wounds, and an opponent's fate."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

from models.action import Zone
from nlp.arbiter import thresholds
from nlp.details.aim import zone_named
from nlp.post import Clause, Post, Voice
from nlp.stages.godmod import denied_defences, narrated_verbs
from nlp.stages.wounds import hurt_parts, is_outright, is_spared
from nlp.tagger.answers import Answers


def weigh_wounds(post: Post, answers: Answers) -> None:
    """A sentence admits one wound for each zone, however many clauses describe it."""
    chances: dict[Clause, Counter[Any]] = defaultdict(Counter)
    for place, token in enumerate(answers.tokens):
        is_told = token.is_word and token.voice is Voice.NARRATION
        if is_told and answers.heads["wound"][place, 0] < 1 - thresholds.NOTICED:
            chances[token.clause].update(answers.of("wound", place))
            del chances[token.clause][None]
    found = {clause: zone for clause, zone in post.wounds.items() if is_outright(clause)}
    for _, group in groupby(chances, key=lambda clause: clause.tokens[0].sentence):
        totals = {
            clause: sum(chances[clause].values()) for clause in group if not is_spared(clause)
        }
        if sum(totals.values()) >= thresholds.WOUND:
            for clause, total in totals.items():
                if total >= min(max(totals.values()), thresholds.ANOTHER_WOUND):
                    found.setdefault(clause, _zone(post, clause, chances[clause]))
    told = {(clause.tokens[0].sentence, zone): clause for clause, zone in reversed(found.items())}
    post.wounds = {clause: found[clause] for clause in post.clauses if clause in told.values()}


def _zone(post: Post, clause: Clause, chances: Counter[Any]) -> Zone | None:
    """Only a zone that the post names: in the clause, or else close by."""
    around = post.before(clause.tokens[0], 14) + post.after(clause.tokens[-1], 8)
    around = [token for token in around if token.preposition not in ("мимо", "над")]
    named = [zone for zone in map(zone_named, hurt_parts(clause)) if zone]
    nearby = [None, *filter(None, map(zone_named, around))]
    return max(named or nearby, key=lambda zone: chances[zone or "unplaced"])


def weigh_godmod(post: Post, answers: Answers) -> None:
    """The odds of a post's verbs add up to the odds of the post."""
    # With no previous post to compare, what comes before the author's first deed is retold.
    first = next((each.head.index for each in post.taken() if not post.scene.previous), 0)
    verbs = {verb for verb in narrated_verbs(post) if verb.index >= first}
    odds = {
        token: float(yes / max(no, 1e-6))
        for token, (no, yes) in zip(answers.tokens, answers.heads["godmod"], strict=True)
        if token in verbs
    }
    total, top = sum(odds.values()), max(odds.values(), default=0)
    decides = total / (1 + total) >= thresholds.GODMOD
    likeliest = (token.clause for token in odds if decides and odds[token] >= top / 3)
    post.godmod = list(dict.fromkeys((*denied_defences(post), *likeliest)))
