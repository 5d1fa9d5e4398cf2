"""Cuts the text into words and marks, and looks each word up."""

import re

from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from nlp.post import Post, Token
from nlp.words.cache import per_word
from nlp.words.morphology import look_up
from nlp.words.spelling import plain

LETTER = r"[^\W\d_][\u0300-\u036f\u00ad\u200b-\u200d\u2060]*"
ORDINAL_ENDING = r"(?i:[-‐‑]?(?:[оыие]?й|[ое]?го|[ое]?му)|[-‐‑][оыие]?[мх])\b"  # «на 2-й слой»
HALF = r"[.,]5(?![.,]?\d)"  # a price of «3,5», but not the list «3,5,1»
TOKEN = re.compile(
    rf"(?P<word>(?:{LETTER})+(?:[-‐‑](?:{LETTER})+)*|\d+(?:{ORDINAL_ENDING}|{HALF})?)"
    r"|(?P<line>[^\S\n\r\u2028\u2029]*[\n\r\u2028\u2029]\s*)"
    r"|(?P<dash>[-‐‑‒–—―−]+)"
    r"|(?P<stop>[.!?…]+)"
    r"|(?P<quote>[«»\"“”„‟‹›‘’]|<<|>>|'')"
    r"|(?P<mark>\*+|~(?!~)|[,;:()/+=•→])"
    r"|~+|\s+|."  # spaces, emoji and other symbols change nothing
)
PARTS_OF_SPEECH = {
    "NOUN": "NOUN", "NPRO": "PRON", "ADJF": "ADJ", "ADJS": "ADJ", "COMP": "ADJ", "PRTF": "ADJ",
    "ADVB": "ADV", "PRED": "ADV", "PREP": "ADP", "CONJ": "CCONJ", "PRCL": "PART", "INTJ": "INTJ",
    "NUMR": "NUM", "NUMB": "NUM", "PNCT": "PUNCT",
}  # fmt: skip


def tokenizer(vocab: Vocab) -> Tokenizer:
    """Players glue marks to words on either side, so every piece is cut out as an infix."""
    return Tokenizer(vocab, infix_finditer=TOKEN.finditer)


def read_words(post: Post) -> None:
    line = 0
    for piece in post.doc:
        text = piece.text
        norm, is_word = _norm(text)
        if norm:
            token = Token(
                index=len(post.tokens),
                place=piece.i,
                start=piece.idx,
                end=piece.idx + len(text),
                norm=norm,
                word=look_up(norm),
                is_word=is_word,
                capital=text[0].isupper(),
                line=line,
            )
            post.tokens.append(token)
            line += norm == "\n"
    _ignore_shouting(post)
    _choose_readings(post)
    for token in post.tokens:
        piece = post.doc[token.place]
        piece.norm_, piece.lemma_ = token.norm, token.lemma
        piece.pos_ = "VERB" if token.verb else PARTS_OF_SPEECH.get(token.word.pos, "X")


@per_word
def _norm(text: str) -> tuple[str, bool]:
    """One spelling for a piece, empty if it means nothing; and whether it is a word."""
    found = TOKEN.match(text)
    group = found.lastgroup if found else None
    if group == "word":
        digits = re.match(r"\d+", text)
        return plain(digits[0] if digits else text) or "?", True
    if group == "stop":
        return "?" if "?" in text else "!" if "!" in text else "." if text == "." else "…", False
    return {None: "", "line": "\n", "dash": "—", "quote": '"'}.get(group, text[0]), False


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
