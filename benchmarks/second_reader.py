"""Measures a second reader through `check --jsonl`: `python -m benchmarks.second_reader --help`.

It prints figures only, so that the sealed posts stay unread.
"""

import json
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from benchmarks.reading import CHECK, output_of, request_for
from bot.settings import ReaderSettings
from models.action import Action, Span
from models.reading import Reading
from nlp.second.prompt import prompt_for
from tests.support.model_server import model_server
from training.labels import SEALED, Labelled, load, posts_in
from training.scenes import AS_CHECK, scene_of
from training.scoring import score

ANSWERS = SEALED / "model-answers.jsonl"
BATCHES = 4

app = typer.Typer(add_completion=False)


def blind_fights() -> list[list[Labelled]]:
    """Every third sealed fight, with the rulebooks in their shares."""
    fights: list[list[Labelled]] = []
    for post in posts_in("sealed/long"):
        if post.previous:
            fights[-1].append(post)
        else:
            fights.append([post])
    return sorted(fights, key=lambda fight: fight[0].rules)[::3]


def blind_posts() -> list[Labelled]:
    return [post for fight in blind_fights() for post in fight]


@app.command("score")
def score_own(files: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    """Score the model of READER_URL on 120 sealed posts, or on labelled files."""
    if not ReaderSettings.load().reader:
        sys.exit("READER_URL is not set: see docs/second-reader.md")
    posts = load(*files) if files else blind_posts()
    _compare(posts, _checked(posts))


@app.command()
def record(folder: Path) -> None:
    """Write the requests for the 120 posts. No batch holds a post and the one that answers it."""
    batches: list[list[str]] = [[] for _ in range(BATCHES)]
    shared = set()
    for number, fight in enumerate(blind_fights()):
        for place, post in enumerate(fight, number):
            prompt = prompt_for(post.text, scene_of(post, AS_CHECK))
            shared.add(f"{prompt.system}\n\nJSON schema:\n{json.dumps(prompt.schema)}\n")
            request = {"id": post.id, "messages": [{"role": "user", "content": prompt.user}]}
            batches[place % BATCHES].append(json.dumps(request, ensure_ascii=False) + "\n")
    (system,) = shared
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "system.txt").write_text(system, encoding="utf-8")
    for number, batch in enumerate(batches, 1):
        (folder / f"batch-{number}.jsonl").write_text("".join(batch), encoding="utf-8")


@app.command()
def replay(answers: Annotated[Path, typer.Argument()] = ANSWERS) -> None:
    """Score recorded answers, lines of {"id": …, "answer": …}, served from loopback."""
    posts = blind_posts()
    lines = map(json.loads, answers.read_text(encoding="utf-8").splitlines())
    by_id = {line["id"]: line["answer"] for line in lines}
    by_text = {post.text: by_id[post.id] for post in posts}
    with model_server(lambda request: by_text[request.post]) as server:
        _compare(posts, _checked(posts, {"READER_URL": server.url, "READER_MODEL": "recorded"}))
    sent = (sum(len(m["content"]) for m in each.body["messages"]) for each in server.requests)
    print(f"Calls: {len(server.requests)}, of {mean(sent):.0f} characters on average")


def _checked(posts: Sequence[Labelled], reader: Mapping[str, str] | None = None) -> list[Any]:
    lines = "".join(json.dumps(request_for(post)) + "\n" for post in posts)
    printed = output_of((CHECK, "check", "--jsonl"), lines, reader)
    return [json.loads(line) for line in printed.split("\n") if line]


def _reading(answer: Mapping[str, Any]) -> Reading:
    actions = ({k: v for k, v in action.items() if k != "cost"} for action in answer["actions"])
    return Reading(
        actions=tuple(map(Action.model_validate, actions)),
        wounds=answer["wounds"],
        godmod=tuple(Span() for warning in answer["warnings"] if warning["code"] == "godmod"),
        review=answer["review"],
    )


def _compare(posts: Sequence[Labelled], answers: Sequence[Any]) -> None:
    alone, both = (vars(score(posts, [*map(_reading, a)])) for a in (_checked(posts, {}), answers))
    table = Table("", "built-in reader", "with the model")
    for name in alone:
        table.add_row(name, f"{alone[name]:.3g}", f"{both[name]:.3g}")
    outcomes = Counter(answer.get("readers", "read without the model") for answer in answers)
    Console().print(table, ", ".join(f"{name}: {n}" for name, n in sorted(outcomes.items())))


if __name__ == "__main__":
    app()
