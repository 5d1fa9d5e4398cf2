"""A roll's bands before it is thrown, and what it does afterwards (F1)."""

from collections.abc import Iterator
from itertools import groupby

from models.note import Note
from rules.books.fb.bands import FACES, Blow, Plan, Result, result
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import Arena, Modifier, Own, health
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import say, span
from rules.kit.effects import refreshed
from rules.kit.phrases import signed

_MOST_TALES = 12


def describe_modifier(modifier: Modifier) -> str:
    phrase = "bonds_for" if modifier.binds else "modifier"
    return say(phrase, name=modifier.name, amount=signed(modifier.amount), n=modifier.turns)


def _changes(hero: Own) -> str:
    return ", ".join(f"{m.name} {signed(m.amount)}" for m in hero.modifiers)


def forecast(board: Arena, plan: Plan, hero: Own, rules: Rules) -> Iterator[Note]:
    """A line for each band, in the faces that the die will show."""
    heading = [_heading(board, plan)]
    if hero.modifiers:
        heading.append(say("changes_counted", what=_changes(hero)))
    yield Note(text=" ".join(heading))
    results = {face: result(plan, face + hero.roll_change, rules) for face in FACES}
    for _, group in groupby(FACES, key=lambda face: _shape(results[face])):
        faces = list(group)
        what = _band(board, plan, results[faces[0]], results[faces[-1]])
        band = results[faces[0]].band
        weaker = f" ({say(f'band_{band}')})" if band in ("common", "special") else ""
        yield Note(text=f"{span(faces[0], faces[-1])}{weaker}: {what}")


def _heading(board: Arena, plan: Plan) -> str:
    names = list(plan.victims)
    if plan.declared.blast:
        where = say("blast_places", near=names[0], far=names[-1]) if len(names) > 1 else names[0]
        phrase = "heading_point_blank" if plan.point_blank else "heading_blast"
        return say(phrase, name=plan.name, where=where)
    targets = ", ".join(say("target", name=name, n=n) for name, n in plan.victims.items())
    whom = targets or board.fighter(plan.helped).name
    if plan.tier:
        return say("heading_item", name=plan.name, tier=plan.tier, whom=whom)
    return say("heading_healing" if plan.heals else "heading", whom=whom)


def _shape(found: Result) -> tuple[object, ...]:
    return found.band, [(blow.who, blow.modifiers) for blow in found.blows]


def _band(board: Arena, plan: Plan, lowest: Result, highest: Result) -> str:
    if not lowest.blows:
        return say("miss" if plan.victims else "fizzles")
    named = len({plan.helped, *plan.victims}) > 2 or plan.point_blank or len(lowest.blows) > 1
    return "; ".join(
        say("to_whom", who=board.fighter(low.who), what=_harm(low, high))
        if named
        else _harm(low, high)
        for low, high in zip(lowest.blows, highest.blows, strict=True)
    )


def _harm(low: Blow, high: Blow) -> str:
    parts = [say("damage", n=span(low.damage, high.damage))] if high.damage else []
    parts += [say("healed", n=span(low.healing, high.healing))] if high.healing else []
    return ", ".join((*parts, *map(describe_modifier, low.modifiers))) or say("unhurt")


def resolve(turn: ForumTurn, plan: Plan, hero: Own, face: int) -> None:
    """`hero` is the roller as they were when they rolled."""
    found = result(plan, face + hero.roll_change, turn.rules)
    turn.outcomes.append(_verdict(plan, found, hero, face))
    blows = {blow.who: blow for blow in found.blows}
    for who in dict.fromkeys((*plan.victims, *blows)):
        blow = blows.get(who, Blow(who))
        turn.board = _struck(turn.board, blow)
        victim, left = turn.board.fighter(who), _left(turn.board, blow)
        if who in plan.victims:
            tales = _with_tale(victim.own.to_tell, blow)
            turn.board = _engaged(turn.board, plan, who).with_own(who, to_tell=tales)
            phrase = (
                "creature_hit"
                if victim.npc
                else "describe_roll"
                if health(victim)
                else "describe_last_blow"
            )
            turn.tell(phrase, who=victim, what=_tale(blow) + left)
        elif blow != Blow(who):
            turn.outcomes.append(Note(text=f"{who}: {_harm(blow, blow)}{left}."))


def _verdict(plan: Plan, found: Result, hero: Own, face: int) -> Note:
    roll = face + hero.roll_change
    text = say("roll", n=face)
    if hero.modifiers:
        text = say("changed_roll", n=roll, face=face, what=_changes(hero))
    if plan.victims and not plan.declared.blast:
        text += say("against", defences=" и ".join(map(str, plan.victims.values())))
    band = say(f"band_{found.band}" if found.blows or plan.victims else "band_failed")
    return Note(text=f"{text}: «{plan.name}» — {band}." if plan.name else f"{text}: {band}.")


def _struck(board: Arena, blow: Blow) -> Arena:
    fighter = board.fighter(blow.who)
    modifiers = fighter.own.modifiers
    for modifier in blow.modifiers:
        modifiers = refreshed(modifiers, modifier)
        if modifier.binds:  # a rope ends a flight
            board = board.with_own(blow.who, pursuers=None)
    damage = max(0, fighter.damage + blow.damage - blow.healing)
    return board.with_fighter(blow.who, damage=damage).with_own(blow.who, modifiers=modifiers)


def _engaged(board: Arena, plan: Plan, victim: str) -> Arena:
    for one, other in ((plan.actor, victim), (victim, plan.actor)):
        rest = [name for name in board.fighter(one).own.close_to if name != other]
        board = board.with_own(one, close_to=(*rest, other) if plan.melee else tuple(rest))
    return board


def _tale(blow: Blow) -> str:
    return say("tale_miss") if blow == Blow(blow.who) else _harm(blow, blow)


def _with_tale(earlier: str, blow: Blow) -> str:
    """Every hit since their last post. A miss is told only if there was none."""
    hits = [
        each for each in (*earlier.split("; "), _tale(blow)) if each not in ("", say("tale_miss"))
    ]
    return "; ".join(hits[-_MOST_TALES:]) or say("tale_miss")


def _left(board: Arena, blow: Blow) -> str:
    fighter = board.fighter(blow.who)
    changed = blow.damage or blow.healing
    return say("health_left", n=health(fighter), of=fighter.own.hit_points) if changed else ""
