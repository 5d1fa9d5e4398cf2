"""Matches the lexicon's frames. The most specific one gives a word its meaning."""

from nlp.lexicon import lexicon
from nlp.lexicon.frame import NONE, Frame, Slot
from nlp.post import Candidate, Objection, Post, Token, Voice

FAR = 25  # how many tokens away a `~` slot may be


def match_frames(post: Post) -> None:
    taught = _taught_candidates(post)
    covered = {token for each in taught for token in (each.head, *each.arguments)}
    words = (
        t for t in post.tokens if t.is_word and t.voice is not Voice.ASIDE and t not in covered
    )
    found = (_best_match(post, t) or _named_spell(t) or _verbless_blow(t) for t in words)
    post.set_candidates([*filter(None, found), *taught])


def _taught_candidates(post: Post) -> list[Candidate]:
    found = []
    for kind, tokens in post.taught:
        if kind == "cast" and not tokens[0].word.mostly_verb:
            continue  # a spell's name, which the frames of casting take as their object
        head = next((token for token in tokens if token.verb), tokens[0])
        candidate = Candidate(
            head, Frame(kind or NONE), [t for t in tokens if t is not head], fixed=True
        )
        candidate.objection = None if kind else Objection.SUPPRESSED
        found.append(candidate)
    return found


def _verbless_blow(token: Token) -> Candidate | None:
    """«…, а следом коленом в лицо»: a tool and a target, with the verb left out."""
    if (
        token.clause.verb
        or not token.has("@natural", "@melee", "@hilt")
        or not token.in_case("ablt")
    ):
        return None
    aims = [
        t for t in token.clause.tokens if t.has("@zone") and t.preposition in ("в", "по", "под")
    ]
    return Candidate(token, Frame("strike", marks=frozenset({"weak"})), aims[:1]) if aims else None


def _named_spell(token: Token) -> Candidate | None:
    """A spell's name is a noun of action like any other: «Стремительность. Шаг влево.»"""
    if token.has("@spell_name") and token.mention and token is token.mention.tokens[0]:
        return Candidate(token, Frame("cast"), token.mention.tokens[1:])
    return None


def _best_match(post: Post, head: Token) -> Candidate | None:
    best, best_rank = None, 0.0
    for key in sorted(head.keys):
        for frame in lexicon().frames.get(key, ()):
            arguments = _arguments(post, head, frame)
            if arguments is not None and (rank := _rank(head, frame, arguments)) > best_rank:
                best, best_rank = Candidate(head, frame, arguments), rank
    return best


def _arguments(post: Post, head: Token, frame: Frame) -> list[Token] | None:
    found: list[Token] = []
    for slot in frame.needs:
        token = _filler(post, head, slot, found)
        if token is None:
            return None
        found.append(token)
    return None if any(_filler(post, head, slot, []) for slot in frame.forbids) else found


def _filler(post: Post, head: Token, slot: Slot, used: list[Token]) -> Token | None:
    nearby = post.before(head, FAR) + post.after(head, FAR // 2) if slot.far else _company(head)
    fitting = [t for t in nearby if _fills(t, slot) and t is not head and t not in used]
    return min(fitting, key=lambda token: abs(token.index - head.index), default=None)


def _company(head: Token) -> list[Token]:
    """The head's clause, with the words that an inserted phrase has cut off from it."""
    clause = head.clause
    if clause.tokens[-1] is not head or clause.after is None:
        return clause.tokens
    for later in clause.later(2):
        if later.verb is None and not later.tokens[0].has("@joint", "@like"):
            return clause.tokens + later.tokens
    # «достаю и бросаю нож»: two verbs share one object
    shares = (
        clause.after.tokens[0].norm == "и"
        and head.verb
        and head.verb.lemma[-2:] != "ся"
        and head.has("@pull")
    )
    return clause.tokens + clause.after.tokens if shares else clause.tokens


def _fills(token: Token, slot: Slot) -> bool:
    if slot.words.isdisjoint(token.keys) and not ("*" in slot.words and _is_nominal(token)):
        return False
    if slot.prepositions:
        cases = token.word.cases
        return token.preposition in slot.prepositions and (
            not slot.case or slot.case in cases or not cases
        )
    return not slot.case or token.in_case(slot.case) or (slot.case == "accs" and _is_counted(token))


def _is_nominal(token: Token) -> bool:
    return token.has("@name") or (token.verb is None and token.word.pos in ("NOUN", "NPRO"))


def _is_counted(token: Token) -> bool:
    """«два ножа» is a direct object, though its noun is in the genitive."""
    before = [t for t in token.clause.tokens if 0 < token.index - t.index <= 2]
    return not token.preposition and any(t.has("@number") or t.norm.isdecimal() for t in before)


def _rank(head: Token, frame: Frame, arguments: list[Token]) -> float:
    rank = 1.0 + (frame.kind == NONE and bool(arguments)) * 0.6
    rank += ("strong" in frame.marks) * 1.5 - ("weak" in frame.marks) * 0.5
    for slot, token in zip(frame.needs, arguments, strict=True):
        is_literal = any(word in token.keys for word in slot.words if word[0] != "@")
        rank += 0.4 if slot.far else 0.7 if "*" in slot.words else 1.0
        rank += 0.2 * is_literal - 0.01 * min(abs(token.index - head.index), 10)
    return rank
