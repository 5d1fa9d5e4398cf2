"""Cuts sentences into clauses of one verb each. Players leave commas out, so verbs cut too."""

from itertools import takewhile
from typing import Any

import numpy as np
from spacy.attrs import SENT_START

from nlp.post import Clause, Post, Token

STOPS = frozenset(".!?…\n")
SENTENCE_ENDS = STOPS | frozenset("*~•")
LONGEST_CLAUSE = 24
MODIFIERS = ("ADJF", "PRTF", "NUMR", "NUMB")


def split_clauses(post: Post) -> None:
    sentence, opener, clause = 0, "\n", None
    for token in post.tokens:
        token.sentence = sentence
        if token.is_word:
            token.opens_sentence = clause is None
            if clause is None or opener or _starts_clause(token, clause):
                clause = _open_clause(post, clause, token, opener)
            _join(clause, token)
            opener = ""
        elif token.norm in SENTENCE_ENDS and not _is_abbreviation(post, token):
            sentence, opener, clause = sentence + (clause is not None), token.norm, None
        elif token.norm not in ('"', "."):
            opener = token.norm
    for each in post.clauses:
        _attach_prepositions(each)
    post.mark("clauses", (each.tokens for each in post.clauses))
    _mark_sentences(post)


def _mark_sentences(post: Post) -> None:
    """A sentence takes the dash or quotation mark before its first word."""
    starts: Any = np.full((len(post.doc), 1), -1)
    for token in (each for each in post.tokens if each.opens_sentence):
        marks = takewhile(lambda t: not t.is_word and t.norm not in STOPS, post.before(token, 3))
        starts[[token, *marks][-1].place if token.sentence else 0] = 1
    starts[:1] = 1
    post.doc.from_array([SENT_START], starts.astype("uint64"))


def _is_abbreviation(post: Post, stop: Token) -> bool:
    """«на 4 м. вправо»."""
    around = post.before(stop, 1) + post.after(stop, 1)
    return len(around) == 2 and around[0].norm == "м" and stop.norm == "." and not around[1].capital


def _starts_clause(token: Token, clause: Clause) -> bool:
    last = clause.tokens[-1]
    if token.voice is not last.voice or len(clause.tokens) >= LONGEST_CLAUSE:
        return True
    if token.has("@joint"):
        return not all(word.has("@joint") for word in clause.tokens)
    return (
        clause.verb is not None
        and token.is_form("finite", "gerund")
        and not _is_manner(clause.verb, token)
    )


def _is_manner(first: Token, second: Token) -> bool:
    """«лёжа стреляю» is one clause."""
    return first.has("@manner") or second.has("@manner")


def _open_clause(post: Post, previous: Clause | None, token: Token, opener: str) -> Clause:
    clause = Clause(opener=opener)
    if previous and previous.tokens[-1].voice is token.voice:
        clause.before, previous.after = previous, clause
        if not opener and token.verb:
            for word in _lead_in(previous):
                _join(clause, word)
    post.clauses.append(clause)
    return clause


def _lead_in(previous: Clause) -> list[Token]:
    """Takes «я», «не» and adverbs from the end of a clause: they belong to the next verb."""
    taken: list[Token] = []
    while len(previous.tokens) > 1 and previous.tokens[-1].has("@lead_in"):
        taken.insert(0, previous.tokens.pop())
    return taken


def _join(clause: Clause, token: Token) -> None:
    clause.tokens.append(token)
    token.clause = clause
    if token.is_form("finite", "gerund", "passive", "imperative") and (
        clause.verb is None or clause.verb.has("@manner")
    ):
        clause.verb = token


def _attach_prepositions(clause: Clause) -> None:
    preposition = ""
    for token, following in zip(clause.tokens, [*clause.tokens[1:], None], strict=True):
        if token.has("@preposition") and not (preposition and token.word.pos == "NOUN"):
            preposition = {"во": "в", "со": "с", "ко": "к", "об": "о", "изо": "из"}.get(
                token.norm, token.norm
            )
        elif token.is_form("finite", "gerund", "infinitive"):
            preposition = ""
        else:
            token.preposition = preposition
            if following is None or not _is_modifier(token):
                preposition = ""


def _is_modifier(token: Token) -> bool:
    """A word that passes its preposition on to the next."""
    if token.has("@region"):
        return True
    if token.norm in ("его", "ее", "их", "пару", "несколько"):
        return True
    return token.word.pos in MODIFIERS and token.norm not in ("него", "нее", "них", "ней", "ним")
