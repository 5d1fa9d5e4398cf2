import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

import typer
from pydantic import BaseModel, ValidationError

import nlp
from bot.cli.inputs import RulesOption, read_rules
from bot.cli.parallel import in_order
from bot.failure import Failure
from bot.files import read_lines, read_text
from bot.second.config import AT_ONCE
from models.scene import Person
from rules import library
from rules.engine import trial
from rules.engine.card import Card
from rules.engine.post import Part, Post
from rules.engine.session import Session, World
from rules.kit.phrases import plain

Ruleset = tuple[str, library.Settings]


class Request(BaseModel):
    id: Any = None
    text: str
    rules: str | None = None
    actor: Person = trial.AUTHOR
    others: list[str] = []
    previous: trial.Previous | None = None


def check(
    text: Annotated[str | None, typer.Argument(help="The post.")] = None,
    rules: RulesOption = None,
    file: Annotated[str | None, typer.Option(help="Read the post from a file, or from -.")] = None,
    actor: Annotated[str | None, typer.Option(help="The author's character, by name.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not the card.")] = False,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help="Answer one JSON request for each line of input.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each candidate was taken or dropped.")
    ] = False,
    html: Annotated[
        bool, typer.Option("--html", help="Print a page that draws the actions on the post.")
    ] = False,
) -> None:
    """Price a post, and record nothing."""
    ruleset = read_rules(rules or library.DEFAULT)
    if html and (as_json or jsonl):
        raise Failure("--html draws one post, and does not go with --json or --jsonl")
    if jsonl and text is None:
        with _world(explain) as world:
            return _answer_lines(file or "-", world, ruleset, explain)
    if jsonl or (text is None) == (file is None):
        raise Failure("give the post as one argument, or with --file, or as lines with --jsonl")
    request = Request(text=read_text(file) if file else text or "")
    if actor:
        request.actor = Person(name=actor, gender=nlp.guess_gender(actor))
    with _world(explain) as world:
        session, card = _priced(request, world, ruleset)
    if as_json:
        print(json.dumps(_answer(request, card, explain), ensure_ascii=False))
    elif html:
        print(nlp.draw(card.draft.post.text, card.reading, session.book.kinds))
    else:
        _print_card(session, card)
    if card.draft.refusal:
        raise typer.Exit(1)


@contextmanager
def _world(explain: bool) -> Iterator[World]:
    from bot.settings import ReaderSettings

    read = partial(nlp.read, explain=explain)
    if not (config := ReaderSettings.load().reader):
        yield World(read)
        return
    from bot.second.reader import blocking_fetch, read_again

    with blocking_fetch(config) as fetch:
        yield World(read, read_again=partial(read_again, fetch))


def _priced(request: Request, world: World, ruleset: Ruleset) -> tuple[Session, Card]:
    others = [Person(name=name) for name in request.others if name.strip()]
    session = trial.sparring(world, *ruleset, request.actor, others, request.previous)
    post = Post(parts=(Part(message_id=0, text=request.text),))
    return session, trial.preview(session, request.actor.name, post)


def _answer_lines(path: str, world: World, default: Ruleset, explain: bool) -> None:
    """A bad line gets an `error` answer, the rest are still priced, and the exit code is 1."""
    gc.set_threshold(50_000)  # the usual 700 spends a tenth of the time on the word caches
    faults = []

    def answer(numbered: tuple[int, str]) -> tuple[int, dict[str, Any]]:
        return numbered[0], _answer_line(numbered[1], world, default, explain)

    def emit(numbered: tuple[int, dict[str, Any]]) -> None:
        number, answer = numbered
        if "error" in answer:
            faults.append(f"line {number}: {answer['error']}")
        print(json.dumps(answer, ensure_ascii=False), flush=True)

    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    in_order(answer, lines, emit, AT_ONCE if world.read_again else 1)
    if faults:
        raise Failure(faults[0])


def _answer_line(line: str, world: World, default: Ruleset, explain: bool) -> dict[str, Any]:
    try:
        request = Request.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        return {"id": _id_in(line), "error": f"{where}: {fault['msg']}".removeprefix(": ")}
    name = library.find(request.rules) if request.rules else default[0]
    if not name:
        return {"id": request.id, "error": f"rules: not one of {', '.join(library.names())}"}
    ruleset = default if name == default[0] else (name, {})
    return _answer(request, _priced(request, world, ruleset)[1], explain)


def _id_in(line: str) -> object:
    try:
        return json.loads(line)["id"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def _answer(request: Request, card: Card, explain: bool) -> dict[str, Any]:
    reading, assessment = card.reading, card.assessment
    costs = {line.action.anchor: plain(line.cost) for line in assessment.lines}
    answer = {
        "id": request.id,
        "actions": [a.published() | {"cost": costs.get(a.anchor, 0)} for a in reading.actions],
        "misses": [miss.action.published() | {"reason": miss.reason} for miss in reading.misses],
        "review": reading.review or bool(card.draft.refusal),
        "warnings": [{"code": note.code, "text": note.text} for note in assessment.warnings],
        "total": None if card.draft.refusal else plain(assessment.total),
        "budget": plain(assessment.budget),
        "wounds": [wound.model_dump(exclude_none=True) for wound in reading.wounds],
        "tally": reading.tally and reading.tally.model_dump(exclude={"listed"}, exclude_none=True),
    }
    answer |= {"readers": reading.readers} if reading.readers else {}
    verdicts = [verdict.model_dump(mode="json") for verdict in reading.verdicts]
    return answer | {"candidates": verdicts} if explain else answer


def _print_card(session: Session, card: Card) -> None:
    from bot.views.card import preview_card

    print(preview_card(session, card).text)
    for place, verdict in enumerate(card.reading.verdicts):
        kind = session.book.kinds.get(verdict.kind, verdict.kind)
        mark = "\n" * (not place) + ("+" if verdict.taken else "−")
        print(f"{mark} «{' '.join(verdict.quote.split())}» ({kind}): {verdict.reason}")
