"""Scores labelled files and shows the posts that were misread: `python -m training.mistakes`."""

from collections.abc import Iterable
from pathlib import Path

import typer

from models.action import Action
from nlp import read
from training.labels import load
from training.scoring import match, score, total


def main(files: list[Path], quiet: bool = False) -> None:
    """Score a new batch with --quiet before reading it: the figure is blind only once."""
    posts = load(*files)
    if any(post.sealed for post in posts):
        raise typer.BadParameter("the final test set is scored only by the benchmark")
    readings = [read(post.text, post.scene) for post in posts]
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
