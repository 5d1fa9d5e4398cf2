"""Reads labelled posts. docs/reading.md describes the format."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from models.action import Action, Kind
from models.scene import Gender, Person, Scene

CORPUS = Path(__file__).parent / "corpus"
FINAL = CORPUS / "final"
LABEL = re.compile(r"\[\[([^|\[\]]+)\|([^\[\]]+)\]\]")


@dataclass(frozen=True)
class Labelled:
    id: str
    source: str  # the file, which is one writer's
    text: str
    scene: Scene
    actions: tuple[Action, ...]
    godmod: bool
    sealed: bool = False  # of the final test set, which nobody may read

    def __repr__(self) -> str:
        return f"<post {self.id}>"  # so that a failing test or a traceback shows no text


def training_posts() -> list[Labelled]:
    return load(*sorted(CORPUS.glob("*.txt")))


def final_posts() -> list[Labelled]:
    return load(*sorted(FINAL.glob("*.txt")))


def load(*paths: Path) -> list[Labelled]:
    posts = []
    for path in paths:
        source = re.sub(r"(?m)^#!.*\n?", "", path.read_text(encoding="utf-8"))
        sealed = FINAL.resolve() in path.resolve().parents
        posts += [_post(block, path.stem, sealed) for block in re.split(r"(?m)^## ", source)[1:]]
    return posts


def unlabel(marked: str) -> tuple[str, tuple[Action, ...]]:
    """«[[Бью|strike]] его» is the text «Бью его» and one action."""
    text, actions = "", []
    pieces = LABEL.split(marked)
    for before, quote, label in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        text += before + quote
        actions.append(_action(label, quote, len(text)))
    return text + pieces[-1], tuple(actions)


def _post(block: str, source: str, sealed: bool) -> Labelled:
    header, _, body = block.partition("\n")
    name, *rest = header.split()
    fields = {key: value.replace("_", " ") for key, _, value in (f.partition("=") for f in rest)}
    gender: Gender = "f" if fields["gender"] == "f" else "m"
    others = tuple(Person(name=other) for other in fields.get("others", "").split(",") if other)
    scene = Scene(actor=Person(name=fields["actor"], gender=gender), others=others)
    text, actions = unlabel(body.strip())
    return Labelled(name, source, text, scene, actions, "godmod" in fields, sealed)


def _action(label: str, quote: str, end: int) -> Action:
    kind, *parts = label.split()
    details: dict[str, Any] = {}
    for part in parts:
        key, _, value = part.partition("=")
        details |= {key: value.replace("_", " ")} if value else {"count": part.removeprefix("x")}
    return Action(kind=Kind(kind), start=end - len(quote), end=end, quote=quote, **details)
