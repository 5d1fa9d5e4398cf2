"""The rulebook's part of the status card."""

from collections.abc import Iterator

from models.flow import Figure
from rules.books.masquerade import ground
from rules.books.masquerade.course import initiative
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.sheet import disciplines_text
from rules.books.masquerade.state import Arena, Character, Weapon, in_play
from rules.books.masquerade.words import say
from rules.kit.phrases import listed

FLAGS = ("cover", "staked", "dominated", "obfuscated")
_MARKS = (*FLAGS, "clawed", "embraced")


def overview(rules: Rules, board: Arena) -> tuple[Figure, ...]:
    if board.phase == "over":
        return ()
    ranked, quiet = list(filter(in_play, initiative(board))), board.table.quiet
    return say.figures(
        order=" → ".join(fighter.name for fighter in ranked),
        extra=", ".join(f.name for f in ranked if f.own.extra_points),
        quiet=say("quiet_rounds", n=quiet, of=rules.rounds.quiet) if quiet else "",
    )


def figures(rules: Rules, board: Arena, who: str) -> tuple[Figure, ...]:
    fighter = board.fighter(who)
    own = fighter.own
    armour = say("figure_armour", n=own.armour) if own.armour else ""
    return say.figures(
        hits=say("figure_vitals", own=own) + armour,
        distance=", ".join(_distances(board, fighter)),
        weapons=", ".join(map(_weapon, own.weapons)),
        notes=", ".join(_conditions(rules, board, fighter)),
        disciplines=disciplines_text(rules, own),
    )


def _distances(board: Arena, fighter: Character) -> Iterator[str]:
    for enemy in board.enemies(fighter.name) if in_play(fighter) else ():
        if in_play(enemy):
            yield say("distance_to", who=enemy, n=ground.distance(fighter, enemy))


def _weapon(weapon: Weapon) -> str:
    ammo = f" {weapon.ammo}/{weapon.clip}" if weapon.clip else ""
    return weapon.name + ammo + (say("figure_drawn") if weapon.drawn else "")


def _conditions(rules: Rules, board: Arena, fighter: Character) -> Iterator[str]:
    own = fighter.own
    yield from (say(f"flag_{flag}") for flag in _MARKS if getattr(own, flag))
    if own.rounded_by:
        yield say("figure_rounded", text=listed(own.rounded_by))
    if own.mortal:
        yield say("flag_mortal", who=fighter)
    if own.feeding:
        victim, needed = board.fighter(own.feeding.victim), rules.rounds.drinking
        yield say("figure_feeding", who=victim, n=own.feeding.rounds, of=needed)
    if own.awaits and not (own.mortal or own.staked) and board.phase == "combat":
        names = (board.fighter(name).cases.get("gen", name) for name in own.awaits)
        yield say("figure_rising", text=listed(names))
