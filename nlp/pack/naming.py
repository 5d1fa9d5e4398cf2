"""The words of a post that name creatures as doers: «второй скелет», «его собрат», «главарь»."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from nlp.pack.heroes import Heroes
from nlp.pack.roll import ALL, CHOOSING, COUNTS, EACH, FELLOWS, SAME, Roll, is_plural, words_of
from nlp.pack.text import SENTENCE_END, Text, Token
from nlp.stages.subjects import WIELDED

TOGETHER = re.compile(r"\s*(?:,|и|(?:вместе )?со?)\s*")
# The dictionary takes «псина» and «махина» for things, but no thing does this.
_OF_THE_LIVING = re.compile(r"(?:на)?(?:брос|кид|кину)\w+с[яь]$|(?:у|по)?кус[аи]|вцеп|прыг|атаку")
_OF_THEM = {"них", "других", "остальных", "оставшихся", "уцелевших"}
_GLUE = {"и", "из", "номер", "еще", "же", *_OF_THEM}
_FARTHEST_PRONOUN = 120  # characters
_LONGEST_PHRASE = 16  # words
_NOMINAL = ("NOUN", "ADJF", "ADJS", "PRTS")
_THEIR = ("его", "ее", "их")
_THINGS = (*WIELDED, "@blow", "@shot", "@spell", "@body", "@time", "@distance", "@missile")
_BEINGS = ("@person", "@beast", "тень", "костяк", "силуэт", "фигура", "туша", "машина", "псина")


class Subject(NamedTuple):
    words: list[Token]
    naming: list[Token]  # the same, or for «он» the words that it stands for
    is_known: bool  # the pack goes by these words


def subjects(text: Text, roll: Roll, heroes: Heroes) -> Iterator[Subject]:
    place, last_end, mentioned = 0, 0, list[Token]()
    while place < len(text.tokens):
        phrase = _fellow(text, place) or _phrase(text, place, roll)
        synonym = _synonym(text, place, phrase, roll, heroes)
        is_named = any(map(roll.named, phrase))
        is_companion = (
            is_named
            and last_end
            and "ablt" in phrase[-1].word.cases
            and TOGETHER.fullmatch(text.narrated, last_end, phrase[0].start)
        )
        if phrase and (synonym or is_companion or _is_subject(text, place, phrase, roll)):
            phrase, mentioned = phrase + synonym, []
            last_end = phrase[-1].end
            yield Subject(phrase, phrase, is_known=True)
        elif _stands_for(text.tokens[place], mentioned, roll, heroes):
            yield Subject([text.tokens[place]], mentioned, is_known=True)
            mentioned = []
        elif stranger := _stranger(text, place, roll, heroes):
            phrase, mentioned = stranger, []
            yield Subject(phrase, phrase, is_known=False)
        elif is_named and not (last_end and last_end > text.sentence_at(phrase[0].start)[0]):
            mentioned = phrase
        place += len(phrase) or 1


def _stands_for(pronoun: Token, mentioned: Sequence[Token], roll: Roll, heroes: Heroes) -> bool:
    """«Стрела входит гноллу в плечо, но он только скалится»."""
    noun = next((token for token in mentioned if roll.named(token)), None)
    if not noun or pronoun.norm != {"m": "он", "f": "она"}.get(noun.word.gender):
        return False
    is_near = pronoun.start - noun.end < _FARTHEST_PRONOUN and "plur" not in noun.word.tags
    has_rival = any(each.hero for each in heroes.between(noun.end, pronoun.start))
    stands = any(person.name not in roll.scene.fallen for person in roll.named(noun))
    return is_near and stands and not has_rival


def _fellow(text: Text, place: int) -> list[Token]:
    """«его напарник»."""
    pair = text.tokens[place : place + 2]
    is_fellow = len(pair) == 2 and pair[0].norm in _THEIR and pair[1].word.lemma in FELLOWS
    return pair if is_fellow and pair[1].word.as_subject else []


def _synonym(
    text: Text, place: int, phrase: Sequence[Token], roll: Roll, heroes: Heroes
) -> list[Token]:
    """The rest of «первый мертвяк» or «оба уцелевших дружинника», which is nobody's name."""
    if not phrase or any(map(roll.named, phrase)) or _follows_a_preposition(text, place):
        return []
    rest = text.clause_after(phrase[-1])
    before = list(takewhile(lambda token: token.is_adjective or token.norm in _THEIR, rest[:2]))
    noun = next(iter(rest[len(before) :]), None)
    if not noun or noun.word.pos != "NOUN" or noun.is_verb or noun.norm in heroes.names:
        return []
    keys = noun.word.other_keys
    is_being = noun.word.animate or noun.word.lemma in SAME or not keys.isdisjoint(_BEINGS)
    later = heroes.between(noun.end, text.sentence_at(noun.end)[1])
    is_being |= bool(phrase[-1].ordinal) and any(each.is_aimed and each.hero for each in later)
    is_counted = phrase[0].norm in (*COUNTS, *EACH) and "gent" in noun.word.cases
    fits = is_being and keys.isdisjoint(_THINGS) and (noun.word.as_subject or is_counted)
    return [*before, noun] if fits else []


def _stranger(text: Text, place: int, roll: Roll, heroes: Heroes) -> list[Token]:
    """«Главарь рубит Арно», «их хозяин стреляет в Берту»: a clause's first words, and a hero."""
    first, before = text.tokens[place], text.tokens[place - 1] if place else None
    gap = text.narrated[before.end : first.start] if before else "."
    is_joined = before and before.norm in ("а", "но")
    if not (SENTENCE_END.search(gap) or re.search("[,:;]", gap) or is_joined):
        return []
    told = [first, *text.sentence_after(first)]
    named = takewhile(lambda token: not token.is_verb, text.clause_after(first, inclusive=True))
    phrase = list(takewhile(lambda token: token.is_adjective or token.is_nominal, named))
    verb = next((token for token in told[len(phrase) : len(phrase) + 4] if token.is_verb), None)
    if not (verb and 0 < len(phrase) < 4 and _is_somebody_else(phrase, verb, roll, heroes)):
        return []
    is_aimed = any(each.is_aimed for each in heroes.between(verb.start, told[-1].end))
    is_set_off = "," in text.narrated[phrase[0].end : verb.start]  # «Разъярённый, бьёт Арно»
    return phrase if (is_aimed or phrase[-1].word.lemma in SAME) and not is_set_off else []


def _is_somebody_else(phrase: Sequence[Token], verb: Token, roll: Roll, heroes: Heroes) -> bool:
    head = phrase[-1].word
    is_thing = not head.other_keys.isdisjoint(_THINGS) and not phrase[-1].is_adjective
    if not head.tags.isdisjoint(("Apro", "NPRO")) or is_thing or any(map(roll.named, phrase)):
        return False
    if any(each.hero for each in heroes.between(phrase[0].start, phrase[-1].end)):
        return False
    is_subject = bool(head.as_subject) or phrase[0].norm in (*COUNTS, *EACH)
    acts_alive = _OF_THE_LIVING.match(verb.norm)
    if is_subject and (acts_alive or (head.pos == "NOUN" and (head.animate or head.lemma in SAME))):
        return True
    return phrase[-1].is_adjective and "nomn" in head.tags


def _phrase(text: Text, place: int, roll: Roll) -> list[Token]:
    """The longest run of words from here that may name creatures of one kind."""
    phrase: list[Token] = []
    for token in text.tokens[place : place + _LONGEST_PHRASE]:
        gap = text.narrated[phrase[-1].end : token.start].strip() if phrase else ""
        is_number = bool(token.ordinal) and (bool(phrase) or not token.norm.isdecimal())
        is_second_name = any(map(roll.named, phrase)) and (gap == "," or phrase[-1].norm == "и")
        is_part = is_number or token.norm in CHOOSING or roll.named(token)
        if gap not in ("", "-", "№", "#", "," * is_number) or (
            is_second_name and not token.norm.isdecimal()
        ):
            break
        if not (is_part or (token.norm in _GLUE and (phrase or token.norm in ("еще", "номер")))):
            break
        phrase.append(token)
    while phrase and phrase[-1].norm in _GLUE - _OF_THEM:
        phrase.pop()
    following = text.clause_after(phrase[-1])[:2] if phrase and phrase[-1].ordinal else []
    is_pair = len(following) == 2 and following[0].norm in ("с", "со") and following[1].number
    return phrase + following if is_pair and following[1].norm.endswith("м") else phrase


def _follows_a_preposition(text: Text, place: int) -> bool:
    before = text.joined_before(place)
    return bool(before and before.word.pos == "PREP")


def _is_subject(text: Text, place: int, phrase: Sequence[Token], roll: Roll) -> bool:
    if _follows_a_preposition(text, place):
        return False
    nouns, before = [token for token in phrase if roll.named(token)], text.joined_before(place)
    verb = before.word.verb if before and before.word.mostly_verb else None
    if phrase[-1].word.lemma in FELLOWS:
        return True
    if not nouns:
        return _stands_alone(text, phrase, roll) and not (verb and verb.transitive)
    exact = any(nouns[0].norm in words_of(person) for person in roll.named(nouns[0]))
    is_counted = phrase[0].norm in CHOOSING and any(t.norm in (*COUNTS, *ALL, "из") for t in phrase)
    is_object_too = "accs" in nouns[0].word.cases and verb and verb.transitive
    return is_counted or ((exact or is_plural(nouns[0])) and not is_object_too)


def _stands_alone(text: Text, phrase: Sequence[Token], roll: Roll) -> bool:
    """«второй» by itself, and not «второй удар», «всё кончено» or «один сверху, другой снизу»."""
    last = phrase[-1]
    after, later = next(iter(text.clause_after(last)), None), text.sentence_after(last)
    if phrase[0].norm == "они" and len(roll.last) < 2:
        return False
    if last.norm == "все":
        return bool(after and after.word.verb and after.word.verb.plural)
    if re.match(r"\s*[:—–-]\s", text.narrated[last.end :]):
        return True
    is_attribute = after and not after.word.mostly_verb and after.word.pos in _NOMINAL
    if after and after.is_adjective and phrase[0].norm in COUNTS:  # «два мелких плюются»
        is_attribute = all(token.word.pos == "NOUN" for token in text.clause_after(after)[:1])
    is_picked = after or last.ordinal or phrase[0].norm in CHOOSING - {*ALL, *COUNTS, "они"}
    return bool(is_picked and not is_attribute and any(t.is_verb for t in later))
