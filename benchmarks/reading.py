"""Accuracy and speed of reading on the sealed sets: `python -m benchmarks.reading [FILE...]`.

It prints figures only. Nobody reads the posts or their mistakes, so that the figures stay blind.
Labelled files that are named are scored too.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from tempfile import TemporaryDirectory
from time import process_time
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

import nlp
from models.reading import Reading
from models.scene import Scene
from nlp.pipeline import analysed
from training.baseline import lemmatise, look_up_lemmas
from training.labels import Labelled, load, posts_in
from training.scenes import ALONE, AS_BOT, AS_CHECK, reading_of, scene_of
from training.scoring import score

LENGTHS = (4096, 8192, 16384, 32768)
CHECK = "from bot.cli import main; main()"
LEMMATISE = """
import json, re, sys, pymorphy3
analyser = pymorphy3.MorphAnalyzer()
for line in sys.stdin:
    [analyser.parse(word)[0].normal_form for word in re.findall(r"\\w+", json.loads(line)["text"])]
"""
Reader = Callable[[Labelled], Reading]


def rules_alone(text: str, scene: Scene) -> Reading:
    with analysed(text, scene, without=["tagger"]) as doc:
        reading: Reading = doc._.reading
        return reading


def accuracy(files: Sequence[Path]) -> Table:
    long, short = posts_in("sealed/long"), posts_in("sealed/short")
    columns: dict[str, tuple[Sequence[Labelled], Reader]] = {
        "full-length": (long, reading_of),
        "in a fight": (long, lambda post: reading_of(post, AS_BOT)),
        "no previous post": (long, lambda post: reading_of(post, ALONE)),
        "rules alone": (long, lambda post: reading_of(post, AS_CHECK, rules_alone)),
        "lemma lookup": (long, lambda post: look_up_lemmas(post.text)),
        "short": (short, reading_of),
        "novel-like": (posts_in("sealed/scenes"), reading_of),
    } | {path.name: (load(path), reading_of) for path in files}
    figures = [
        vars(score(posts, [reader(post) for post in track(posts, name, transient=True)]))
        for name, (posts, reader) in columns.items()
    ]
    table = Table("", *columns, title="Accuracy")
    for name in figures[0]:
        table.add_row(name, *(f"{each[name]:.3g}" if each[name] else "" for each in figures))
    return table


def speed() -> Table:
    table = Table("text", "pymorphy3, s", "reading, s", "ratio", title="Processor time")

    def add(name: str, plain: float, reading: float) -> None:
        table.add_row(name, f"{plain:.2f}", f"{reading:.2f}", f"{reading / plain:.1f}")

    for folder in ("sealed/long", "sealed/short"):
        posts = posts_in(folder)
        lines = "".join(json.dumps(request_for(post)) + "\n" for post in posts)
        times = _run(lines, LEMMATISE), _run(lines, CHECK, "check", "--jsonl")
        add(f"check --jsonl, {len(posts)} posts of {folder}", *times)
    nlp.warm_up()
    posts = posts_in("sealed/long")
    joined, scene = "\n".join(post.text for post in posts), scene_of(posts[0], ALONE)
    for length in LENGTHS:
        text, joined, start = joined[:length], joined[length:], process_time()
        lemmatise(text)
        middle = process_time()
        nlp.read(text, scene)
        add(f"one post of {length} characters", middle - start, process_time() - middle)
    return table


def request_for(post: Labelled) -> dict[str, object]:
    """A line for `check --jsonl`."""
    before = post.previous
    return {
        "text": post.text,
        "rules": post.rules,
        "actor": post.actor.person.model_dump(),
        "others": [each.name for each in post.others],
        "previous": before and {"text": before.text, "actor": before.actor.person.model_dump()},
    }


def output_of(program: Sequence[str], lines: str, reader: Mapping[str, str] | None) -> str:
    """`reader` takes the place of the operator's READER_ settings, those of .env too."""
    run = partial(
        subprocess.check_output, [sys.executable, "-c", *program], input=lines, encoding="utf-8"
    )
    if reader is None:
        return str(run())
    rest = {name: value for name, value in os.environ.items() if not name.startswith("READER_")}
    with TemporaryDirectory() as elsewhere:
        return str(run(env={**rest, **reader}, cwd=elsewhere))


def _run(lines: str, *program: str) -> float:
    """The processor time of a whole process, with its start."""
    before = getrusage(RUSAGE_CHILDREN)
    output_of(program, lines, {})
    after = getrusage(RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(files: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    timings = speed()  # first, while the reader's word cache is empty
    Console(width=130).print(accuracy(files or []), timings)


if __name__ == "__main__":
    typer.run(main)
