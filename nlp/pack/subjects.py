"""Which creatures each stretch of a post is about: «второй скелет», «лучник», «остальные»."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from models.scene import Scene
from nlp.pack.roll import ALL, CHOOSING, COUNTS, EACH, SAME, WORD, Roll, Token, is_plural, words_of
from nlp.stages.subjects import WIELDED
from nlp.words.morphology import look_up
from nlp.words.spelling import plain

_SENTENCE_END = re.compile(r"[.!?…\n]")
_CLAUSE_START = re.compile(r"(?:[,;]\s*(?:а|но|и|пока|зато)?|\s(?:а|и|но))\s+")
_TOGETHER = re.compile(r"\s*(?:,|и|(?:вместе )?со?)\s*")
_AT = ("в", "во", "на", "по", "к")
_SPOKEN = re.compile(r"«[^»]*»|\"[^\"]*\"|\(\([^)]*\)+|^\s*[—–-][^—–\n]*", re.MULTILINE)
# The dictionary takes «псина» and «махина» for things, but no thing does this.
_OF_THE_LIVING = re.compile(r"(?:на)?(?:брос|кид|кину)\w+с[яь]$|(?:у|по)?кус[аи]|вцеп|прыг|атаку")
_OF_THEM = {"них", "других", "остальных", "оставшихся", "уцелевших"}
_GLUE = {"и", "из", "номер", "еще", "же", *_OF_THEM}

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


def passages(text: str, scene: Scene) -> list[Passage]:
    """They cover the whole text. With no subject at all, it is about whoever has the turn."""
    narrated = _SPOKEN.sub(lambda found: "·" * len(found[0]), text)
    tokens = [
        Token(plain(w[0]) or "?", *w.span(), look_up(plain(w[0]))) for w in WORD.finditer(narrated)
    ]
    roll, found = Roll(scene), list[Passage]()
    for phrase, is_known in _subjects(narrated, tokens, roll):
        is_guess = not is_known and not (phrase[-1].word.lemma in SAME and len(roll.last) == 1)
        subject = (phrase[0].start, phrase[-1].end)
        who = roll.meant(phrase) if is_known else roll.guessed(phrase)
        if found and _TOGETHER.fullmatch(narrated, found[-1].subject[1], subject[0]):
            found[-1].who += who
            found[-1].subject = (found[-1].subject[0], subject[1])
        else:
            found.append(Passage(list(who), subject, is_guess=is_guess))
    for place, passage in enumerate(found):
        _bound(narrated, tokens, passage, found[place - 1] if place else None)
    return found or [Passage([scene.actor.name], (0, 0), end=len(text))]


def _bound(text: str, tokens: Sequence[Token], passage: Passage, before: Passage | None) -> None:
    """A passage runs from its sentence, or its clause in a shared one, up to the next."""
    start, end = passage.subject
    stop = _SENTENCE_END.search(text, end)
    passage.end, passage.plural_until = len(text), stop.start() if stop else len(text)
    if mark := re.match(r"\s*[:—–-]\s", text[end:]):
        passage.subject = (start, end + mark.end() - 1)
    if not before:
        return
    since = before.subject[1]
    sentences, clauses = (
        list(p.finditer(text, since, start)) for p in (_SENTENCE_END, _CLAUSE_START)
    )
    passage.start = sentences[-1].end() if sentences else clauses[-1].end() if clauses else start
    before.end = passage.start if sentences or not clauses else clauses[-1].start()
    before.plural_until = min(before.plural_until, before.end)
    verbs = [
        token for token in tokens if token.is_verb and since <= token.start < passage.plural_until
    ]
    clause = re.split(r"[,;]", text[passage.subject[1] : passage.plural_until])[0]
    has_verb = any(passage.start <= v.start < passage.subject[1] + len(clause) for v in verbs)
    earlier = [(verb.start, verb.end) for verb in verbs if verb.end <= before.end]
    if mark and ":" not in mark[0] and not has_verb:
        passage.borrowed = (before.subject, earlier[-1]) if earlier else before.borrowed


def _subjects(text: str, tokens: Sequence[Token], roll: Roll) -> Iterator[tuple[list[Token], bool]]:
    """Each with whether the pack goes by these words."""
    place, last_end = 0, 0
    while place < len(tokens):
        phrase = _phrase(text, tokens, place, roll)
        is_companion = (
            phrase
            and last_end
            and "ablt" in phrase[-1].word.cases
            and _TOGETHER.fullmatch(text, last_end, phrase[0].start)
        )
        if phrase and (is_companion or _is_subject(text, tokens, place, phrase, roll)):
            last_end = phrase[-1].end
            yield phrase, True
        elif stranger := _stranger(text, tokens, place, roll):
            phrase = stranger
            yield phrase, False
        place += len(phrase) or 1


def _stranger(text: str, tokens: Sequence[Token], place: int, roll: Roll) -> list[Token]:
    """«Главарь рубит Арно», «оба мечника бьют Берту»: a clause's first words, and a hero after."""
    gap = text[tokens[place - 1].end : tokens[place].start] if place else "."
    if not (_SENTENCE_END.search(gap) or "," in gap or tokens[place - 1].norm in ("а", "но")):
        return []
    told = tokens[place : place + 12]
    stop = _SENTENCE_END.search(text, told[0].start, told[-1].end)
    told = [token for token in told if not stop or token.start < stop.start()]
    phrase = list(takewhile(lambda token: not token.is_verb, told))
    rest = told[len(phrase) :]
    if not (rest and 0 < len(phrase) < 4 and _is_somebody_else(phrase, rest[0], roll)):
        return []
    is_aimed = any(
        token.norm in roll.heroes and (before.word.pos != "PREP" or before.norm in _AT)
        for before, token in pairwise(rest)
    )
    is_set_off = "," in text[phrase[0].end : rest[0].start]  # «Разъярённый, бьёт Арно»
    return phrase if (is_aimed or phrase[-1].word.lemma in SAME) and not is_set_off else []


def _is_somebody_else(phrase: Sequence[Token], verb: Token, roll: Roll) -> bool:
    head = phrase[-1].word
    if "Apro" in head.tags or any(
        roll.named(token) or token.word.pos in ("PREP", "CONJ") or token.norm in roll.heroes
        for token in phrase
    ):
        return False
    is_subject = bool(head.as_subject) or phrase[0].norm in (*COUNTS, *EACH)
    acts_alive = _OF_THE_LIVING.match(verb.norm) and head.other_keys.isdisjoint(WIELDED)
    if is_subject and (acts_alive or (head.pos == "NOUN" and (head.animate or head.lemma in SAME))):
        return True
    return phrase[-1].is_adjective and "nomn" in head.tags


def _phrase(text: str, tokens: Sequence[Token], place: int, roll: Roll) -> list[Token]:
    """The longest run of words from here that may name creatures of one kind."""
    phrase: list[Token] = []
    for token in tokens[place:]:
        gap = text[phrase[-1].end : token.start].strip() if phrase else ""
        is_number = bool(token.ordinal) and (bool(phrase) or not token.norm.isdecimal())
        is_second_name = any(map(roll.named, phrase)) and (gap == "," or phrase[-1].norm == "и")
        is_part = is_number or token.norm in CHOOSING or roll.named(token)
        if gap not in ("", "-", "№", "#", "," * is_number) or (
            is_second_name and not token.norm.isdecimal()
        ):
            break
        if not (is_part or (token.norm in _GLUE and (phrase or token.norm == "еще"))):
            break
        phrase.append(token)
    while phrase and phrase[-1].norm in _GLUE - _OF_THEM:
        phrase.pop()
    return phrase


def _is_subject(
    text: str, tokens: Sequence[Token], place: int, phrase: Sequence[Token], roll: Roll
) -> bool:
    before = tokens[place - 1] if place else None
    after = next(iter(tokens[place + len(phrase) :]), None)
    is_joined = before and not text[before.end : phrase[0].start].strip()
    if is_joined and before and before.word.pos == "PREP":
        return False
    nouns = [token for token in phrase if roll.named(token)]
    if not nouns:  # «второй» by itself, and not «второй удар» or «всё кончено»
        is_bare = after and (
            after.word.mostly_verb or after.word.pos not in ("NOUN", "ADJF", "ADJS", "PRTS")
        )
        is_dashed = re.match(r"\s*[:—–-]\s", text[phrase[-1].end :])
        follows_verb = is_joined and before and before.word.mostly_verb
        is_everything = phrase[-1].norm == "все" and not (
            after and after.word.verb and after.word.verb.plural
        )
        is_theirs = phrase[0].norm == "они" and len(roll.last) < 2
        return bool(is_bare or is_dashed) and not (follows_verb or is_everything or is_theirs)
    exact = any(nouns[0].norm in words_of(person) for person in roll.named(nouns[0]))
    is_counted = phrase[0].norm in CHOOSING and any(t.norm in (*COUNTS, *ALL, "из") for t in phrase)
    is_object_too = (
        "accs" in nouns[0].word.cases and is_joined and before and before.word.mostly_verb
    )
    return (
        (exact and not is_object_too) or is_counted or (is_plural(nouns[0]) and not is_object_too)
    )
