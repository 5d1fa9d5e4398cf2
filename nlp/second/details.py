"""A deed's details, as far as the post and the scene bear them out."""

from typing import get_args

from models.action import Action, Direction, Kind, Span
from models.scene import Person, Scene, Term
from nlp.details.actions import AIMED, MEASURED, MOVES, UNTARGETED
from nlp.second.answer import Deed
from nlp.second.survey import Survey, touches
from nlp.second.wording import Wording, same_phrase, words_of
from nlp.stages.mentions import spellings_of
from nlp.words.morphology import look_up

_IMPLIED_COUNT = 3  # «серия ударов»; for more, the post must have the number
_MOST_STEPS = 100
_DEEPEST_LAYER = 7
_HIGHEST_LEVEL = 10
_LONGEST_NAME = 60  # characters
_CALLS = ("attack", "sneak", "end")
_MAGIC = (Kind.CAST, Kind.AMULET, Kind.DISPEL, Kind.UPKEEP)
_WITH_MEANS = (Kind.STRIKE, Kind.FINISH, Kind.THROW)
_SHIFTS = (Kind.TWILIGHT, Kind.TRANSFORM)
_INWARD_OUTWARD = ("inward", "outward")


class Details:
    def __init__(self, wording: Wording, scene: Scene, survey: Survey) -> None:
        self._wording, self._scene, self._survey = wording, scene, survey

    def action(self, kind: str, deed: Deed, span: Span) -> Action:
        targets = self._targets(kind, deed.targets or [])
        name, spell = self._name(kind, deed.name or "")
        return Action(
            **span.model_dump(),
            kind=kind,
            count=self._count(deed.count or 1),
            means=deed.means if kind in _WITH_MEANS else None,
            zone=deed.zone if kind in AIMED else None,
            steps=_within(deed.steps, 1, _MOST_STEPS) if kind in MEASURED else None,
            layer=_within(deed.layer, 0, _DEEPEST_LAYER) if kind == Kind.TWILIGHT else None,
            level=_within(deed.level, 1, _HIGHEST_LEVEL) if kind in _MAGIC else None,
            words=self._words(span) if kind == Kind.SPEAK else None,
            name=name,
            spell=spell,
            target=next(iter(targets), None),
            other_targets=tuple(targets[1:]) or None,
            weapon=self._weapon(deed.weapon or ""),
            direction=deed.direction if deed.direction in _directions(kind) else None,
        )

    def _count(self, count: int) -> int:
        return count if 1 <= count <= _IMPLIED_COUNT or count in self._survey.numbers else 1

    def _words(self, span: Span) -> int | None:
        return next((n for said, n in self._survey.utterances if touches(span, [said])), None)

    def _targets(self, kind: str, names: list[str]) -> list[str]:
        if kind in UNTARGETED:
            return []
        oneself = [self._scene.actor] if kind in (*_MAGIC, Kind.ITEM) else []
        people = (*self._scene.others, *oneself)
        return list(dict.fromkeys(filter(None, (_person(name, people) for name in names))))

    def _weapon(self, name: str) -> str | None:
        gear = self._scene.gear
        alike = {thing.name for thing in gear if Wording(thing.name).mentions(name)}
        if listed := _term(name, gear) or (alike.pop() if len(alike) == 1 else None):
            return listed
        is_body = any("@natural" in look_up(word).other_keys for word in words_of(name))
        return None if is_body else self._as_posted(name)

    def _name(self, kind: str, name: str) -> tuple[str | None, str | None]:
        """As the player spells it, and as the scene does."""
        if kind not in _MAGIC:
            return name if kind == Kind.CALL and name in _CALLS else None, None
        spell = _term(name, self._scene.spells)
        return _spelled(name) if spell else self._as_posted(name), spell

    def _as_posted(self, name: str) -> str | None:
        is_posted = len(name) <= _LONGEST_NAME and self._wording.mentions(name)
        return _spelled(name) if is_posted else None


def _spelled(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def _within(value: int | None, least: int, most: int) -> int | None:
    return value if value is not None and least <= value <= most else None


def _directions(kind: str) -> list[Direction]:
    ways = get_args(Direction) if kind in (*MOVES, *_SHIFTS) else ()
    return [way for way in ways if (way in _INWARD_OUTWARD) == (kind in _SHIFTS)]


def _term(name: str, terms: tuple[Term, ...]) -> str | None:
    named = (t.name for t in terms if any(same_phrase(name, each) for each in spellings_of(t)))
    return next(named, None)


def _person(name: str, people: tuple[Person, ...]) -> str | None:
    """By the very name, else by a part of it or a nickname that fits nobody else."""
    exact = [each.name for each in people if words_of(each.name) == words_of(name)]
    fitting = exact or [
        each.name
        for each in people
        if any(Wording(called).mentions(name) for called in (each.name, *each.nicknames))
    ]
    return fitting[0] if len(fitting) == 1 else None
