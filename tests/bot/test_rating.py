import random

import pytest
from openskill.models import PlackettLuce

from bot.storage import standings
from bot.storage.database import Place
from tests.support.duels import opened, ratings, won

ERASE = "{0}: /erase\n{0}: [Мои данные]\n{0}: [Да, стереть]\n"


def replayed(results):
    """What openskill itself makes of these duels, in order."""
    model, known = PlackettLuce(), {}
    for pair in results:
        teams = model.rate([[known.get(name, model.rating())] for name in pair])
        known |= {name: rating for name, (rating,) in zip(pair, teams, strict=True)}
    return {name: round(40 * rating.mu) for name, rating in known.items()}


def go_to(table, topic):
    table.chat.place = Place(table.chat.place.chat, topic)


async def test_ratings_follow_undo_and_redo_whatever_has_ended_since(table):
    dice = random.Random(1)
    duels = [dice.sample(["Арно", "Берта", "Вера", "Глеб"], 2) for _ in range(6)]
    for topic, pair in enumerate(duels):
        go_to(table, topic)
        await table.play(won(*pair))
    undone = set()
    for topic in (0, 3, 0, 5, 1, 3, 5, 1):
        go_to(table, topic)
        await table.play(f"Судья: /{'redo' if topic in undone else 'undo'}")
        undone ^= {topic}
        assert await ratings(table) == replayed(d for n, d in enumerate(duels) if n not in undone)
    assert not undone


async def test_a_whole_team_wins_and_its_player_wins_once(table):
    team = ("Арно; сторона: свет", "Арно> Альба; сторона: свет", "Вера; сторона: свет")
    await table.play(f"{opened(*team, 'Берта')}Берта: /surrender\nАрно: /stats")
    table.check("says Арно — 1 победа")
    rated = await ratings(table)
    assert rated["Арно"] == rated["Альба"] == rated["Вера"] > 1000 > rated["Берта"]


async def test_beating_your_own_character_earns_nothing(table):
    await table.play(f"""{opened("Арно", "Арно> Кукла")}
        Судья: /set Кукла урон 99
        = winners Арно
        Арно: /stats
        = never побед
    """)
    assert await ratings(table) == {}


async def test_a_second_character_does_not_save_a_loser_from_the_loss(table):
    sheets = ("Арно; сторона: свет", "Берта> Кукла; сторона: свет", "Берта")
    await table.play(f"{opened(*sheets)}Судья: /set Берта урон 99\n= winners Арно Кукла")
    rated = await ratings(table)
    assert rated["Арно"] > 1000 > rated["Берта"] and "Кукла" not in rated


async def test_creatures_give_a_win_and_no_rating(table):
    await table.play("""
        Судья: /fight generic
        Судья: /referee
        Арно: /join Арно
        Судья: /npc Скелет
        Судья: /begin
        Судья: /set Скелет урон 99
        = winners Арно
        Арно: /stats
        = says Арно — 1 победа; never Судья
        Арно: /hero Арно
        = says 1 победа; never рейтинг
    """)
    assert await ratings(table) == {}


@pytest.mark.parametrize("afterwards", ["", "Марго: /referee -"])
async def test_a_referee_wins_nothing_with_a_hero_of_their_own(table, afterwards):
    await table.play(f"""
        Марго: /fight generic
        Арно: /join Арно
        Марго: /referee
        Марго: /join Марго
        Марго: /begin
        Марго: /set Арно урон 4
        {afterwards}
        Арно: /surrender
        = winners Марго
        Арно: /stats
        = never Марго
    """)
    assert await ratings(table) == {}


async def test_heroes_are_rated_against_each_other_without_the_creatures(table):
    lobby = opened("Арно; сторона: свет", "Берта; сторона: тьма").removesuffix("Судья: /begin\n")
    await table.play(f"""{lobby}
        Судья: /npc Скелет x2; сторона: свет
        Судья: /begin
        Берта: /surrender
    """)
    assert await ratings(table) == {"Арно": 1105, "Берта": 895}


async def test_a_record_belongs_to_a_chat_an_owner_and_a_folded_name(table):
    await table.play(won("Пётр", "Берта") + opened("Пётр> ПЕТР", "Берта") + "Берта: /surrender")
    await table.play(opened("Вера> Пётр", "Берта") + "Вера: /surrender\nВера: /rating")
    table.check("says Пётр (Вера)")
    db, chat, user = table.chat.app.services.db, table.chat.place.chat, table.chat.users["Пётр"]
    assert (await standings.record_of(db, chat, user, "пётр"))[:3] == (2, 0, 0)
    assert await standings.record_of(db, chat - 1, user, "пётр") == (0, 0, 0, None)


async def test_an_erased_player_leaves_the_rating_and_moves_nobody_elses(table):
    for topic, pair in enumerate([("Вера", "Глеб"), ("Арно", "Берта"), ("Вера", "Арно")]):
        go_to(table, topic)
        await table.play(won(*pair))
    before = await ratings(table)
    await table.play(ERASE.format("Арно") + "Вера: /stats\n= never Арно; says 3 боя")
    go_to(table, 0)
    await table.play("Судья: /undo\nСудья: /redo")
    assert await ratings(table) == {name: n for name, n in before.items() if name != "Арно"}


async def test_an_erased_chat_starts_again_from_one(table):
    await table.play(f"""{won("Арно", "Берта")}
        Админ: /erase
        Админ: [Данные чата]
        Админ: [Да, стереть]
        {won("Берта", "Арно")}
        Арно: /history
        = says 1 бой; says №1 Берта
        Арно: /stats
        = says Арно — 0 побед
    """)
    assert await ratings(table) == {"Берта": 1105, "Арно": 895}
