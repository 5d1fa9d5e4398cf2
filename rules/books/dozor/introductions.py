"""Before the first turn: what an introduction says of level and gear, and unknown things."""

import re
from collections.abc import Iterator

from models.flow import Move, Step
from models.note import Note, Refusal
from rules.books.dozor import sheet
from rules.books.dozor.arms import called
from rules.books.dozor.catalogue import GEAR, find_gear, find_spell, is_unknown
from rules.books.dozor.gear import checked, read_gear, weight_of
from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Arena, Item, Own
from rules.books.dozor.words import say
from rules.kit.phrases import counted, fold
from rules.kit.typed import NUMERALS, stems

_ADOPT = "adopt"
_ORDINAL = (
    r"\b(?:[1-7](?:-?[ое]?го|-?[ыои]?й)?"
    r"|(?:перв|втор|треть?|четверт|пят|шест|седьм)(?:[ое]го|[ыоие]й))\b"
)
_LEVEL = re.compile(
    rf"({_ORDINAL}) (?:уровн[яь]|уровень|ур\b|ранга?|категории)(?! (?:сумрака|парковки|подвала))"
    rf"|\b(?:уровень|ранг)(?: силы)?(?: у меня)?[ :—–-]+({_ORDINAL})"
    r"|(вне категори|\bвысш(?:ий|ая) (?:маг|вампир|ведьм|ин))"
)
_RACE = re.compile(r"\b(?:оборотень|перевертыш|волколак|вампир(?:ша|есса)?)\b")
_NOT_THEIRS = re.compile(
    r"\b(?:без|нет|ни|не|как|словно|будто|точно|противник\w*|враг\w*|соперни\w+)\b"
)
_LEFT_BEHIND = re.compile(
    r"\b(?:остал\w+ (?:дома|в)|(?:оставил|забыл|потерял)а?"
    r"|не (?:но[сш]|бер[уе]|брал|взял|призна|люб)\w*)\b"
)
# What follows in the sentence is somebody else's.
_ANOTHERS = re.compile(
    r"\b(?:у (?:противни|соперни|враг|\w+ напротив)\w*"
    r"|(?:учени[кц]\w*|сын|дочь|брат|сестра) (?:\w+ )?(?:мага|ведьмы|иного|иной|вампира))\b"
    r".*?(?=[.!?;\n]|\b(?:а|но|у меня|сама?)\b|$)",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"[,.;:!?()—\n]| [-–] | (?:а|но|зато|только|лишь) ")


def read(rules: Rules, board: Arena, who: str, text: str) -> Step[Arena]:
    """What the sheet lacks is offered. Where the two differ, the sheet holds."""
    own, notes = board.fighter(who).own, []
    noticed, text = dict(own.noticed), _ANOTHERS.sub("", text)
    levels = [
        sheet.read_level(found)
        for groups in _LEVEL.findall(fold(text))
        for found in groups
        if found
    ]
    if levels and own.level not in levels:
        if "level" in own.assumed:
            noticed["level"] = str(levels[0])
        else:
            notes.append(say.warning("intro", "intro_level", told=levels[0], level=own.level))
    if "race" in own.assumed and (race := _RACE.search(fold(text))):
        noticed["race"] = race[0]
    earlier = noticed.get("gear", "")  # from the first message of the same introduction
    if more := list(_things(text, (*own.gear, *read_gear(earlier, rules)))):
        things = ", ".join(filter(None, (earlier, *more)))
        try:
            checked((*own.gear, *read_gear(things, rules)), rules)
            noticed["gear"] = things
        except Refusal as refusal:
            notes.append(say.warning("intro", "intro_gear", what=things, why=refusal))
    if noticed != own.noticed:
        what = (say("noticed_level", n=v) if k == "level" else v for k, v in noticed.items())
        notes.append(say.note("noticed", what=", ".join(what)))
    return Step(board.with_own(who, noticed=noticed), tuple(notes))


def _things(text: str, gear: tuple[Item, ...]) -> Iterator[str]:
    """The gear that the text names and the sheet does not, one of each kind."""
    seen = []
    for clause in _CLAUSE.split(text):
        words = [] if _LEFT_BEHIND.search(fold(clause)) else re.findall(r"[\w-]+", clause)
        for place, word in enumerate(words):
            if _NOT_THEIRS.search(fold(" ".join(words[:place]))) or "нет" in words[place:]:
                break
            pair, alone = " ".join(words[max(0, place - 1) : place + 1]), find_gear(word)
            kind = find_gear(pair)
            if not alone or not kind or kind in seen or find_spell(word) or find_spell(pair):
                continue
            seen.append(kind)
            name = kind.names[0] if kind != alone else _in_nominative(word, kind.names)
            count = next(
                (NUMERALS[w] for w in words[max(0, place - 2) : place] if w in NUMERALS), 1
            )
            if not called(gear, name):
                yield counted([name] * count)


def _in_nominative(word: str, names: tuple[str, ...]) -> str:
    return next((name for name in names if stems(name) == stems(word)), word)


def moves(board: Arena) -> Iterator[Move]:
    for fighter in board.fighters if board.phase != "over" else ():
        if fighter.own.noticed:
            yield Move(
                key=_ADOPT, label=say("adopt"), who=fighter.name, urgent=True, amends_sheet=True
            )
        unknown = _unknown(fighter.own) if board.phase in ("lobby", "intro") else None
        for sort in GEAR.words.classes if unknown else ():
            label = say("class_button", name=unknown and unknown.name[:20], sort=sort)
            yield Move(key=sort, label=label, who=fighter.name, urgent=True)


def _unknown(own: Own) -> Item | None:
    return next((item for item in own.gear if is_unknown(item.name)), None)


def question(own: Own) -> tuple[Note, ...]:
    item = _unknown(own)
    return (say.note("ask_class", name=item.name),) if item else ()


def pressed(rules: Rules, board: Arena, who: str, key: str) -> Step[Arena]:
    own = board.fighter(who).own
    own = _adopted(rules, own) if key == _ADOPT else _classified(rules, own, key)
    note = say.note("adopted", who=board.fighter(who), sheet=sheet.describe(own, rules))
    return Step(board.with_fighter(who, own=own), (note, *question(own)))


def _adopted(rules: Rules, own: Own) -> Own:
    told = sheet.admit({"race": own.race, "level": str(own.level)} | own.noticed, rules)
    gear = checked((*own.gear, *told.gear), rules)
    assumed = tuple(key for key in own.assumed if key not in own.noticed)
    return own.but(
        race=told.race, nature=told.nature, level=told.level, gear=gear, assumed=assumed, noticed={}
    )


def _classified(rules: Rules, own: Own, sort: str) -> Own:
    thing, kind = _unknown(own), find_gear(sort)
    gear = tuple(
        item.but(name=f"{item.name} ({sort})", use=kind.use if kind else None)
        if item == thing
        else item
        for item in own.gear
    )
    # A master's gifts may have taken it over the allowance already.
    is_heavier = weight_of(gear, rules) > weight_of(own.gear, rules)
    return own.but(gear=checked(gear, rules) if is_heavier else gear)
