"""Labels posts with the model of READER_URL: `python -m training.label POSTS OUT`."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TextIO

import typer

import nlp
from bot.failure import Failure
from bot.files import read_lines
from bot.second.config import AT_ONCE
from bot.second.reader import NO_ANSWER, Fetch, blocking_fetch
from bot.settings import ReaderSettings
from bot.views.corpus import marked
from nlp.second.answer import Answer
from nlp.second.joining import joined
from nlp.second.prompt import prompt_for
from rules import library
from training.labels import Labelled, parse_all
from training.scenes import AS_BOT, scene_of


def main(posts: str, out: Path) -> None:
    """POSTS is in the corpus format; any labels in it are replaced. OUT must not exist."""
    try:
        _label_file(posts, out)
    except Failure as failure:
        sys.exit(str(failure))


def _label_file(path: str, out: Path) -> None:
    if not (config := ReaderSettings.load().reader):
        raise Failure("READER_URL is not set: see docs/second-reader.md")
    posts, failed = _posts(path), []
    with (
        _created(out) as file,
        blocking_fetch(config) as fetch,
        ThreadPoolExecutor(AT_ONCE) as pool,
    ):
        print(f"#! Model-labelled, by {config.model}.\n", file=file)
        for post, block in zip(posts, pool.map(partial(_labelled, fetch), posts), strict=True):
            if block:
                print(block, end="\n\n", file=file, flush=True)
            else:
                failed.append(post.id)
    print(f"Posts written to {out}: {len(posts) - len(failed)}")
    if failed:
        raise Failure(f"left out, with no usable answer: {' '.join(failed)}")


def _posts(path: str) -> list[Labelled]:
    try:
        posts = parse_all("\n".join(read_lines(path)), Path(path))
    except ValueError as error:
        raise Failure(f"{path}: {error}") from None
    if not posts:
        raise Failure(f"{path} has no posts: each starts with «## ID actor=Имя gender=m»")
    if unknown := next((post for post in posts if post.rules not in library.names()), None):
        raise Failure(f"{path}: post {unknown.id} names no rulebook: rules={unknown.rules}")
    return posts


def _created(path: Path) -> TextIO:
    try:
        return path.open("x", encoding="utf-8")
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from None


def _labelled(fetch: Fetch, post: Labelled) -> str | None:
    scene = scene_of(post, AS_BOT)
    if (answer := fetch(prompt_for(post.text, scene))) == NO_ANSWER:
        return None
    built_in = nlp.read(post.text, scene)
    reading = joined(post.text, scene, built_in, Answer.model_validate_json(answer))
    if not reading.readers:
        return None
    header = [part for part in post.header.split() if part != "godmod"]
    header += ["godmod"] * bool(reading.godmod)
    differed = ["#! the readers differed"] * (reading.readers == "differed")
    return "\n".join([f"## {' '.join(header)}", *differed, marked(post.text, reading.actions)])


if __name__ == "__main__":
    typer.run(main)
