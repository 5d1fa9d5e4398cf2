"""A labelled post as the product meets it: through `check`, or in a fight with sheets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import nlp
from models.reading import Reading
from models.scene import PastAction, Person, Scene, Term, Thing
from rules.engine import trial
from rules.engine.post import Part, Post
from rules.engine.recall import past_actions
from rules.engine.session import Session, World
from training.labels import Character, Labelled

Read = Callable[[str, Scene], Reading]


@dataclass(frozen=True)
class Knowledge:
    previous: bool = True  # the text of the post that this one answers
    fight: bool = False  # sheets, what is in hand, and the confirmed actions


AS_CHECK, AS_BOT, ALONE = Knowledge(), Knowledge(fight=True), Knowledge(previous=False)


def reading_of(post: Labelled, known: Knowledge = AS_CHECK, read: Read = nlp.read) -> Reading:
    """With the author's own sum weighed, as on a card."""

    def read_knowing(text: str, scene: Scene) -> Reading:
        return read(text, _in_fight(scene, post) if known.fight else scene)

    session = _session(post, known, read_knowing)
    return session.read(Post(parts=(Part(message_id=0, text=post.text),)), post.actor.name)


def scene_of(post: Labelled, known: Knowledge) -> Scene:
    scene = _session(post, known, nlp.read).scene(post.actor.name)
    return _in_fight(scene, post) if known.fight else scene


def held_before(post: Labelled) -> set[str]:
    """The weapons that the author's earlier posts have left in hand."""
    held: set[str] = set()
    for earlier in reversed(
        [each for each in _earlier(post) if each.actor.name == post.actor.name]
    ):
        for action in (each for each in earlier.actions if each.weapon):
            used_up = action.kind in ("throw", "item")
            held = held - {action.weapon} if used_up else held | {action.weapon or ""}
    return held


def _session(post: Labelled, known: Knowledge, read: Read) -> Session:
    before = post.previous if known.previous else None
    previous = trial.Previous(text=before.text, actor=before.actor.person) if before else None
    others = [each.person if known.fight else Person(name=each.name) for each in post.others]
    return trial.sparring(World(read), post.rules, {}, post.actor.person, others, previous)


def _in_fight(scene: Scene, post: Labelled) -> Scene:
    held = held_before(post)
    spells = (Term(name=name) for each in (post.actor, *post.others) for name in each.spells)
    return scene.but(
        actor=_person(post.actor),
        others=tuple(map(_person, post.others)),
        gear=tuple(Thing(name=name, in_hand=name in held) for name in post.actor.gear),
        spells=(*scene.spells, *spells),
        past=_past(post),
    )


def _person(character: Character) -> Person:
    return character.person.but(
        nicknames=character.nicknames, arms=(*character.gear, *character.spells)
    )


def _past(post: Labelled) -> tuple[PastAction, ...]:
    latest = {each.actor.name: each for each in reversed(list(_earlier(post)))}
    return tuple(
        action
        for name, each in latest.items()
        for action in past_actions(name, each.actions, [other.name for other in each.others])
    )


def _earlier(post: Labelled) -> Iterator[Labelled]:
    while post.previous:
        post = post.previous
        yield post
