"""Direct speech and the formal calls."""

from itertools import pairwise

from nlp.lexicon.frame import Frame
from nlp.post import Candidate, Objection, Post, Token, Voice, Who

CALL_ENDS = frozenset('!.…\n"*,—:)')
CALL_STARTS = frozenset('!.…?\n"*,—:()/')


def find_speech(post: Post) -> None:
    calls = [call for token in post.tokens if (call := _call_at(post, token))]
    free = {token for call in calls for token in call.said}
    announced = (tokens for name, tokens in post.cues if name in post.scene.announcements)
    free |= {token for tokens in announced for token in _announcement(tokens)}
    post.candidates = [candidate for candidate in post.candidates if candidate.head not in free]
    post.candidates += calls
    for utterance in post.utterances:
        if said := [token for token in utterance if token not in free]:
            objection = Objection.OTHER if _is_said_by_another(post, said) else None
            post.candidates.append(
                Candidate(said[0], Frame("speak"), said=said, objection=objection)
            )
    post.set_candidates(post.candidates)


def _call_at(post: Post, token: Token) -> Candidate | None:
    if token.norm not in ("атака", "ход") or token.voice is Voice.ASIDE:
        return None
    said, name = [token], "attack" if token.norm == "атака" else "end"
    before = post.before(token, 1)
    if name == "attack" and before and before[0].has("кулуарный"):
        said, name = [before[0], token], "sneak"
    if name != "sneak" and not _stands_apart(post, token):
        return None
    if name != "end":
        said += _addressee(post, token)
    return Candidate(said[0], Frame("call"), said=said, call=name)


def _stands_apart(post: Post, word: Token) -> bool:
    """«Атака!» is a call, and «Атака была хороша» is not."""
    starts = all(token.norm in CALL_STARTS for token in post.before(word, 1))
    ends = all(token.norm in CALL_ENDS for token in post.after(word, 1))
    if word.norm == "атака":
        return starts and (ends or bool(_addressee(post, word)))
    if any(token.norm == ":" for token in post.after(word, 1)):
        return False  # «Ход: достаю нож» heads a post
    closes_the_post = word.capital and not any(token.is_word for token in post.after(word, 3))
    return ends and (starts or closes_the_post)


def _addressee(post: Post, call: Token) -> list[Token]:
    """«Атака! Виктор!» and «Атака на Виктора!» name the target as part of the call."""
    words = [token for token in post.after(call, 6) if token.is_word]
    clause = words[0].clause.tokens if words else []
    rest = [token for token in clause if token.index > call.index]
    only_names = all(t.person or t.has("@preposition", "цель") for t in rest)
    return rest if only_names and any(token.who is Who.OTHER for token in rest) else []


def _announcement(cue: list[Token]) -> list[Token]:
    """«— Урон непоглощаемый!» is said to the referee, and is not the character's speech."""
    clause = cue[0].clause.tokens
    return clause if cue[0].voice is Voice.SPEECH and len(clause) <= len(cue) + 1 else []


def attribution_of(post: Post, said: list[Token]) -> Token | None:
    """The verb of the author's words that go with direct speech: «крикнул я»."""
    first = said[0]
    last = next((a for a, b in pairwise(said) if b.index - a.index > 3), said[-1])
    after = [t for t in post.after(last, 9) if t.line == last.line and t.voice is Voice.NARRATION]
    words = [token for token in after if token.is_word]
    if words and not words[0].capital and (verb := words[0].clause.verb):
        return verb
    before = post.before(first, 12)
    if any(token.norm == ":" for token in before[:3]):
        return next((token for token in before if token.is_form("finite")), None)
    return None


def _is_said_by_another(post: Post, said: list[Token]) -> bool:
    verb = attribution_of(post, said)
    return verb is not None and verb.doer is Who.OTHER and verb.subject is not None
