"""Which creatures each stretch of a post is about."""

import re
from dataclasses import dataclass

from nlp.pack.heroes import Heroes
from nlp.pack.naming import TOGETHER, subjects
from nlp.pack.roll import SAME, Roll
from nlp.pack.text import SENTENCE_END, Text

_CLAUSE_START = re.compile(r"(?:[,;:]\s*(?:а|но|и|пока|зато)?|\s(?:а|и|но))\s+")

Stretch = tuple[int, int]


@dataclass
class Passage:
    who: list[str]
    subject: Stretch
    start: int = 0
    end: int = 0
    plural_until: int = 0
    borrowed: tuple[Stretch, ...] = ()  # for «второй — Берту»: the subject and verb before it
    is_guess: bool = False  # the subject is none of their names: «главарь»


def passages(text: Text, roll: Roll, heroes: Heroes) -> list[Passage]:
    """With no subject at all, the post is about whoever has the turn."""
    found = list[Passage]()
    for phrase, naming, is_known in subjects(text, roll, heroes):
        is_guess = not is_known and not (phrase[-1].word.lemma in SAME and len(roll.last) == 1)
        subject = (phrase[0].start, phrase[-1].end)
        who = roll.meant(naming) if is_known else roll.guessed(phrase)
        if found and TOGETHER.fullmatch(text.narrated, found[-1].subject[1], subject[0]):
            found[-1].who += who
            found[-1].subject = (found[-1].subject[0], subject[1])
        else:
            found.append(Passage(list(who), subject, is_guess=is_guess))
    for place, passage in enumerate(found):
        _bound(text, passage, found[place - 1] if place else None)
    if found:  # what comes before is scenery, or the heroes' last blows
        found[0].start = text.sentence_at(found[0].subject[0])[0]
    return found or [Passage([roll.scene.actor.name], (0, 0), end=len(text.narrated))]


def _bound(text: Text, passage: Passage, before: Passage | None) -> None:
    """A passage runs from its sentence, or its clause in a shared one, up to the next."""
    (start, end), narrated = passage.subject, text.narrated
    passage.end, passage.plural_until = len(narrated), text.sentence_at(end)[1]
    if mark := re.match(r"\s*[:—–-]\s", narrated[end : end + 8]):
        passage.subject = (start, end + mark.end() - 1)
    if not before:
        return
    since = before.subject[1]
    sentences, clauses = (
        list(p.finditer(narrated, since, start)) for p in (SENTENCE_END, _CLAUSE_START)
    )
    passage.start = sentences[-1].end() if sentences else clauses[-1].end() if clauses else start
    before.end = passage.start if sentences or not clauses else clauses[-1].start()
    before.plural_until = min(before.plural_until, before.end)
    verbs = [token for token in text.between(since, passage.plural_until) if token.is_verb]
    clause = re.split(r"[,;]", narrated[passage.subject[1] : passage.plural_until])[0]
    has_verb = any(passage.start <= v.start < passage.subject[1] + len(clause) for v in verbs)
    earlier = [(verb.start, verb.end) for verb in verbs if verb.end <= before.end]
    if mark and ":" not in mark[0] and not has_verb:
        passage.borrowed = (before.subject, earlier[-1]) if earlier else before.borrowed
