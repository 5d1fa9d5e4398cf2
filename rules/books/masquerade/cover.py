"""Taking cover, losing it, and getting round another's."""

from models.action import Action, Kind
from models.reading import Reading, Sighting
from rules.books.masquerade import ground
from rules.books.masquerade.state import Character
from rules.books.masquerade.turn import ATTACKS, MOVES, MasqueradeTurn
from rules.books.masquerade.words import say
from rules.kit import watched

_AIMED = (*ATTACKS, Kind.CAST)


def shelters(turn: MasqueradeTurn, other: Character) -> bool:
    within_reach = ground.distance(turn.me, other) <= turn.rules.distances.reach
    return other.own.cover and not within_reach and turn.actor not in other.own.rounded_by


def require_sight(turn: MasqueradeTurn, action: Action, other: Character) -> None:
    if shelters(turn, other) and not turn.sneaking:
        turn.warn("unready", "in_cover", who=other)
        detour = Action(kind=Kind.STEP, name="around", target=other.name)
        turn.offer(say("offer_detour"), detour, action)


def is_in_the_way(turn: MasqueradeTurn) -> bool:
    return any(turn.board.fighter(name).own.cover for name in turn.board.foes(turn.actor))


def is_detour(turn: MasqueradeTurn, move: Action) -> bool:
    """«Обхожу колонну»; «захожу за колонну» too, if it is to get at somebody."""
    if not is_in_the_way(turn):
        return False
    places = watched.said_of(turn.reading, move, "behind")
    enters = any(watched.goes_with(place, "entering") for place in places)
    hunts = bool(move.target) or any(later.kind in _AIMED for later in turn.after(move))
    beside = watched.said_near(turn.reading, move, "round")  # «два шага, огибая колонну»
    circles = watched.said_of(turn.reading, move, "round") or [
        each for each in beside if each.phrase in each.verbs
    ]
    peeks = any(each.doer == "author" for each in watched.said_near(turn.reading, move, "peek"))
    return move.name == "around" or peeks or bool(circles) or (enters and hunts)


def get_round(turn: MasqueradeTurn, other: Character) -> None:
    if other.own.cover and turn.actor not in other.own.rounded_by:
        turn.board = turn.board.with_own(other.name, rounded_by=(*other.own.rounded_by, turn.actor))
        turn.tell("rounded", other=other)


def known_shelter(reading: Reading) -> Sighting | None:
    """One can also hide behind a joke, which takes no step."""
    return next((s for s in watched.hidings(reading) if s.preposition and s.name != "behind"), None)


def with_step(turn: MasqueradeTurn) -> Reading:
    """«Встаю за колонну» takes a step, though it names none; so does a look behind another's."""
    reading = turn.reading
    if any(action.kind in MOVES for action in reading.actions):
        return reading
    peeks = [each for each in watched.seen(reading, "peek") if each.doer == "author"]
    if peeks and is_in_the_way(turn):
        return turn.with_implied(Action(kind=Kind.STEP), peeks[0], instead_of=(Kind.STEP,))
    told = (s for s in watched.hidings(reading) if watched.described(reading, s))
    place = known_shelter(reading) or next(told, None)
    if not place or turn.own.cover or turn.answers.get("cover") == "exposed":
        return reading
    return turn.with_implied(Action(kind=Kind.STEP), place, instead_of=(Kind.STAND, Kind.DODGE))


def without_ducking(reading: Reading) -> Reading:
    """«Ныряю за диван» is a step, whatever else the reader half sees in it."""
    clauses = [range(*place.told_at) for place in watched.hidings(reading)]
    unsure = [a for a in reading.actions if a.doubtful and a.kind in (Kind.CROUCH, Kind.DODGE)]
    ducks = [a for a in unsure if any(a.start in clause for clause in clauses)]
    return reading.but(actions=tuple(a for a in reading.actions if a not in ducks))


def settle(turn: MasqueradeTurn) -> None:
    had, named = turn.own.cover, bool(watched.hidings(turn.reading))
    if not (had or named or turn.moves):
        return
    likely = _ends_in_cover(turn)
    labels = say.labels("option_", "covered", "exposed")
    usual, shown = "covered" if likely else "exposed", named or likely != had
    answer = turn.ask("cover", say("which_cover"), labels, default=usual, on_card=shown)
    covered = answer == "covered"
    stays = covered and not turn.moves
    turn.change(cover=covered, rounded_by=turn.own.rounded_by if stays else ())
    if covered != had:
        turn.tell("took_cover" if covered else "left_cover")


def _ends_in_cover(turn: MasqueradeTurn) -> bool:
    """Cover is taken by a move that names it, and lost by any other move or by attacking."""
    reading = turn.reading
    detours = [move for move, way in turn.moves if way == "around"]
    hid = [s.end for s in watched.hidings(reading) if watched.described(reading, s) not in detours]
    shown = [action.start for action in reading.actions if action.kind in ATTACKS]
    shown += [each.start for each in watched.seen(reading, "uncover") if each.doer == "author"]
    if hid and (turn.moves or turn.own.cover):
        shown += [move.start for move, way in turn.moves if way in ("toward", "around")]
        return max(hid) > max(shown, default=-1)
    return turn.own.cover and not turn.moves and not shown
