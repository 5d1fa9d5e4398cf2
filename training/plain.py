"""Plain sentences for the tagger. The corpus is so ornate that it has almost no «Бью его мечом»."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from training.labels import Labelled, parse

FILE = Path(__file__).with_name("plain_posts.txt")
CAST = {"actor": "Антон", "gender": "m", "others": "Марго,Виктор"}
POSTS = 500


def plain_lines() -> list[str]:
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#!")]


def plain_posts(corpus: Sequence[Labelled]) -> list[Labelled]:
    """Each is a sentence or two of plain deeds, after the idle opening of a real post."""
    random = Random(0)
    openings = list(filter(None, map(_idle_opening, corpus)))
    deeds = [line for line in plain_lines() if "[[" in line and "—" not in line]
    posts = []
    for number in range(POSTS):
        lines = [deeds[number % len(deeds)], *random.sample(deeds, random.randrange(2))]
        posts.append(parse(f"plain-{number}", CAST, " ".join([random.choice(openings), *lines])))
    return posts


def _idle_opening(post: Labelled) -> str | None:
    found = re.match(r"[А-Я][а-яё, ]{10,70}\.", post.text)
    is_idle = found and all(action.start >= found.end() for action in post.actions)
    return found[0] if found and is_idle and post.actor.gender == "m" else None
