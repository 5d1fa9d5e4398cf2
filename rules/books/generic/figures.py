"""A fighter's part of the status card."""

from collections.abc import Iterator
from textwrap import shorten

from models.flow import Figure
from rules.books.generic import effects, sums
from rules.books.generic.deeds import group_name
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Arena, Own
from rules.books.generic.turn import described, hurt
from rules.books.generic.words import say
from rules.kit.phrases import counted, number


def figures(rules: Rules, board: Arena, who: str) -> Iterator[Figure]:
    """Effects come before stats, since a crowded card is cut short."""
    own, fighting = board.fighter(who).own, board.fighter(who).standing and board.phase != "over"
    yield Figure(label=say("label_damage"), value=hurt(board, who))
    for effect in own.effects if fighting else ():
        yield Figure(label=effect.name, value=effects.described(effect))
    for name, left in own.pools.items():
        yield Figure(label=name, value=say("out_of", n=left, most=own.sizes[name]))
    for name, base in own.stats.items():
        now = own.stat(name) if fighting else base
        yield Figure(label=name, value=number(now) if now == base else say("was", n=now, was=base))
    if fighting:
        yield from say.figures(
            incoming=shorten(counted(map(described, own.incoming)), 80, placeholder="…"),
            cooling=", ".join(
                say("cools", group=group_name(e.name), n=e.turns) for e in own.cooling
            ),
            uses=_uses(rules, own),
            gaps=_gaps(rules, board, who),
        )


def _uses(rules: Rules, own: Own) -> str:
    return ", ".join(
        f"{group_name(group)} {say('out_of', n=most - own.used.get(group, 0), most=most)}"
        for group, most in rules.all_uses.items()
    )


def _gaps(rules: Rules, board: Arena, who: str) -> str:
    own, foes = board.fighter(who).own, board.foes(who) if rules.distance.start else []
    return ", ".join(say("gap", to=board.fighter(foe), n=sums.gap(rules, own, foe)) for foe in foes)
