"""A creature that does something to a hero is most likely attacking, and attacking that hero."""

import re
from collections.abc import Iterator, Sequence

from models.action import ATTACKS, Action, Kind
from models.reading import NearMiss, Reading
from nlp.pack.heroes import Heroes, Mention
from nlp.pack.subjects import Passage
from nlp.pack.text import Text, Token

_POUNCES = re.compile(
    r"(?:на|с|за)?(?:брос|брасыва|кид|кидыва|кину)\w*ся$|(?:на|с|за)?прыг|нале[тг]|навал|пада|пикир"
)
_HARMLESS = ("@perceive", "@think", "@say", "@idle")
_HARMLESS_STEMS = re.compile(
    r"иска|разыск|окруж|обход|обой|обогн|огиба|огляд|огляну|смотр|разгляд|рассматр|оставл|остав"
    r"|обнюх|[пу]чу[яе]|гро[зж]|дразн|манит|зва|поз[ов]|отпус|узна|боя|пропус|уступ|прегражд|сверл"
    r"|поверн|поворач|разверн|разворач|идти|пойти|двин|двиг|направ|указ|каза|бы[тл]"
)
_NOT_YET = ("не", "бы", "если", "чтобы", "готов", "готова", "готовы", "вот-вот", "сейчас")
_PRONOUNS = ("его", "ее", "ему", "ей", "него", "нее", "нему", "ней", "вас", "вам", "их", "них")
_DEED_FORMS = ("finite", "gerund", "infinitive")
_OFFERED = 0.3  # the chance of a blow that is only one tap away
_REACH = 7  # words between a verb and its target


def aimed(reading: Reading, text: Text, heroes: Heroes, own: Sequence[Passage]) -> Reading:
    """One creature's reading, with the targets and the attack that its passages imply."""
    mentions = [m for p in own for m in heroes.between(p.start, p.end) if m.is_aimed]
    actions = [_with_target(action, text, mentions) for action in reading.actions]
    misses = [miss.but(action=_with_target(miss.action, text, mentions)) for miss in reading.misses]
    if idle := [action for action in actions if _is_at_nobody(action, text, mentions)]:
        actions = [action for action in actions if action not in idle]
        misses += (NearMiss(action=each, reason="unsure", chance=_OFFERED) for each in idle)
    if not any(action.kind in ATTACKS for action in actions):
        told = [miss for miss in misses if miss.is_open and _is_at_a_hero(miss, text, mentions)]
        likeliest = max((*told, *_implied(text, own, mentions)), key=_weight, default=None)
        if likeliest:
            misses = [miss for miss in misses if miss.action.start != likeliest.action.start]
        if likeliest and (likeliest in told or likeliest.chance == 1):
            attack = likeliest.action.but(doubtful=True)
            actions = [each for each in actions if each.start != attack.start] + [attack]
        elif likeliest:
            misses.append(likeliest)
    review = reading.review or any(action.doubtful for action in actions)
    return reading.but(actions=tuple(actions), misses=tuple(misses), review=review)


def _weight(miss: NearMiss) -> tuple[bool, float]:
    """The reader's own find knows its kind, zone and weapon."""
    return miss.chance == 1 or miss.reason == "unsure", miss.reason == "unsure"


def _near(action: Action, text: Text, mentions: Sequence[Mention]) -> list[Mention]:
    start, end = text.sentence_at(action.start)
    return [each for each in mentions if start <= each.start < end]


def _is_at_a_hero(miss: NearMiss, text: Text, mentions: Sequence[Mention]) -> bool:
    return miss.action.kind in ATTACKS and bool(_near(miss.action, text, mentions))


def _is_at_nobody(action: Action, text: Text, mentions: Sequence[Mention]) -> bool:
    """«ворошит сапогом солому»: the reader doubts it, and no word stands for a hero."""
    if action.kind not in ATTACKS or not action.doubtful or action.zone:
        return False
    words = text.between(*text.sentence_at(action.start))
    return not _near(action, text, mentions) and all(t.norm not in _PRONOUNS for t in words)


def _with_target(action: Action, text: Text, mentions: Sequence[Mention]) -> Action:
    """The one hero of its sentence; the reader may have gone by a pronoun and another's name."""
    named = {each.hero for each in _near(action, text, mentions)}
    if action.kind not in ATTACKS or action.other_targets or len(named) != 1:
        return action
    (hero,) = named
    is_spelt_out = any(m.token.norm in action.quote.lower() for m in mentions if m.hero)
    return action if action.target and (is_spelt_out or not hero) else action.but(target=hero)


def _implied(text: Text, own: Sequence[Passage], mentions: Sequence[Mention]) -> Iterator[NearMiss]:
    """«прыгает Норе в лицо», «оплетает Добрыню»: sure, or else only offered."""
    for mention in mentions:
        passage = next(p for p in own if p.start <= mention.start < p.end)
        since = max(text.sentence_at(mention.start)[0], passage.start)
        words = text.between(since, mention.start)[-_REACH:]
        verb = next((token for token in reversed(words) if _is_deed(token)), None)
        if verb and not _is_harmless(verb) and not _is_unreal(text, since, verb):
            where = {"start": verb.start, "end": mention.token.end}
            blow = Action(kind=Kind.STRIKE, target=mention.hero).model_copy(update=where)
            chance = 1 if _hits(text, verb, mention) else _OFFERED
            yield NearMiss(action=blow, reason="unknown", chance=chance)


def _is_deed(token: Token) -> bool:
    verb = token.word.verb
    return token.word.mostly_verb and verb is not None and verb.form in _DEED_FORMS


def _is_harmless(verb: Token) -> bool:
    lemma = verb.word.verb.lemma if verb.word.verb else ""
    is_swing = lemma.startswith("замах")
    listed = not verb.word.verb_keys.isdisjoint(_HARMLESS) or bool(_HARMLESS_STEMS.match(lemma))
    return listed and not is_swing


def _is_unreal(text: Text, since: int, verb: Token) -> bool:
    is_future = bool(verb.word.verb and verb.word.verb.tense == "futr")
    return is_future or any(t.norm in _NOT_YET for t in text.between(since, verb.start)[-3:])


def _hits(text: Text, verb: Token, mention: Mention) -> bool:
    """The verb pounces on the hero, takes them for its object, or goes for a part of them."""
    form = verb.word.verb
    if not form or "," in text.narrated[verb.end : mention.start]:
        return False
    if mention.preposition:
        return mention.preposition == "на" and bool(_POUNCES.match(form.lemma))
    parts = (t for t in text.clause_after(mention.token)[:3] if "@zone" in t.word.other_keys)
    is_object = form.transitive and verb.end + 1 == mention.start and bool(mention.hero)
    return is_object or any(parts)
