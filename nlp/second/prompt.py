"""What a model is asked about one post."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from models.action import Kind
from models.scene import Markup, Person, Scene
from nlp.second.answer import schema
from nlp.second.wording import Wording


@dataclass(frozen=True)
class Prompt:
    system: str  # the same for every post, so that a server can cache it
    user: str
    schema: dict[str, Any]
    post: str = ""  # what it asks about


def prompt_for(text: str, scene: Scene) -> Prompt:
    """Players' text travels only as JSON strings, so it cannot pass for a part of the prompt."""
    facts = {key: value for key, value in _facts(text, scene).items() if value}
    user = json.dumps(facts | {"post": text}, ensure_ascii=False, separators=(",", ":"))
    user = user.encode(errors="replace").decode()  # half an emoji cannot be sent
    return Prompt(_instructions(), user, schema(kinds_in(scene)), text)


def kinds_in(scene: Scene) -> list[str]:
    own = (each.kind for each in scene.taught if each.kind)
    return list(dict.fromkeys((*map(str, Kind), *own)))


@cache
def _instructions() -> str:
    return files("nlp.second").joinpath("instructions.txt").read_text(encoding="utf-8").strip()


def _facts(text: str, scene: Scene) -> dict[str, Any]:
    gear = [thing.model_dump(exclude_defaults=True) for thing in scene.gear]
    return {
        "author": _sheet(scene.actor) | ({"gear": gear} if gear else {}),
        "others": list(map(_sheet, scene.others)),
        "known_spells": _spells_named(text, scene),
        "chat_words": {each.phrase: each.kind for each in scene.taught},
        "chat_markup": scene.markup != Markup() and scene.markup.model_dump(),
        "last_deeds": [each.model_dump(exclude_none=True) for each in scene.past],
        "previous_post": scene.previous,
    }


def _sheet(person: Person) -> dict[str, Any]:
    return person.model_dump(exclude_defaults=True)


def _spells_named(text: str, scene: Scene) -> list[str]:
    """A whole catalogue would cost as many tokens as the post."""
    wording = Wording(text)
    return [
        term.name
        for term in scene.spells
        if any(map(wording.mentions, (term.name, *term.spellings)))
    ]
