"""Steps, reach, cover and walking out of the fight."""

from math import ceil

from models.action import Action, Kind
from rules.books.masquerade import ground
from rules.books.masquerade.ruleset import CueName
from rules.books.masquerade.state import Character, with_trail
from rules.books.masquerade.turn import ATTACKS, MOVES, WHOLE_TURN, MasqueradeTurn
from rules.books.masquerade.words import say


def metres(action: Action) -> int:
    stated = None if action.kind == Kind.JUMP else action.steps
    return (stated or 1) * action.count


def move(turn: MasqueradeTurn, action: Action) -> None:
    leaves = action.direction == "away" or action.kind == Kind.FLEE
    prompt = say("which_way", text=action.quote[:24] or say("steps", n=metres(action)))
    ways = say.labels("option_", "toward", "away", "aside")
    way = turn.ask(f"way:{action.anchor}", prompt, ways, default="away" if leaves else "toward")
    other = _threat(turn, action) if way == "away" else _goal(turn, action)
    if not other or way == "aside":
        return
    me, was = turn.me, ground.distance(turn.me, other)
    if way == "away":
        turn.change(spot=ground.away(me, other, metres(action)))
    else:
        room = max(0, was - turn.rules.distances.reach)
        turn.change(spot=ground.toward(me, other, min(room, metres(action))))
    now = ground.distance(turn.me, other)
    turn.board = with_trail(turn.board, turn.actor, retreat=me.own.trail.retreat + now - was)
    turn.tell("distance", who=other, n=now)


def _threat(turn: MasqueradeTurn, action: Action) -> Character | None:
    named = turn.named(action)
    is_enemy = named and named.side != turn.me.side
    return named if is_enemy else ground.nearest_enemy(turn.board, turn.actor)


def _goal(turn: MasqueradeTurn, action: Action) -> Character | None:
    """Whom the step names, else whom the post goes on to deal with, else the nearest enemy."""
    if named := turn.named(action):
        return named
    for later in turn.after(action):
        if later.kind in ATTACKS:
            return turn.foe(later)
        if later.kind in (*WHOLE_TURN, Kind.DRINK):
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


def require_sight(turn: MasqueradeTurn, other: Character) -> None:
    if other.own.cover and not turn.sneaking:
        turn.warn("unready", "in_cover", who=other)


def conclude(turn: MasqueradeTurn) -> None:
    """Where the whole post leaves its author."""
    _settle_cover(turn)
    radius = turn.rules.distances.radius
    retreated = turn.own.trail.retreat > turn.before.fighter(turn.actor).own.trail.retreat
    if retreated and ground.is_outside(turn.board, turn.actor, radius):
        turn.board = turn.board.with_fighter(turn.actor, status="fled")
        turn.tell("walked_out", n=radius)


def _settle_cover(turn: MasqueradeTurn) -> None:
    had, named = turn.own.cover, bool(_narrated(turn, "cover"))
    if not (had or named or any(action.kind in MOVES for action in turn.reading.actions)):
        return
    likely = _ends_in_cover(turn)
    labels = say.labels("option_", "covered", "exposed")
    usual, shown = "covered" if likely else "exposed", named or likely != had
    covered = (
        turn.ask("cover", say("which_cover"), labels, default=usual, on_card=shown) == "covered"
    )
    turn.change(cover=covered)
    if covered != had:
        turn.tell("took_cover" if covered else "left_cover")


def _narrated(turn: MasqueradeTurn, name: CueName) -> list[int]:
    """Where the post has this cue. Shouting «в укрытие!» hides nobody."""
    speech = [action for action in turn.reading.actions if action.kind == Kind.SPEAK]
    starts = (cue.start for cue in turn.reading.cues if cue.name == name)
    return [start for start in starts if not any(s.start <= start < s.end for s in speech)]


def _ends_in_cover(turn: MasqueradeTurn) -> bool:
    """Cover is taken by a move that names it, and lost by any other move or by attacking."""
    actions, hid = turn.reading.actions, _narrated(turn, "cover")
    moved = any(action.kind in MOVES for action in actions)
    shown = [action.start for action in actions if action.kind in ATTACKS]
    shown += _narrated(turn, "uncover")
    if hid and (moved or turn.own.cover):
        return max(hid) > max(shown, default=-1)
    return turn.own.cover and not moved and not shown
