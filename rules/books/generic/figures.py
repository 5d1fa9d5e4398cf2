"""A fighter's part of the status card."""

from collections.abc import Iterator
from textwrap import shorten

from models.flow import Figure
from rules.books.generic.state import Arena
from rules.books.generic.turn import described, hurt
from rules.books.generic.words import say
from rules.kit.phrases import counted, number


def figures(board: Arena, who: str) -> Iterator[Figure]:
    own = board.fighter(who).own
    yield Figure(label=say("label_damage"), value=hurt(board, who))
    for name, left in own.pools.items():
        yield Figure(label=name, value=say("out_of", n=left, most=own.sizes[name]))
    for name, value in own.stats.items():
        yield Figure(label=name, value=number(value))
    if own.incoming and board.fighter(who).standing and board.phase != "over":
        attacks = shorten(counted(map(described, own.incoming)), 80, placeholder="…")
        yield Figure(label=say("label_incoming"), value=attacks)
