"""What a right turn costs a referee who knows the labels: `python -m benchmarks.taps`.

The sealed fights are played through the real routers, and the referee presses only buttons that
the card shows. It prints figures, and never a post.
"""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import mean
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks.referee import REFEREE, Referee, difference
from bot.rehearsal.chat import Rehearsal, StepResult, rehearsal
from training.labels import Labelled, posts_in

GEAR_FIELDS = {"dozor": "снаряжение", "masquerade": "оружие", "fb": "оружие"}
MOST_SKIPS = 8


@dataclass
class Turn:
    corrections: int = 0  # taps that put the deeds right
    rulings: int = 0  # taps that answer the card's questions, or allow a breach of the rules
    sent: int = 0
    edits: int = 0
    was_right: bool = False
    is_right: bool = False

    def saw(self, seen: StepResult) -> None:
        self.sent += sum(not message.edited for message in seen.messages)
        self.edits += sum(message.edited for message in seen.messages)


async def open_fight(chat: Rehearsal, post: Labelled) -> None:
    """A sheet that the rulebook refuses is given again with only its name."""
    await chat.fresh_chat()
    await chat.write(REFEREE, f"/fight {post.rules}")
    await chat.write(REFEREE, "/referee")
    for each in (post.actor, *post.others):
        bare = f"/join {each.name}; пол: {'ж' if each.gender == 'f' else 'м'}"
        lists = {GEAR_FIELDS[post.rules]: each.gear, "прозвища": each.nicknames}
        fields = "".join(f"; {key}: {', '.join(items)}" for key, items in lists.items() if items)
        await chat.write(each.name, bare + fields)
        session = await chat.session()
        if session and each.name not in session.fight.seats:
            await chat.write(f"{each.name} 2", bare)
    await chat.write(REFEREE, "/begin")


async def bring_turn(chat: Rehearsal, post: Labelled) -> str | None:
    """The writers kept no initiative, so turns are skipped until the author's. Gives the player."""
    for _ in range(MOST_SKIPS):
        session = await chat.session()
        if not session or not session.live:
            return None
        if session.fight.draft:
            await Referee(chat).settle()
        elif session.board.phase == "combat" and session.board.turn == post.actor.name:
            return session.fight.seats[post.actor.name].player.name
        else:
            await chat.write(REFEREE, "/skip")
    return None


async def play(chat: Rehearsal, post: Labelled) -> Turn | None:
    """A fight that the rules end before its writer did is opened again."""
    player = await bring_turn(chat, post) if post.previous else None
    if not player:
        await open_fight(chat, post)
        player = await bring_turn(chat, post)
    if not player:
        return None
    turn = Turn()
    turn.saw(await chat.write(player, post.text))
    referee = Referee(chat, turn.saw)
    if not (card := await referee.card()):
        return None
    turn.was_right = not any(difference(post.actions, card.reading.actions))
    turn.is_right = await referee.correct(post.actions)
    turn.corrections = referee.taps
    await referee.settle()
    turn.rulings = max(0, referee.taps - turn.corrections - 1)
    return turn


def rows(turns: Sequence[Turn], posts: int) -> Iterator[tuple[str, str, str]]:
    def spread(taps: list[int]) -> str:
        ninetieth = sorted(taps)[ceil(0.9 * len(taps)) - 1]
        return f"mean {mean(taps):.2f}, 90th percentile {ninetieth}"

    everything = [1 + turn.corrections + turn.rulings for turn in turns]
    yield "taps, with the rules' questions and breaches", spread(everything), ""
    yield "taps for the right deeds", spread([1 + t.corrections for t in turns]), "1.7 and 3"
    yield "cards right as they came", f"{mean(t.was_right for t in turns):.0%}", ""
    yield "new messages a turn", f"{mean(turn.sent for turn in turns):.2f}", "about 3"
    yield "edits a turn, corrections included", f"{mean(turn.edits for turn in turns):.2f}", ""
    yield "posts that got a card", f"{len(turns)} of {posts}", ""
    yield "cards that no button could put right", str(sum(not t.is_right for t in turns)), ""


async def measure(posts: Sequence[Labelled]) -> list[Turn]:
    async with rehearsal() as chat:
        turns = [await play(chat, post) for post in track(posts, "Playing", transient=True)]
    return [turn for turn in turns if turn]


def main(
    folder: Annotated[str, typer.Option(help="Under training/corpus.")] = "sealed/long",
) -> None:
    posts = posts_in(folder)
    table = Table("figure", "measured", "target", title="Taps a turn, «Принять» included")
    for row in rows(asyncio.run(measure(posts)), len(posts)):
        table.add_row(*row)
    Console(width=110).print(table)


if __name__ == "__main__":
    typer.run(main)
