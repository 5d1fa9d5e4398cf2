"""The words of `watched.toml`, and what a post's sightings of them say."""

from collections.abc import Iterator

from models.action import Action, Span
from models.reading import Reading, Sighting
from models.scene import Term
from rules.books.masquerade.ruleset import CueName, Rules
from rules.books.masquerade.state import Own
from rules.kit.phrases import bundled, fold

_WORDS = bundled("rules.books.masquerade", "watched.toml")
_FROM_CUES: tuple[CueName, ...] = ("cover", "uncover", "claws")
_NEAR = 30  # characters between words that may tell of one deed


def terms(rules: Rules, own: Own) -> Iterator[Term]:
    words = {name: tuple(term["words"]) for name, term in _WORDS["terms"].items()}
    words |= {name: (*words.get(name, ()), *rules.cues.get(name, ())) for name in _FROM_CUES}
    words["obfuscated"] = tuple(obfuscate_levels(rules))
    words["weapon"] = tuple(word for each in own.weapons for word in each.name.split())
    return (Term(name=name, spellings=spellings) for name, spellings in words.items())


def obfuscate_levels(rules: Rules) -> dict[str, int | None]:
    """Each way to name Obfuscate, with the level that it implies."""
    obfuscate, levels = rules.discipline("obfuscate"), _WORDS["levels"]
    found: dict[str, int | None] = dict.fromkeys(
        (obfuscate.name, *obfuscate.aliases, *rules.cues.get("obfuscated", ()))
    )
    for level, (ordinal, numerals) in enumerate(zip(*levels.values(), strict=True), 1):
        found[f"{ordinal} {obfuscate.name}"] = level
        found |= {f"{obfuscate.name} {numeral}": level for numeral in numerals}
    return {**found, **obfuscate.powers}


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
