import pytest

from tests.serve.test_deadlines import DAY, move_clock
from tests.support.serving import Group

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def play(group, script):
    for line in script.strip().splitlines():
        group.chat.write(*line.strip().split(": ", 1))
    await group.service.settled()


async def test_a_second_character_on_the_enemys_side_casts_no_vote_for_it(group):
    await play(group, """
        Антон: /fight generic
        Антон: /join Антон; сторона: Свет
        Марго: /join Марго
        Марго: /join Тень; сторона: Свет
        Антон: /begin
        Марго: /referee
    """)  # fmt: skip
    await group.press("Марго", "Согласен")
    await group.say("Марго", "/set Антон урон 5")
    await group.press("Марго", "Согласен")
    assert not group.said("Бой судит")
    assert group.said("Ждём согласия: Антон") == 2
    assert (await group.log())["phase"] == "combat"


async def test_a_seen_die_does_not_let_its_author_choose_another_deed(group):
    await play(group, """
        Судья: /fight fb
        Судья: /referee
        Торин: /join Торин; воин; оружие: меч
        Лира: /join Лира; маг
        Судья: /begin
        Торин: Рублю Лиру мечом.
        Торин: /roll
    """)  # fmt: skip
    assert "только судья" in await group.press("Торин", "Вернуть")
    await play(group, "Торин: /pass\nТорин: Принимаю защитную позицию.")
    assert not await group.press("Судья", "Принять")
    assert await group.posts() == ["Рублю Лиру мечом."]


async def test_a_member_who_seats_themselves_changes_nothing_that_lasts(shared):
    group = Group(shared, topics={8, 9}, topic=9)
    group.chat.admins.add(group.chat.user("Админ")["id"])
    await group.say("Админ", "/settings generic")
    await group.press("Админ", "без подтверждения")
    stored = shared.query("SELECT settings FROM chats WHERE chat = ?", group.chat.id)
    await play(group, "Гость: /fight generic\nГость: /referee\nГость: /settings")
    await group.press("Гость", "Сбросить")
    await group.press("Гость", "Да, сбросить")
    taught = await group.say("Гость", "/teach бить = не действие")
    assert "только в этом бою" in taught.text

    group.chat.topic = 8
    await play(group, """
        Антон: /fight generic
        Антон: /join Антон
        Марго: /join Марго
        Антон: /begin
        Антон: Бью Марго кулаком.
    """)  # fmt: skip
    assert '"auto_confirm":true' in stored[0][0]
    assert group.said("3 из 10 ОД · принят автоматически")
    assert not group.chat.refused


async def test_a_vanished_opponent_is_called_skipped_and_beaten(service):
    async def after_three_days():
        await service.process.stop()
        move_clock(service, up=3 * DAY + 60)
        await service.start()
        return await group.chat.until(
            lambda: group.chat.newest(lambda m: m.id > seen and m.button("Пропустить ход"))
        )

    await service.start()
    group = await Group(service).duel(refereed=False)
    for _ in range(2):
        seen = max(group.chat.shown)
        call = await after_three_days()
        assert call.entities[0]["url"].endswith(str(group.chat.user("Марго")["id"]))
        assert not await group.press("Марго", "Пропустить ход", call)
        await group.say("Марго", "/pass")
    assert not await group.press("Марго", "Засчитать победу")
    assert group.said("Побеждает Марго")
    assert not group.chat.refused
