"""Joins the votes of the tagger and the rules, and measures how sure the result is."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from models.scene import Markup
from nlp.lexicon.frame import NONE, Frame
from nlp.post import Candidate, Hints, Objection, Post, Token, Voice, Who
from nlp.stages.godmod import find_godmod, fresh_verbs
from nlp.stages.speech import attribution_of
from nlp.stages.verdicts import is_planned, lands_on_author
from nlp.tagger.features import describe, visible_tokens
from nlp.tagger.network import HEADS, Ensemble, Floats, shipped
from nlp.tagger.plain import is_plain, plain_deeds
from nlp.tagger.vectors import row_of

KINDS = [str(kind) for kind in HEADS["kind"]]
RULE_VOTE = 0.2  # the rules' share of the final probability
NOTICED = 0.01  # below this probability a word is plainly no action
NEAR_MISS = 0.15
TAKEN = 0.43
HINTED = 0.2  # the least probability of a detail that the rules did not find
GODMOD, GODMOD_WITH_RULES = 0.6, 0.15  # the probability needed without and with a rule
WINDOW = 200  # tokens
LONGEST_UTTERANCE = 80  # tokens


@dataclass
class Proposal:
    """One action that the votes suggest, perhaps spread over neighbouring words."""

    place: int
    token: Token
    kinds: Floats  # the probability of each kind

    @property
    def kind(self) -> str:
        return KINDS[int(self.kinds.argmax())]

    @property
    def belief(self) -> float:
        return min(1.0, float(self.kinds.max()))

    @property
    def certainty(self) -> float:
        """The probability that the decision about it is right."""
        return self.belief if self.belief >= TAKEN else max(0.0, 1 - float(self.kinds.sum()))


def consult_tagger(post: Post) -> None:
    if not is_plain(post):
        weigh(post, shipped(), RULE_VOTE)


def weigh(post: Post, ensemble: Ensemble, rule_vote: float) -> None:
    tokens = visible_tokens(post)
    if not tokens:
        return
    heads = _predict(post, ensemble, tokens)
    known = {candidate.head: candidate for candidate in post.candidates}
    ruled = _rule_votes(tokens, known)
    settled = _settled(post)
    for each in post.candidates:
        each.belief = float(each.head in settled)
    for proposal in _proposals(tokens, heads["kind"] * (1 - rule_vote) + ruled * rule_vote, ruled):
        if proposal.token not in settled:
            post.confidence *= proposal.certainty
            if candidate := _decide(post, proposal, known.get(proposal.token)):
                candidate.belief = proposal.belief
                candidate.hints = _hints(heads, proposal.place)
                known[proposal.token] = candidate
    post.candidates = sorted(known.values(), key=lambda candidate: candidate.head.index)
    find_godmod(post)  # again, since the author's first deed may have changed
    _weigh_godmod(post, tokens, heads["godmod"])


def _predict(post: Post, ensemble: Ensemble, tokens: list[Token]) -> dict[str, Floats]:
    """The networks have seen only posts of ordinary length, so a long one goes in parts."""
    described, rows = describe(post, tokens), [row_of(token) for token in tokens]
    cuts = [0]
    for place, token in enumerate(tokens):
        if place - cuts[-1] >= (WINDOW if token.opens_sentence else 2 * WINDOW):
            cuts.append(place)
    parts = [ensemble.predict(described[a:b], rows[a:b]) for a, b in pairwise([*cuts, len(tokens)])]
    return {head: np.concatenate([part[head] for part in parts]) for head in HEADS}


def _rule_votes(tokens: list[Token], known: dict[Token, Candidate]) -> Floats:
    votes = np.zeros((len(tokens), len(KINDS)), dtype=np.float32)
    for place, token in enumerate(tokens):
        candidate = known.get(token)
        if candidate and candidate.objection is None and candidate.kind in KINDS:
            votes[place, KINDS.index(candidate.kind)] = 1
    return votes


def _settled(post: Post) -> set[Token]:
    """Words whose meaning the scene or the chat's own markup has fixed."""
    settled = {t for c in post.candidates if c.fixed for t in (c.head, *c.arguments, *c.said)}
    settled |= {token for _, tokens in post.cues for token in tokens}
    settled |= {token for each in post.candidates if each.call for token in each.said[1:]}
    settled |= {t for t, mark in pairwise(post.tokens) if t.has("ход") and mark.norm == "?"}
    settled |= {t for each in plain_deeds(post) for t in (each.head, *each.arguments)}
    settled |= {each.head for each in post.taken() if _uses_gear(each)}
    settled |= {each.head for each in post.candidates if _is_ruled_out(post, each)}
    if post.scene.markup != Markup():
        settled |= {token for token in post.tokens if token.voice is not Voice.NARRATION}
    return settled


def _is_ruled_out(post: Post, candidate: Candidate) -> bool:
    """Cases that the rules get right more often than the tagger, and that a referee can verify."""
    if candidate.said:
        verb = attribution_of(post, candidate.said)
        return (
            verb is not None
            and verb.subject is not None
            and verb.subject.has("@name")
            and verb.doer is Who.OTHER
        )
    is_denied = any(token.norm == "не" for token in post.before(candidate.head, 1))
    is_denied &= candidate.objection is Objection.NEGATION
    return is_planned(candidate) or is_denied or lands_on_author(candidate)


def _uses_gear(candidate: Candidate) -> bool:
    """Only the sheet knows that «огонь алхимика» is thrown and not cast."""
    is_used = candidate.kind in ("throw", "item", "amulet") and candidate.head.doer is Who.AUTHOR
    return is_used and any(token.has("@gear") for token in candidate.arguments)


def _proposals(tokens: list[Token], votes: Floats, ruled: Floats) -> list[Proposal]:
    votes[:, 0] = 0
    strength, is_ruled = votes.sum(axis=1), ruled.sum(axis=1) > 0
    places = [int(i) for i in np.flatnonzero((strength > NOTICED) | is_ruled) if tokens[i].is_word]
    found: dict[int, Proposal] = {}
    for place in sorted(places, key=lambda i: (not is_ruled[i], -strength[i])):
        proposal = Proposal(place, tokens[place], votes[place])
        near = (found[i] for i in range(place - 6, place + 7) if i in found and not is_ruled[place])
        if twin := next((each for each in near if _is_same_deed(each, proposal)), None):
            twin.kinds = twin.kinds + proposal.kinds
        else:
            found[place] = proposal
    return list(found.values())


def _is_same_deed(first: Proposal, second: Proposal) -> bool:
    """The networks agree on «принял на щит», but not on which word carries it."""
    together = first.token.clause is second.token.clause
    return together and first.kind == second.kind and first.belief + second.belief < 1.5


def _decide(post: Post, proposal: Proposal, candidate: Candidate | None) -> Candidate | None:
    if proposal.belief >= TAKEN:
        if candidate is None or candidate.kind != proposal.kind:
            candidate = _learned(post, proposal, candidate)
        candidate.objection = None
    elif candidate and candidate.objection is None:
        candidate.objection = Objection.UNLIKELY
    elif proposal.belief >= NEAR_MISS and (candidate is None or candidate.kind == NONE):
        candidate = _learned(post, proposal, candidate)
        candidate.objection = Objection.UNLIKELY
    elif proposal.belief >= NEAR_MISS and candidate and candidate.objection is Objection.MENTION:
        candidate.objection = Objection.UNLIKELY
    return candidate


def _learned(post: Post, proposal: Proposal, replaced: Candidate | None) -> Candidate:
    token = proposal.token
    arguments = replaced.arguments if replaced else []
    candidate = Candidate(token, Frame(proposal.kind), arguments, learned=True)
    if proposal.kind == "speak" and not (token.has("@say") and token.voice is Voice.NARRATION):
        candidate.said = _utterance_from(post, token)
    if proposal.kind == "call":
        candidate.said = [token]
        candidate.call = "attack" if token.has("атака", "атаковать") else "end"
    return candidate


def _utterance_from(post: Post, first: Token) -> list[Token]:
    """Speech that no dash marks runs to the end of its quotation, or else of its sentence."""
    said = [first]
    for token in post.after(first, LONGEST_UTTERANCE):
        is_over = token.sentence != first.sentence or (token.verb and token.has("@say"))
        if token.markup != first.markup or token.norm in "*\n" or (is_over and not first.markup):
            break
        if token.is_word:
            said.append(token)
    return said


def _hints(heads: dict[str, Floats], place: int) -> Hints:
    def likeliest(head: str) -> Any:
        choice = 1 + int(heads[head][place, 1:].argmax())
        return HEADS[head][choice] if heads[head][place, choice] >= HINTED else None

    return Hints(zone=likeliest("zone"), means=likeliest("means"))


def _weigh_godmod(post: Post, tokens: list[Token], scores: Floats) -> None:
    """The odds of a post's verbs add up to the odds of the post."""
    fresh = set(fresh_verbs(post))
    odds = {
        token: float(yes / max(no, 1e-6))
        for token, (no, yes) in zip(tokens, scores, strict=True)
        if token in fresh
    }
    total, top = sum(odds.values()), max(odds.values(), default=0)
    if total / (1 + total) < (GODMOD_WITH_RULES if post.godmod else GODMOD):
        post.godmod = []
    elif not post.godmod:
        post.godmod = list(dict.fromkeys(token.clause for token in odds if odds[token] >= top / 3))
