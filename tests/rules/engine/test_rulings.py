import json

import pytest

from rules.engine.roles import MAY, Right, Role
from rules.engine.words import say
from tests.support.fights import DUEL, LOBBY, UNREFEREED_DUEL


def test_every_deed_has_its_roles_and_a_way_to_say_no():
    assert set(MAY) == set(Right)
    guarded = {right.name.lower() for right, roles in MAY.items() if Role.ANYONE not in roles}
    assert guarded == set(say.tables["denied"])


@pytest.mark.parametrize(
    "command",
    ["/undo", "/end", "/pause", "/pass", "/skip", "/surrender", "/dispute", "/set Антон урон 4"],
)
async def test_an_onlooker_changes_nothing(table, command):
    before = await table.play(DUEL + "Антон: /pass")
    after = await table.play(f"Зритель: {command}")
    assert len(after.pop("replies")) == 1
    assert after.items() <= before.items()


async def test_c11_a_dispute_waits_for_an_admin_outside_the_fight(table):
    await table.play(f"""{UNREFEREED_DUEL}
        Антон: Отпрыгиваю.
        Марго: [Оспорить]
        Марго: [Принять]
        = turn Антон
        Марго: Приседаю.
        = turn Антон
        Антон: [Оставить в силе]
        = toast админ
        Админ: [Оставить в силе]
        Марго: [Принять]
        = turn Марго
    """)


async def test_c11_a_referee_may_overturn_a_recorded_turn(table):
    await table.play(f"""{DUEL}
        Антон: Отпрыгиваю.
        Судья: [Принять]
        Марго: /dispute там стена
        = says там стена
        Марго: /pass
        = turn Марго; says спор
        Судья: [Отменить ход]
        = turn Антон
        Антон: /pass
        = turn Марго
    """)


async def test_c11_a_dispute_stops_the_clock(table):
    await table.play("""
        Судья: /fight fb
        Судья: /referee
        Торин: /join Торин
        Лира: /join Лира
        Судья: /begin
        Торин: /pass
        +20h
        Лира: /dispute
        +100h
        Судья: [Оставить в силе]
        +3h
        = turn Лира
        +2h
        = turn Торин
    """)


async def test_c12_a_post_during_a_pause_is_kept(table):
    await table.play(f"""{DUEL}
        Марго: /pause
        Антон: Отпрыгиваю.
        = total None; says на паузе
        Судья: /resume
        Антон: [Сходить]
        = total 3; ok
    """)


async def test_c12_a_postponed_fight_resumes_by_itself(table):
    await table.play(f"""{DUEL}
        Марго: /postpone
        Марго: 2 дня
        = says на 2 дня
        +47h
        = silent
        +2h
        = says продолжается
    """)


async def test_c12_surrender_is_at_once_and_can_be_undone(table):
    await table.play(f"""{DUEL}
        Марго: /surrender
        = phase over; winners Антон; Марго.state defeated
        Судья: /undo
        = phase combat; Марго.state active
    """)


@pytest.mark.parametrize("start", [DUEL, UNREFEREED_DUEL])
async def test_c12_the_sides_may_agree_to_end(table, start):
    await table.play(f"""{start}
        Антон: /end
        Антон: [Согласен]
        Зритель: [Согласен]
        = phase combat
        Марго: [Согласен]
        = phase over; winners
    """)


async def test_c12_without_a_referee_undo_and_set_need_the_other_side(table):
    await table.play(f"""{UNREFEREED_DUEL}
        Антон: /pass
        Антон: /undo
        = turn Марго
        Марго: /undo
        = turn Антон
        Антон: /set Марго урон 4
        Марго: [Против]
        = Марго.damage 0
        Антон: /set Марго урон 1
        Марго: [Согласен]
        = Марго.damage 1
    """)


async def test_an_agreement_to_undo_does_not_outlive_its_turn(table):
    await table.play(f"""{UNREFEREED_DUEL}
        Антон: /pass
        Антон: /undo
        Марго: /pass
        Марго: [Согласен]
        = round 2; toast не в силе
    """)


async def test_c12_a_change_by_hand_is_logged_with_its_reason(table):
    await table.play(f"""{DUEL}
        Судья: /set марго урон 1,5 упала с лестницы
        = Марго.damage 1.5
        Судья: /log json
    """)
    assert "упала с лестницы" in json.loads(table.file[1])["events"][-1]["notes"][0]


async def test_a_wrong_set_names_the_field_and_shows_an_example(table):
    await table.play(f"""{DUEL}
        Судья: /set Марго урон много
        = says «много»; says Пример: /set Марго урон; Марго.damage 0
        Судья: /set Марго харизма 3
        = says «харизма»; button урон
        Судья: [урон]
        Судья: [Вписать]
        Судья: 2; ошибка в счёте
        = Марго.damage 2; says ошибка в счёте
    """)


async def test_c12_a_substitute_needs_leave_and_takes_the_character(table):
    await table.play(f"""{DUEL}
        Гость: /substitute Антон
        Марго: [Согласен]
        Гость: Отпрыгиваю.
        = silent
        Антон: [Согласен]
        Антон: Отпрыгиваю.
        = silent
        Гость: Отпрыгиваю.
        = total 3
    """)


async def test_a_player_may_offer_their_character_and_the_seat_survives_undo(table):
    await table.play(f"""{DUEL}
        Антон: /pass
        Антон: /substitute
        Гость: [Беру]
        Судья: /undo
        Гость: /pass
        = turn Марго
    """)


async def test_a_stranger_referees_only_with_every_sides_approval(table):
    await table.play(f"""{UNREFEREED_DUEL}
        Гость: /referee
        Антон: [Согласен]
        Антон: Отпрыгиваю.
        Гость: [Принять]
        = turn Антон
        Марго: [Согласен]
        Гость: [Принять]
        = turn Марго
    """)


async def test_an_admin_unseats_a_referee_and_nobody_else_does(table):
    await table.play(f"""{DUEL}
        Антон: /referee -
        Антон: Отпрыгиваю.
        Марго: [Принять]
        = turn Антон
        Админ: /referee -
        Марго: [Принять]
        = turn Марго
    """)


async def test_only_the_opener_or_the_referee_begins(table):
    await table.play(LOBBY + "Антон: /begin\n= phase lobby\nСудья: [Начать]\n= phase intro")


async def test_one_fight_at_a_time_and_old_buttons_stay_with_the_old_one(table):
    await table.play(DUEL + "Антон: Отпрыгиваю.")
    stale = await table.chat.find("Принять")
    await table.play("Марго: /fight dozor\n= says уже открыт\nСудья: /end\n= phase over")
    await table.play(DUEL + "Антон: Отпрыгиваю.")
    await table.press("Судья", stale)
    table.check("turn Антон; toast прошлого боя")


async def test_a_cancelled_lobby_still_answers(table):
    await table.play("Антон: /fight dozor\nАнтон: /end\nАнтон: /status\n= says Бой окончен")
