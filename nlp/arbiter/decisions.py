"""Decides which words are the author's actions. The rules count once: the tagger reads them."""

from dataclasses import dataclass

import numpy as np

from nlp.arbiter import thresholds
from nlp.arbiter.claims import weigh_godmod, weigh_wounds
from nlp.arbiter.overrides import overridden
from nlp.arbiter.plain import PLAIN, is_plain
from nlp.arbiter.terse import add_terse_deeds
from nlp.lexicon.frame import NONE, Frame
from nlp.post import Candidate, Hints, Objection, Post, Token, Voice
from nlp.stages.wounds import admitted_hits
from nlp.tagger import network
from nlp.tagger.answers import Answers, ask

NEIGHBOURS = 6  # tokens over which one deed's probability may be spread
LONGEST_UTTERANCE = 80  # tokens
OBJECTIONS = {
    "again": Objection.REPEAT,
    "memory": Objection.MEMORY,
    "plan": Objection.INTENTION,
    "denied": Objection.NEGATION,
    "forced": Objection.INVOLUNTARY,
}


@dataclass
class Proposal:
    """One action that the tagger suggests, perhaps spread over neighbouring words."""

    place: int
    token: Token
    chances: dict[str, float]  # by kind

    @property
    def kind(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def belief(self) -> float:
        return min(1.0, sum(self.chances.values()))

    @property
    def certainty(self) -> float:
        """The probability that the decision about it is right."""
        is_taken = self.belief >= thresholds.TAKEN
        return min(1.0, self.chances[self.kind]) if is_taken else 1 - self.belief


def consult_tagger(post: Post) -> None:
    settled, ensemble, by_rules = overridden(post), network.shipped(), is_plain(post)
    for each in post.candidates:
        if each.kind != NONE and each.kind not in ensemble.heads["kind"]:
            settled[each.head] = "taught"  # a kind newer than the weights
        each.override = settled.get(each.head)
        each.belief = float(each.override is not None and each.objection is None)
    if answers := ask(ensemble, post):
        _weigh_deeds(post, answers, settled)
        add_terse_deeds(post)
        if not by_rules:
            weigh_wounds(post, answers)
            weigh_godmod(post, answers)
    if not post.wounds:
        post.wounds = dict.fromkeys(admitted_hits(post)[:1])


def _weigh_deeds(post: Post, answers: Answers, settled: dict[Token, str]) -> None:
    known = {candidate.head: candidate for candidate in post.candidates}
    proposals = _proposals(answers, {each.head for each in post.taken()})
    disputed = {each.token.clause for each in proposals if _disputes(each, known.get(each.token))}
    for proposal in proposals:
        ruled, override = known.get(proposal.token), settled.get(proposal.token)
        if override is None or (override == PLAIN and proposal.token.clause in disputed):
            was_plain = override and ruled and ruled.objection is None
            known[proposal.token] = candidate = _decide(post, proposal, ruled)
            if candidate.objection in (None, Objection.UNLIKELY):
                candidate.objection = _objection(answers, proposal)
            candidate.belief, candidate.chances = proposal.belief, proposal.chances
            candidate.hints, candidate.override = _hints(answers, proposal.place), None
            post.confidence *= proposal.certainty
            if was_plain and candidate.objection:  # plain words never vanish unremarked
                candidate.objection, candidate.belief = Objection.UNLIKELY, thresholds.NEAR_MISS
                post.confidence = 0
    post.set_candidates(known.values())
    for candidate in post.candidates:
        _join_phases(candidate)


def _join_phases(deed: Candidate) -> None:
    """«Двумя шагами ухожу с линии»: the networks are sure of a deed, but not of which kind."""
    phases = [each for each in deed.retellings if each.head.clause is deed.head.clause]
    belief = deed.belief + sum(each.belief for each in phases)
    is_dropped = deed.objection is Objection.UNLIKELY and all(each.objection for each in phases)
    if phases and is_dropped and belief >= thresholds.TAKEN:
        deed.objection, deed.belief = None, min(belief, thresholds.TERSE)
        for each in phases:
            each.belief = 0


def _disputes(proposal: Proposal, ruled: Candidate | None) -> bool:
    is_taken = ruled is not None and ruled.objection is None
    return is_taken and proposal.chances.get(ruled.kind if ruled else "", 0) < thresholds.PLAIN


def _proposals(answers: Answers, ruled: set[Token]) -> list[Proposal]:
    """The rules' word carries a deed where it can, since the details hang on it."""
    tokens, strength, kinds = answers.tokens, answers.deeds.sum(axis=1), answers.labels["kind"]
    places = [
        place
        for place, token in enumerate(tokens)
        if token in ruled or (token.is_word and strength[place] > thresholds.NOTICED)
    ]
    found: dict[int, Proposal] = {}
    for place in sorted(places, key=lambda i: (tokens[i] not in ruled, -strength[i])):
        likeliest = 1 + np.argsort(-answers.deeds[place, 1:])[:3]
        chances = {kinds[i]: float(answers.deeds[place, i]) for i in likeliest}
        proposal = Proposal(place, tokens[place], chances)
        around = range(place - NEIGHBOURS, place + NEIGHBOURS + 1)
        near = (found[i] for i in around if i in found and tokens[place] not in ruled)
        if twin := next((each for each in near if _is_same_deed(each, proposal)), None):
            for kind, chance in chances.items():
                twin.chances[kind] = twin.chances.get(kind, 0) + chance
        else:
            found[place] = proposal
    return list(found.values())


def _is_same_deed(first: Proposal, second: Proposal) -> bool:
    """The networks agree on «принял на щит», but not on which word carries it."""
    together = first.token.clause is second.token.clause
    return together and first.kind == second.kind and first.belief + second.belief < 1.5


def _decide(post: Post, proposal: Proposal, candidate: Candidate | None) -> Candidate:
    is_likely = proposal.belief >= thresholds.NEAR_MISS
    if candidate is None or (candidate.kind != proposal.kind and is_likely):
        candidate = as_kind(post, proposal.token, proposal.kind, candidate)
    if proposal.belief >= thresholds.TAKEN or (
        is_likely and candidate.objection is Objection.MENTION
    ):
        candidate.objection = None
    return candidate


def _objection(answers: Answers, proposal: Proposal) -> Objection | None:
    """Why the tagger does not count a word that the rules have nothing against."""
    if proposal.belief >= thresholds.TAKEN:
        return None
    status = answers.of("status", proposal.place)
    if proposal.belief >= thresholds.NEAR_MISS or answers.of("kind", proposal.place)[None] > 0.5:
        return Objection.UNLIKELY
    if answers.of("doer", proposal.place)["other"] > 0.5:
        return Objection.OTHER
    return OBJECTIONS.get(max(status, key=status.__getitem__), Objection.UNLIKELY)


def as_kind(post: Post, token: Token, kind: str, replaced: Candidate | None) -> Candidate:
    """A candidate of a kind that the lexicon does not give this word."""
    candidate = Candidate(token, Frame(kind), replaced.arguments if replaced else [], learned=True)
    if kind == "speak" and not (token.has("@say") and token.voice is Voice.NARRATION):
        candidate.said = _utterance_from(post, token)
    if kind == "call":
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


def _hints(answers: Answers, place: int) -> Hints:
    means, armed = answers.of("means", place), answers.of("armed", place)
    return Hints(
        zones=answers.of("zone", place),
        means=next((each for each, p in means.items() if p >= thresholds.MEANS), None),
        armed=next((each for each, p in armed.items() if p >= thresholds.ARMED), None),
        counts=tuple(answers.of("count", place).values()),
    )
