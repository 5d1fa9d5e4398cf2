"""Growing claws, which a post often tells without naming Protean."""

from models.action import Action, Kind
from models.reading import Reading, Sighting
from rules.books.masquerade.disciplines import is_protean
from rules.books.masquerade.turn import MasqueradeTurn
from rules.books.masquerade.words import say
from rules.kit import watched

_READ_FOR_GROWING = (Kind.CAST, Kind.TRANSFORM, Kind.DRAW, Kind.THROW, Kind.ITEM, Kind.STRIKE)


def growing(reading: Reading) -> Sighting | None:
    """«Выпускаю когти», «пальцы обрастают когтями», but not «выпускаю ему кишки когтями»."""
    grown = (s for s in watched.seen(reading, "claws", "nails") if watched.goes_with(s, "growing"))
    own = (s for s in grown if s.doer == "thing" or (s.doer and not s.instrumental))
    return next((each for each in own if each.preposition in ("", "в")), None)


def with_growing(turn: MasqueradeTurn) -> Reading:
    """Growing claws is one use of Protean, whether or not the post names it as well."""
    reading, own, words = turn.reading, turn.own, growing(turn.reading)
    is_chipped = "protean" not in own.dots and any(w.name == say("claws") for w in own.weapons)
    if not words or own.clawed or is_chipped:
        return reading
    level = turn.rules.powers.claws_level
    if named := next((each for each in reading.actions if is_protean(turn, each)), None):
        meant = named.but(level=named.level or level)
        others = (a for a in reading.actions if a == named or not _retells_growing(turn, a))
        return reading.but(actions=tuple(meant if a == named else a for a in others))
    labels = say.labels("option_", "grown", "not_grown")
    if turn.ask("claws", say("which_claws"), labels, default="grown", on_card=True) != "grown":
        return reading
    use = Action(kind=Kind.CAST, spell=turn.rules.discipline("protean").name, level=level)
    return turn.with_implied(use, words, instead_of=_READ_FOR_GROWING)


def _retells_growing(turn: MasqueradeTurn, action: Action) -> bool:
    claws = watched.said_of(turn.reading, action, "claws", "nails")
    return (
        any(watched.goes_with(each, "growing") for each in claws)
        and action.kind in _READ_FOR_GROWING
    )
