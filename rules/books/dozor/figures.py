"""A fighter's part of the status card."""

from collections.abc import Iterator

from models.flow import Figure
from rules.books.dozor.attacks import titles
from rules.books.dozor.budget import budget_of, spell_cap, spells_left
from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Arena, Own
from rules.books.dozor.words import say
from rules.kit.phrases import counted, number


def figures(board: Arena, who: str, rules: Rules) -> tuple[Figure, ...]:
    fighter = board.fighter(who)
    own = fighter.own
    values = {"wounds": say("out_of", n=fighter.damage, most=rules.damage.defeat)}
    if fighter.standing:
        points, arithmetic = budget_of(own, rules)
        attackers = dict.fromkeys(attack.by for attack in own.incoming)
        values = {
            "budget": f"{number(points)} ({arithmetic})" if arithmetic else number(points),
            **values,
            "incoming": "; ".join(
                f"{titles(a for a in own.incoming if a.by == by)} ({by})" for by in attackers
            ),
            "effects": ", ".join(_effects(own)),
            "spells": say("out_of", n=spells_left(own, rules), most=spell_cap(own, rules)),
            "in_hand": in_hand(own) or (say("empty_hands") if own.gear else ""),
            "stowed": counted(item.name for item in own.gear if not item.in_hand),
        }
    return say.figures(**values)


def in_hand(own: Own) -> str:
    return counted(item.name for item in own.gear if item.in_hand)


def _effects(own: Own) -> Iterator[str]:
    if own.layer:
        yield say("in_layer", layer=own.layer)
    if own.form != "human":
        yield say(f"form_{own.form}")
    if own.prone:
        yield say("lies")
    for shield in own.shields:
        name = say("reinforced", name=shield.name) if shield.reinforced else shield.name
        yield say("posts_left", name=name, n=shield.turns)
    yield from (say("posts_left", name=effect.name, n=effect.turns) for effect in own.effects)
