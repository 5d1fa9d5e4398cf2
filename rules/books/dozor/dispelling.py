"""Lifting a spell."""

import re
from collections.abc import Iterator

from models.action import Action
from rules.books.dozor.catalogue import find_spell, spell_name
from rules.books.dozor.state import CURSES, Character, Lasting, Shield
from rules.books.dozor.turn import DozorTurn
from rules.kit.phrases import fold
from rules.kit.typed import stems

_FROM_THE_ENEMY = r"\bс (?:него|нее|противни|враг|соперни)"
_THE_ENEMYS = r"\b(?:его|ее|чуж\w+|вражеск\w+|противни\w+|врага|соперни\w+)\b"
Found = tuple[Character, Lasting | Shield]


def dispel(turn: DozorTurn, action: Action) -> None:
    found = next(_meant(turn, action), None)
    if not found:
        return turn.remark("nothing_to_dispel")
    bearer, spell = found
    if spell.level < turn.own.level:
        turn.warn("forbidden", "too_strong", name=spell.name, n=spell.level, level=turn.own.level)
    if isinstance(spell, Shield):
        turn.shield(bearer.name, [shield for shield in bearer.own.shields if shield != spell])
    else:
        effects = tuple(effect for effect in bearer.own.effects if effect != spell)
        turn.board = turn.board.with_own(bearer.name, effects=effects)
    turn.tell("dispelled", who=bearer, name=spell.name)


def _meant(turn: DozorTurn, action: Action) -> Iterator[Found]:
    """The spells that the post may mean, the likeliest first."""
    name = spell_name(action.spell or action.name or "")
    known = find_spell(name)
    if name:
        named = (found for found in _in_force(turn) if _answers_to(found[1], name))
        yield from sorted(named, key=lambda found: _unlikeliness(turn, action, found))
    if not known or known.generic:
        bearer = turn.target(action) if _is_at_enemy(turn, action) else action.target or turn.actor
        borne = [found for found in _in_force(turn) if found[0].name == bearer]
        borne.reverse()
        borne.sort(key=lambda found: -found[1].turns)  # all last alike, so these are the newest
        if bearer in turn.board.friends(turn.actor):
            yield from (found for found in borne if _is_curse(found[1]))
        yield from borne if bearer != turn.actor else ()


def _is_at_enemy(turn: DozorTurn, action: Action) -> bool:
    """«Её чары» are those that she has laid on the author, or else those on her."""
    words, is_cursed = fold(action.quote), any(map(_is_curse, turn.own.effects))
    is_theirs = not is_cursed and re.search(_THE_ENEMYS, words)
    return not action.target and bool(is_theirs or re.search(_FROM_THE_ENEMY, words))


def _is_curse(spell: Lasting | Shield) -> bool:
    return isinstance(spell, Lasting) and spell.does in CURSES


def _in_force(turn: DozorTurn) -> Iterator[Found]:
    for fighter in turn.board.fighters:
        if fighter.standing:
            yield from ((fighter, e) for e in fighter.own.effects if e.does != "concussion")
            yield from ((fighter, shield) for shield in fighter.own.shields)


def _answers_to(spell: Lasting | Shield, name: str) -> bool:
    """«Щит» names an «Огненный щит» too."""
    return set(stems(name)) <= set(stems(spell.name))


def _unlikeliness(turn: DozorTurn, action: Action, found: Found) -> tuple[bool, ...]:
    """People lift curses from their own side and blessings from the other."""
    bearer, spell = found
    helps = _is_curse(spell) == (bearer.side == turn.me.side)
    return not helps, bearer.name != action.target, bearer.name != turn.actor
