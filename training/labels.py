"""Reads labelled posts. docs/corpus.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from models.action import Action, Kind, Span
from models.reading import Wound
from models.scene import Gender, Person

CORPUS = Path(__file__).parent / "corpus"
SEALED = CORPUS / "sealed"
LABEL = re.compile(r"\[\[([^|\[\]]+)\|([^\[\]]+)\]\]")
NOTE = re.compile(r"(?m)^#! ?(.*)\n?")


@dataclass(frozen=True)
class Character:
    name: str
    gender: Gender | None = None
    nicknames: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()

    @property
    def person(self) -> Person:
        return Person(name=self.name, gender=self.gender)


@dataclass(frozen=True)
class Mention:
    """A deed that the text names, whoever does it and whether or not it happens."""

    action: Action
    by: str
    status: str = "done"  # or again, memory, plan, denied, forced


@dataclass(frozen=True)
class Labelled:
    id: str
    text: str
    actor: Character
    others: tuple[Character, ...]
    mentions: tuple[Mention, ...]
    rules: str = "dozor"
    godmod: bool = False
    godmod_words: tuple[Span, ...] = ()
    wounds: tuple[Wound, ...] = ()
    in_full: bool = False  # everybody's deeds are labelled, and so are wounds and weapons
    claimed: float | None = None  # the author's own sum
    own_tally: bool = False  # and it is right
    previous: "Labelled | None" = field(default=None, compare=False)
    path: Path = Path()
    header: str = ""

    def __repr__(self) -> str:
        return f"<post {self.id}>"  # so that a failing test or a traceback shows no text

    @property
    def actions(self) -> tuple[Action, ...]:
        own = (each for each in self.mentions if each.by == self.actor.name)
        return tuple(each.action for each in own if each.status == "done")

    @property
    def sealed(self) -> bool:
        return SEALED.resolve() in self.path.resolve().parents

    @property
    def is_scene(self) -> bool:
        return self.path.parent.name == "scenes"

    def sides(self) -> Iterator["Labelled"]:
        """A scene teaches from the side of each character, unless one of them narrates it."""
        yield self
        cast = (self.actor, *self.others)
        for actor in self.others if self.is_scene and self.actor.name != "Игрок" else ():
            others = tuple(each for each in cast if each != actor)
            yield replace(self, id=f"{self.id} {actor.name}", actor=actor, others=others)


def posts_in(*folders: str) -> list[Labelled]:
    return load(*(path for folder in folders for path in sorted((CORPUS / folder).glob("*.txt"))))


def training_posts() -> list[Labelled]:
    return posts_in("short", "long", "scenes")


def load(*paths: Path) -> list[Labelled]:
    return [post for path in paths for post in parse_all(path.read_text("utf-8-sig"), path)]


def parse_all(source: str, path: Path) -> list[Labelled]:
    """Raises `ValueError`, naming the post that is malformed."""
    posts: dict[str, Labelled] = {}
    for block in re.split(r"(?m)^## ", source)[1:]:
        header, _, body = block.partition("\n")
        name, *rest = header.split() or [""]
        fields = {key: value for key, _, value in (part.partition("=") for part in rest)}
        if not fields.get("actor") or "gender" not in fields or name in posts:
            raise ValueError(f"«## {header}» needs an id of its own, actor= and gender=")
        try:
            post = parse(name, fields, body, posts.get(fields.get("after", "")))
        except (ValueError, IndexError) as error:
            raise ValueError(f"post {name} has a bad label or note") from error
        posts[name] = replace(post, path=path, header=header)
    return list(posts.values())


def parse(
    name: str, fields: dict[str, str], body: str, previous: Labelled | None = None
) -> Labelled:
    text, actions = unlabel(NOTE.sub("", body).strip())
    notes = NOTE.findall(body)
    sheets = [_character(note[1:]) for note in notes if note.startswith("@")]
    cast = {each.name: each for each in (previous.actor, *previous.others)} if previous else {}
    cast |= {each.name: each for each in sheets}
    names = [_spaced(each) for each in (fields["actor"], *fields.get("others", "").split(","))]
    actor, *others = (cast.get(each, Character(each)) for each in names if each)
    post = Labelled(
        id=name,
        text=text,
        actor=replace(actor, gender=_gender(fields["gender"])),
        others=tuple(others),
        mentions=tuple(Mention(action, actor.name) for action in actions),
        rules=fields.get("rules", "dozor"),
        godmod="godmod" in fields,
        in_full=bool(sheets) or (previous is not None and previous.in_full),
        claimed=float(fields["sum"]) if "sum" in fields else None,
        own_tally="owntally" in fields,
        previous=previous,
    )
    for note in (note for note in notes if " | " in note and not note.startswith("@")):
        post = _noted(post, *note.rsplit(" | ", 1))
    return post


def unlabel(marked: str) -> tuple[str, tuple[Action, ...]]:
    """«[[Бью|strike]] его» is the text «Бью его» and one action."""
    text, actions = "", []
    pieces = LABEL.split(marked)
    for before, quote, label in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        text += before + quote
        kind, *parts = label.split()
        span = {"start": len(text) - len(quote), "end": len(text), "quote": quote}
        actions.append(Action(kind=Kind(kind), **span, **_details(parts)))
    return text + pieces[-1], tuple(actions)


def _noted(post: Labelled, quote: str, label: str) -> Labelled:
    span, (kind, *parts) = _find(post.text, quote), label.split()
    if "=" in kind:  # more about a deed that is labelled in the text
        more = _details(label.split())
        mentions = (
            replace(each, action=each.action.but(**more))
            if each.action.start == span["start"]
            else each
            for each in post.mentions
        )
        return replace(post, mentions=tuple(mentions))
    details = _details(parts)
    if kind == "godmod":
        return replace(post, godmod_words=(*post.godmod_words, Span(**span)))
    if kind == "wound":
        return replace(post, wounds=(*post.wounds, Wound(**span, zone=details.get("zone"))))
    by, status = details.pop("by", post.actor.name), details.pop("not", "done")
    mention = Mention(Action(kind=Kind(kind), **span, **details), by, status)
    return replace(post, mentions=(*post.mentions, mention))


def _find(text: str, quote: str) -> dict[str, Any]:
    """«бью @2» is the second «бью»."""
    quote, _, number = quote.partition(" @")
    start = [found.start() for found in re.finditer(f"(?={re.escape(quote)})", text)][
        int(number or 1) - 1
    ]
    return {"start": start, "end": start + len(quote), "quote": quote}


def _details(parts: list[str]) -> dict[str, Any]:
    pairs = (part.partition("=") for part in parts)
    return {
        key if value else "count": _spaced(value) if value else key.removeprefix("x")
        for key, _, value in pairs
    }


def _character(line: str) -> Character:
    first, *rest = (part.strip() for part in line.split("|"))
    name, _, gender = first.rpartition(" ")
    lists = {key: value.split(",") for key, _, value in (part.partition(":") for part in rest)}
    nicknames, gear, spells = (
        tuple(
            filter(
                None, (_spaced(re.sub(r"\(.*", "", each)).strip() for each in lists.get(key, ()))
            )
        )
        for key in ("прозвища", "вещи", "заклинания")
    )
    return Character(name, _gender(gender), nicknames, gear, spells)


def _gender(letter: str) -> Gender:
    return "f" if letter == "f" else "m"


def _spaced(value: str) -> str:
    return value.replace("_", " ")
