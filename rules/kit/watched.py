"""The words of `watched.toml`, and what a post's sightings of them say."""

from collections.abc import Iterable

from models.action import Action, Kind, Span
from models.reading import Reading, Sighting
from models.scene import Term
from rules.kit.phrases import bundled, fold

_WORDS = bundled("rules.kit", "watched.toml")
_NEAR = 30  # characters between words that may tell of one deed
_MOVES = (Kind.STEP, Kind.RUN, Kind.JUMP, Kind.FLEE, Kind.DODGE)


def terms(**more: Iterable[str]) -> tuple[Term, ...]:
    """With a rulebook's own terms, and its own words for these."""
    words = {name: tuple(term["words"]) for name, term in _WORDS["terms"].items()}
    words |= {name: (*words.get(name, ()), *own) for name, own in more.items()}
    return tuple(Term(name=name, spellings=spellings) for name, spellings in words.items())


def seen(reading: Reading, *names: str) -> list[Sighting]:
    """A card that release 1.0.0 left open has only cues."""
    sightings = reading.sightings or [Sighting(**cue.model_dump()) for cue in reading.cues]
    return [each for each in sightings if each.name in names and _is_well_placed(each)]


def _is_well_placed(sighting: Sighting) -> bool:
    term = _WORDS["terms"].get(sighting.name, {})
    is_excepted = sighting.phrase in map(fold, term.get("but", ()))
    return sighting.preposition in term.get("after", [sighting.preposition]) and not is_excepted


def goes_with(sighting: Sighting, verbs: str) -> bool:
    return not set(sighting.verbs).isdisjoint(_WORDS["verbs"][verbs])


def described(reading: Reading, sighting: Sighting) -> Action | None:
    """The action of the same clause."""
    start, end = sighting.told_at
    told = [action for action in reading.actions if action.quote and start <= action.start < end]
    earlier = [action for action in told if action.start < sighting.end]
    return earlier[-1] if earlier else next(iter(told), None)


def said_of(reading: Reading, action: Action, *names: str) -> list[Sighting]:
    return [each for each in seen(reading, *names) if described(reading, each) == action]


def are_near(one: Span, other: Span) -> bool:
    return one.start - _NEAR <= other.end and other.start <= one.end + _NEAR


def said_near(reading: Reading, action: Action, *names: str) -> list[Sighting]:
    """Also in a clause beside it that tells no other deed: «сжимаю кулак и бью»."""
    beside = (
        each
        for each in seen(reading, *names)
        if each.doer == "author" and are_near(each, action) and not described(reading, each)
    )
    return [*said_of(reading, action, *names), *beside]


def hidings(reading: Reading) -> list[Sighting]:
    """Where the post tells of its author getting behind something."""
    places = seen(reading, "cover", "obstacle", "niche", "behind")
    return [place for place in places if _is_hiding(reading, place)]


def _is_hiding(reading: Reading, place: Sighting) -> bool:
    is_verb = place.name == "cover" and not place.preposition
    if place.doer == "author" and (is_verb or goes_with(place, "hiding")):
        return True
    move = described(reading, place)
    # «за колонну» says where a move ends, and «за колонной» where something else is.
    return bool(move and move.kind in _MOVES and not (place.instrumental or place.incidental))
