"""A post as one creature would have it: its own passages, in the singular, in their places."""

import re
from collections.abc import Sequence

from models.scene import Person
from nlp.pack.subjects import Passage
from nlp.pack.text import WORD
from nlp.words.dictionary import parses

_PAST = {"m": "masc", "f": "femn"}


def retold(text: str, passages: Sequence[Passage], who: Person) -> str:
    told = list(re.sub(r"[^\n]", " ", text))

    def write(start: int, end: int, words: str) -> None:
        if len(words) <= end - start:
            told[start:end] = words.ljust(end - start)

    for passage in passages:
        told[passage.start : passage.end] = text[passage.start : passage.end]
        for start, end in passage.borrowed:
            told[start:end] = text[start:end]
        if passage.end < len(text) and text[passage.end] != "\n":
            told[passage.end] = "."
    for passage in passages:
        for start, end in (*passage.borrowed, (passage.subject[1], passage.plural_until)):
            for word in WORD.finditer(text, start, end):
                write(*word.span(), _singular(word[0], who))
        write(*passage.subject, "" if passage.borrowed else who.name)
        if passage.borrowed:
            write(*passage.borrowed[0], who.name)
    return "".join(told)


def _singular(word: str, who: Person) -> str:
    verb = next((p for p in parses(word.lower())[:2] if {"VERB", "plur", "indc"} in p.tag), None)
    wanted = {"sing", _PAST[who.gender or "m"]} if verb and "past" in verb.tag else {"sing"}
    form = verb and verb.inflect(wanted)
    return str(form.word) if form else word
