"""Steps, reach and walking out of the fight."""

from math import ceil

from models.action import Action, Kind
from rules.books.masquerade import cover, ground
from rules.books.masquerade.state import Character, with_trail
from rules.books.masquerade.turn import ATTACKS, MELEE, MOVES, WHOLE_TURN, MasqueradeTurn
from rules.books.masquerade.words import say
from rules.kit import watched


def metres(action: Action) -> int:
    stated = None if action.kind == Kind.JUMP else action.steps
    return (stated or 1) * action.count


def move(turn: MasqueradeTurn, action: Action) -> None:
    way = _way(turn, action)
    turn.moves.append((action, way))
    other = _threat(turn, action) if way == "away" else _goal(turn, action)
    if not other:
        return
    me, was = turn.me, ground.distance(turn.me, other)
    if way == "away":
        turn.change(spot=ground.away(me, other, metres(action)))
    elif way != "aside":
        room = max(0, was - turn.rules.distances.reach)
        turn.change(spot=ground.toward(me, other, min(room, metres(action))))
    now = ground.distance(turn.me, other)
    turn.board = with_trail(turn.board, turn.actor, retreat=me.own.trail.retreat + now - was)
    turn.tell("distance", who=other, n=now)
    if way == "around":
        cover.get_round(turn, other)


def _way(turn: MasqueradeTurn, action: Action) -> str:
    told, past_cover = _told_way(turn, action), cover.is_in_the_way(turn)
    ways = say.labels("option_", "toward", "away", "aside", *(["around"] if past_cover else []))
    prompt = say("which_way", text=action.quote[:24] or say("steps", n=metres(action)))
    closes_in = any(later.kind in MELEE for later in turn.after(action))
    shown = not (told or closes_in) or (past_cover and told != "away")
    usual = told or ("toward" if closes_in else _way_beside(turn, action))
    return turn.ask(f"way:{action.anchor}", prompt, ways, default=usual, on_card=shown) or usual


def _way_beside(turn: MasqueradeTurn, action: Action) -> str:
    """In «спешу к выходу — четыре шага» the steps go where the words next to them do."""
    beside = (a for a in turn.reading.actions if a.kind in MOVES and watched.are_near(a, action))
    return next(filter(None, (_told_way(turn, move) for move in beside)), "toward")


def _told_way(turn: MasqueradeTurn, action: Action) -> str | None:
    def says(*names: str) -> bool:
        return bool(watched.said_of(turn.reading, action, *names))

    if action.kind == Kind.FLEE or (action.direction == "away" and says("back")):
        return "away"
    if cover.is_detour(turn, action):
        return "around"
    hidings = [each for each in watched.hidings(turn.reading) if each.end > action.start]
    ends_there = any(watched.described(turn.reading, each) == action for each in hidings)
    if ends_there and not (says("forward") or (action.direction and metres(action) > 1)):
        return "aside"
    if action.direction == "toward" and (action.target or says("forward", "pursuit")):
        return "toward"
    if says("exit") or action.direction == "away":
        return "away"
    attacks = [later.start for later in turn.after(action) if later.kind in ATTACKS]
    makes_for_cover = bool(hidings) and all(hidings[0].start < start for start in attacks)
    # «к окну» is toward something, but perhaps not the enemy.
    return "aside" if makes_for_cover or action.direction == "aside" else None


def _threat(turn: MasqueradeTurn, action: Action) -> Character | None:
    named = turn.named(action)
    is_enemy = named and named.side != turn.me.side
    return named if is_enemy else ground.nearest_enemy(turn.board, turn.actor)


def _goal(turn: MasqueradeTurn, action: Action) -> Character | None:
    """Whom the step names, else whom the post goes on to deal with, else the nearest enemy."""
    if named := turn.named(action):
        return named
    for later in turn.after(action):
        if later.kind in ATTACKS or (later.kind == Kind.CAST and turn.named(later)):
            return turn.foe(later)
        if later.kind in WHOLE_TURN:
            down = (f for f in ground.company(turn.board, turn.actor) if not f.standing)
            return turn.named(later) or ground.nearest(turn.me, down)
    return ground.nearest_enemy(turn.board, turn.actor)


def require_reach(
    turn: MasqueradeTurn, action: Action, other: Character, reach: int | None = None
) -> None:
    reach = reach or turn.rules.distances.reach
    if turn.sneaking:
        turn.board = ground.placed(turn.board, turn.actor, other, turn.rules.distances.reach)
    elif (apart := ground.distance(turn.me, other)) > reach:
        turn.warn("unready", "out_of_reach", who=other, n=apart, reach=reach)
        steps = ceil(apart - reach)
        closing = Action(kind=Kind.STEP, steps=steps, target=other.name, direction="toward")
        if action.kind not in WHOLE_TURN:
            turn.offer(f"+ {say('steps', n=steps)}", closing, action)


def conclude(turn: MasqueradeTurn) -> None:
    """Where the whole post leaves its author."""
    cover.settle(turn)
    radius = turn.rules.distances.radius
    retreated = turn.own.trail.retreat > turn.before.fighter(turn.actor).own.trail.retreat
    if retreated and ground.is_outside(turn.board, turn.actor, radius):
        turn.board = turn.board.with_fighter(turn.actor, status="fled")
        turn.tell("walked_out", n=radius)
