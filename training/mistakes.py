"""Scores labelled files and shows the posts that were misread: `python -m training.mistakes`."""

from collections.abc import Iterable
from pathlib import Path

import typer

from models.action import Action
from training.labels import load
from training.scenes import AS_BOT, AS_CHECK, reading_of
from training.scoring import match, score, total


def main(files: list[Path], quiet: bool = False, fight: bool = False) -> None:
    """Score a new batch with --quiet before reading it: the figure is blind only once.

    With --fight the reader also gets the sheets and the confirmed actions, as in a chat.
    """
    posts = load(*files)
    if any(post.sealed for post in posts):
        raise typer.BadParameter("a sealed set is scored only by the benchmark")
    readings = [reading_of(post, AS_BOT if fight else AS_CHECK) for post in posts]
    for post, reading in zip(posts, readings, strict=True):
        is_matched = len(match(post.actions, reading.actions)) == len(post.actions)
        if not quiet and not (is_matched and total(post.actions) == total(reading.actions)):
            print(f"{post.id}\n{post.text}")
            print(f"  labelled: {_listed(post.actions)}\n  found:    {_listed(reading.actions)}\n")
    print(score(posts, readings))


def _listed(actions: Iterable[Action]) -> str:
    return ", ".join(f"{action.kind} x{action.count} «{action.quote}»" for action in actions)


if __name__ == "__main__":
    typer.run(main)
