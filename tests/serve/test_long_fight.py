"""A fight of full-length posts, from the first command to the verdict."""

from pathlib import Path

import pytest

from training.labels import load

pytestmark = pytest.mark.asyncio(loop_scope="session")

OPENING = (
    ("Судья", "/fight dozor"),
    ("Судья", "/referee"),
    ("Тихон", "/join Тихон; маг; светлый; уровень 4; снаряжение: пистолет"),
    ("Ярослав", "/join Ярослав; маг; тёмный; уровень 4; снаряжение: нож; прозвища: Ярик"),
    ("Судья", "/begin"),
    ("Тихон", "Невысокий человек в ветровке и джинсах. Пистолет выдан в оружейной Дозора."),
    ("Ярослав", "Высокий, в светлом плаще. Нож достался от наставника."),
)


async def test_a_fight_of_full_length_posts_reaches_its_verdict(group):
    posts = load(Path(__file__).with_name("long_fight.txt"))
    assert min(len(post.text) for post in posts) > 600
    for name, text in OPENING:
        await group.say(name, text)
    for post in posts:
        await group.turn(post.actor.name, post.text)
    turns = (await group.log())["turns"]
    assert [[(a["kind"], a["count"]) for a in turn["actions"]] for turn in turns] == [
        [(action.kind, action.count) for action in post.actions] for post in posts
    ]
    assert [turn["total"] for turn in turns] == [7, 7, 6, 7, 6, 1]
    assert turns[-1]["damage"] == {"Тихон": 1, "Ярослав": 6}
    assert group.said("Побеждает Тихон")
