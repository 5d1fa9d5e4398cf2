"""Cuts the text into words and marks, keeping their places in it."""

import re
from functools import lru_cache

from nlp.post import Post, Token
from nlp.words.morphology import look_up
from nlp.words.spelling import plain

LETTER = r"[^\W\d_][\u0300-\u036f\u00ad\u200b-\u200d\u2060]*"
ORDINAL_ENDING = r"(?i:[-‐‑]?(?:[оыие]?й|[ое]?го|[ое]?му)|[-‐‑][оыие]?[мх])\b"  # «на 2-й слой»
TOKEN = re.compile(
    rf"(?P<word>(?:{LETTER})+(?:[-‐‑](?:{LETTER})+)*|\d+(?:{ORDINAL_ENDING})?)"
    r"|(?P<line>[\n\r\u2028\u2029]\s*)"
    r"|(?P<dash>[-‐‑‒–—―−]+)"
    r"|(?P<stop>[.!?…]+)"
    r"|(?P<quote>[«»\"“”„‟‹›‘’]|<<|>>|'')"
    r"|(?P<mark>\*+|(?<!~)~(?!~)|[,;:()/+=•→])"
)
# Emoji and other symbols match nothing above, and so change nothing.


def split_tokens(post: Post) -> None:
    line = 0
    for found in TOKEN.finditer(post.text):
        norm = _norm(found.lastgroup or "", found[0])
        is_word = found.lastgroup == "word"
        token = Token(
            index=len(post.tokens),
            start=found.start(),
            end=found.end(),
            norm=norm,
            word=look_up(norm),
            is_word=is_word,
            capital=found[0][0].isupper(),
            line=line,
        )
        post.tokens.append(token)
        line += norm == "\n"
    _ignore_shouting(post)
    _choose_readings(post)


@lru_cache(maxsize=100_000)
def _norm(group: str, text: str) -> str:
    if digits := re.match(r"\d+", text):
        return plain(digits[0]) or "?"
    if group == "word":
        return plain(text) or "?"
    if group == "stop":
        return "?" if "?" in text else "!" if "!" in text else "." if text == "." else "…"
    return {"line": "\n", "dash": "—", "quote": '"'}.get(group, text[0])


def _ignore_shouting(post: Post) -> None:
    """In a post typed in capitals, a capital letter marks no name."""
    if sum(map(str.isupper, post.text)) > 2 * sum(map(str.islower, post.text)):
        for token in post.tokens:
            token.capital = False


def _choose_readings(post: Post) -> None:
    previous = None
    for token in post.tokens:
        word = token.word
        if word.mostly_verb and not _is_no_verb_here(token, previous):
            token.verb, token.keys = word.verb, word.verb_keys
        else:
            token.keys = word.other_keys
        previous = token


def _is_no_verb_here(token: Token, previous: Token | None) -> bool:
    """«к мечу», «на бегу», «даю дёру», «греет душу», «хотел было»."""
    if previous and token.norm == "было":
        return previous.verb is not None and previous.verb.tense == "past"
    if previous and token.norm == "деру":
        return previous.has("@do", "задать", "задавать")
    if token.word.pos != "NOUN" or previous is None:
        return False
    if token.norm == "душу" and previous.is_word:
        return not previous.has("@joint", "@lead_in")
    agrees = previous.word.pos == "ADJF" and "Apro" not in previous.word.tags
    return previous.word.pos == "PREP" or (agrees and previous.word.cases >= token.word.cases)
