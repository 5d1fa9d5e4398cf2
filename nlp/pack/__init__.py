"""One post for several of a master's creatures: each reads only its own sentences."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from models.action import Action, Span
from models.reading import Reading
from models.scene import Person, Scene
from nlp.pack.aims import aimed
from nlp.pack.heroes import Heroes
from nlp.pack.retelling import retold
from nlp.pack.roll import Roll
from nlp.pack.subjects import passages
from nlp.pack.text import Text
from nlp.words.names import gender_of

S = TypeVar("S", bound=Span)

# Short enough to take the place of any subject, so that offsets stay those of the post.
_STAND_INS = {"m": ("Ким", "Лев", "Тим"), "f": ("Зоя", "Ада", "Ева")}


def read_pack(text: str, scene: Scene, read: Callable[[str, Scene], Reading]) -> Reading:
    """Every action names its doer in `by`, and `pack` holds the rest of each one's reading."""
    words, roll = Text(text), Roll(scene)
    heroes = Heroes(words, roll)
    found = passages(words, roll, heroes)
    readings = {}
    for own in scene.pack:
        if mine := [passage for passage in found if own.actor.name in passage.who]:
            alias = _alias(own.but(taught=scene.taught), text)
            reading = read(retold(text, mine, alias.actor), alias)
            reading = aimed(reading, words, heroes, mine)
            readings[own.actor.name] = _restored(reading, text, own.actor.name, alias.actor.name)
    whole = _joined(readings, in_character=len(text.strip()))
    guessed = (
        p for p in found if p.is_guess and any(p.start <= a.start < p.end for a in whole.actions)
    )
    return whole.but(
        strangers=tuple(text[slice(*passage.subject)] for passage in guessed),
        # What becomes of the master's own creatures is the master's to say.
        godmod=tuple(
            span for span in whole.godmod if heroes.between(*words.sentence_at(span.start))
        ),
    )


def _alias(scene: Scene, text: str) -> Scene:
    actor, gender = scene.actor, gender_of(scene.actor)
    taken = text + "".join(other.name for other in scene.others)
    name = next(
        (each for each in _STAND_INS[gender] if each[:2] not in taken), _STAND_INS[gender][0]
    )
    past = (
        each.but(by=name) if each.by == actor.name else each
        for each in scene.past
        if each.target != actor.name  # what was aimed at a creature is settled already
    )
    return scene.but(actor=Person(name=name, gender=gender, arms=actor.arms), past=tuple(past))


def _restored(reading: Reading, text: str, name: str, alias: str) -> Reading:
    def quoted(span: S) -> S:
        return span.model_copy(update={"quote": text[span.start : span.end]})

    def signed(action: Action) -> Action:
        return quoted(action).but(by=name, target=name if action.target == alias else action.target)

    return reading.but(
        actions=tuple(map(signed, reading.actions)),
        misses=tuple(miss.but(action=signed(miss.action)) for miss in reading.misses),
        godmod=tuple(map(quoted, reading.godmod)),
        swaps=(),
        rivals=(),
        tally=None,
    )


def _joined(readings: dict[str, Reading], in_character: int) -> Reading:
    parts: Sequence[Reading] = list(readings.values())
    return Reading(
        actions=tuple(sorted((a for part in parts for a in part.actions), key=lambda a: a.start)),
        misses=tuple(miss for part in parts for miss in part.misses),
        retorts=any(part.retorts for part in parts),
        godmod=tuple(dict.fromkeys(span for part in parts for span in part.godmod)),
        review=any(part.review for part in parts),
        in_character=min(in_character, sum(part.in_character for part in parts)),
        pack={name: part.but(actions=(), misses=(), godmod=()) for name, part in readings.items()},
    )
