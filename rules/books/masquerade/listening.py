"""What the reader is told of the fight, and what becomes of a message with a call in it."""

from collections.abc import Iterator

from models.action import Kind
from models.flow import Treatment
from models.note import Unfinished
from models.reading import Reading
from models.scene import Term, Thing
from rules.books.masquerade import claws, cover, ground, sneak
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena, Own
from rules.books.masquerade.turn import ATTACKS, has_call
from rules.books.masquerade.words import say
from rules.kit import hands, watched

ANNOUNCEMENTS = (
    "aggravated", "finishing", "target", "behind", "dominated", "obfuscated", "certificate"
)  # fmt: skip
_OPENING_CUES = ("target", "behind", "dominated", "obfuscated", "certificate")
_WATCHED_CUES = ("cover", "uncover", "claws")
_BARE_CALL = 40  # characters; a longer post may hold a deed that was not recognised


def gear(own: Own) -> tuple[Thing, ...]:
    return tuple(Thing(name=w.name, use=w.sort, in_hand=w.drawn) for w in own.weapons)


def spells(rules: Rules, own: Own) -> Iterator[Term]:
    """The sheet's own Disciplines come first, since a correction offers only the first few."""
    for key in dict.fromkeys((*own.dots, *rules.disciplines)):
        discipline = rules.discipline(key)
        yield Term(name=discipline.name, spellings=discipline.aliases)
    for discipline in rules.disciplines.values():
        yield from (Term(name=power) for power in discipline.powers)


def cues(rules: Rules, board: Arena, actor: str) -> Iterator[Term]:
    """Announcements are free, so those that open a fight are not listened for once it is on."""
    opening = board.phase == "lobby"
    for name, phrases in rules.cues.items():
        if opening or name not in _OPENING_CUES:
            yield Term(name=name, spellings=phrases)
    for enemy in board.enemies(actor) if opening else ():
        yield Term(name="target", spellings=(enemy.name, *enemy.cases.values()))


def watched_terms(rules: Rules, own: Own) -> tuple[Term, ...]:
    return watched.terms(
        **{name: words for name, words in rules.cues.items() if name in _WATCHED_CUES},
        obfuscated=sneak.obfuscate_levels(rules),
        weapon=(word for each in own.weapons for word in each.name.split()),
    )


def implies_a_deed(reading: Reading) -> bool:
    told = (*hands.lettings_go(reading), *watched.seen(reading, "peek"))
    return bool(cover.known_shelter(reading) or claws.growing(reading) or told)


def is_bare_pass(reading: Reading) -> bool:
    only_the_call = all(a.kind == Kind.CALL and a.name == "end" for a in reading.actions)
    hints = reading.misses or reading.cues or implies_a_deed(reading)
    nothing_else = reading.in_character <= _BARE_CALL and not hints
    return has_call(reading, "end") and only_the_call and nothing_else


def treat_in_lobby(rules: Rules, board: Arena, actor: str, reading: Reading) -> Treatment:
    if has_call(reading, "sneak"):
        return "draft"
    if not has_call(reading, "attack"):
        return "ignore"
    me, named = board.fighter(actor), {action.target for action in reading.actions}
    target = next((f for f in board.fighters if f.name in named - {actor}), None)
    implied = reading.heard("target") or any(a.kind in ATTACKS for a in reading.actions)
    enemy = ground.nearest_enemy(board, actor)
    if enemy and not (target or implied):
        raise Unfinished(say("call_needs_target", who=enemy))
    target = target or enemy
    if target and ground.distance(me, target) > rules.distances.radius:
        raise say.refusal("call_too_far", "forbidden", who=target, n=rules.distances.radius)
    return "begin"
