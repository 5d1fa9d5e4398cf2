"""A creature that does something to a hero is most likely attacking, and attacking that hero."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from models.action import ATTACKS, Action, Kind
from models.reading import NearMiss, Reading
from nlp.pack.heroes import Heroes, Mention
from nlp.pack.subjects import Passage
from nlp.pack.text import Text, Token, starting_between
from nlp.words.spelling import plain

_POUNCES = re.compile(
    r"(?:на|с|за)?(?:брос|брасыва|кид|кидыва|кину)\w*ся$|(?:на|с|за|вы)?прыг"
    r"|нале[тг]|навал|пада|упас|обруш|с?пикир|замах|насед"
)
_HARMLESS = ("@perceive", "@think", "@say", "@idle")
_HARMLESS_STEMS = re.compile(
    r"иска|разыск|окруж|обход|обой|обогн|огиба|огляд|огляну|смотр|разгляд|рассматр|оставл|остав"
    r"|обнюх|[пу]чу[яе]|гро[зж]|дразн|манит|зва|поз[ов]|отпус|узна|боя|пропус|уступ|прегражд|сверл"
    r"|поверн|поворач|разверн|разворач|идти|пойти|двин|двиг|направ|указ|каза|бы[тл]"
)
_NOT_YET = ("не", "бы", "если", "чтобы", "готов", "готова", "готовы", "вот-вот", "сейчас")
_PRONOUNS = ("его", "ее", "ему", "ей", "него", "нее", "нему", "ней", "вас", "вам", "их", "них")
_RETELLS = re.compile(r"\s*(?:котор\w+|что)\b|.*\bхотел")
_DEED_FORMS = ("finite", "gerund", "infinitive")
_OFFERED = 0.3  # the chance of a blow that is only one tap away
_RECALLED = 300  # characters over which a pronoun may look back
_REACH = 7  # words between a verb and its target


def aimed(reading: Reading, text: Text, heroes: Heroes, own: Sequence[Passage]) -> Reading:
    """One creature's reading, with the targets and the attack that its passages imply."""
    mentions = [m for p in own for m in heroes.between(p.start, p.end) if m.is_aimed]
    actions = [_with_target(action, text, mentions) for action in reading.actions]
    misses = [miss.but(action=_with_target(miss.action, text, mentions)) for miss in reading.misses]
    if idle := [action for action in actions if _is_no_attack(action, text, heroes)]:
        actions = [action for action in actions if action not in idle]
        misses += (NearMiss(action=each, reason="unsure", chance=_OFFERED) for each in idle)
    if not idle and not any(action.kind in ATTACKS for action in actions):
        told = [miss for miss in misses if miss.is_open and _is_at_a_hero(miss, text, mentions)]
        # The reader's own find comes first, since it knows its kind, zone and weapon.
        if blows := told or list(_implied(text, own, mentions)):
            likeliest = max(blows, key=attrgetter("chance"))
            start = likeliest.action.start
            misses = [miss for miss in misses if miss.action.start != start]
            if told or likeliest.chance == 1:
                misses = [miss for miss in misses if miss not in told]
                actions = [each for each in actions if each.start != start]
                actions.append(likeliest.action.but(doubtful=True))
            else:
                misses.append(likeliest)
    review = reading.review or any(action.doubtful for action in actions)
    return reading.but(actions=tuple(actions), misses=tuple(misses), review=review)


def _near(action: Action, text: Text, mentions: Sequence[Mention]) -> Sequence[Mention]:
    """Those of its sentence."""
    return starting_between(mentions, *text.sentence_at(action.start))


def _is_at_a_hero(miss: NearMiss, text: Text, mentions: Sequence[Mention]) -> bool:
    is_attack = miss.action.kind in ATTACKS and not _is_retold(text, miss.action.start)
    return is_attack and bool(_near(miss.action, text, mentions))


def _is_no_attack(action: Action, text: Text, heroes: Heroes) -> bool:
    """The reader doubts it, and it is retold («который боднул») or no word stands for a hero."""
    if action.kind not in ATTACKS or not action.doubtful:
        return False
    if _is_retold(text, action.start):
        return True
    sentence = text.sentence_at(action.start)
    is_at_somebody = action.zone or heroes.between(*sentence)
    return not is_at_somebody and all(t.norm not in _PRONOUNS for t in text.between(*sentence))


def _is_retold(text: Text, place: int) -> bool:
    clause = text.narrated[text.sentence_at(place)[0] : place].rpartition(",")[2]
    return bool(_RETELLS.match(clause.lower()))


def _with_target(action: Action, text: Text, mentions: Sequence[Mention]) -> Action:
    """The one hero of its sentence. The reader may have gone by the next name, whoever's."""
    if action.kind not in ATTACKS or action.other_targets:
        return action
    near = _near(action, text, mentions)
    named = {each.hero for each in near if each.hero or each.token.norm not in _PRONOUNS}
    if action.target in named - {None}:
        return action
    if len(named) == 1:
        return action.but(target=next(iter(named)))
    start, end = text.sentence_at(action.start)
    has_pronoun = any(token.norm in _PRONOUNS for token in text.between(start, end))
    told = text.between(max(0, start - _RECALLED) if has_pronoun else start, end)
    name = plain(action.target or "?").split()[0]
    stem, is_creature = name[: max(2, len(name) - 1)], (action.target or "")[-1:].isdecimal()
    # A creature's «его» is for a hero, and never for another of the pack.
    is_named = any(t.norm.startswith(stem) for t in told if t.start >= start or not is_creature)
    return action if is_named else action.but(target=None)


def _implied(text: Text, own: Sequence[Passage], mentions: Sequence[Mention]) -> Iterator[NearMiss]:
    """«прыгает Норе в лицо», «оплетает Добрыню»: sure, or else only offered."""
    for mention in mentions:
        passage = own[bisect_right(own, mention.start, key=attrgetter("start")) - 1]
        start, end = text.sentence_at(mention.start)
        since, until = max(start, passage.start), min(end, passage.end)
        words = text.between(since, mention.start)[::-1][:_REACH]
        if not any(map(_is_deed, words)) or _opens_clause(text, mention):  # «на тебя прыгает»
            words = text.between(mention.token.end, until)[:_REACH]
        verb = next(filter(_is_deed, words), None)
        if verb and not _is_harmless(verb) and not _is_unreal(text, since, verb):
            where = {"start": verb.start, "end": max(verb.end, mention.token.end)}
            blow = Action(kind=Kind.STRIKE, target=mention.hero).model_copy(update=where)
            chance = 1 if _hits(text, verb, mention) else _OFFERED
            yield NearMiss(action=blow, reason="unknown", chance=chance)


def _opens_clause(text: Text, mention: Mention) -> bool:
    """And its own verb follows."""
    before = re.split(r"[,:;—]", text.narrated[max(0, mention.start - 40) : mention.start])[-1]
    earlier = text.between(mention.start - len(before), mention.start)
    return not any(map(_is_deed, earlier)) and any(map(_is_deed, text.clause_after(mention.token)))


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
    is_hedged = any(token.norm in _NOT_YET for token in text.between(since, verb.start)[-3:])
    return is_future or is_hedged or _is_retold(text, verb.start)


def _hits(text: Text, verb: Token, mention: Mention) -> bool:
    """The verb pounces on the hero, takes them for its object, or goes for a part of them."""
    form = verb.word.verb
    around = (*text.between(verb.end, mention.start)[-2:], *text.clause_after(mention.token)[:3])
    parts = [token for token in around if "@zone" in token.word.other_keys]
    if not form or ("," in text.narrated[verb.end : mention.start] and not parts):
        return False
    if mention.preposition:
        return mention.preposition == "на" and bool(_POUNCES.match(form.lemma))
    is_object = form.transitive and verb.end + 1 == mention.start and bool(mention.hero)
    return is_object or bool(parts)
