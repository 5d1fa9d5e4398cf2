import pytest

DAY = 24 * 3600
FIGHT = "Антон: /fight generic\nАнтон: /join Антон\nМарго: /join Марго\nАнтон: /begin\n"
REFEREED = FIGHT.replace("Антон: /fight generic", "Судья: /fight generic\nСудья: /referee").replace(
    "Антон: /begin", "Судья: /begin"
)
TWO_SKIPS = "+73h\nМарго: /skip\nМарго: /pass\n+73h\nМарго: [Пропустить ход]\n"
FORUM = FIGHT.replace("generic", "fb")


async def test_c16_the_win_is_claimed_by_an_opponent_after_two_skips(table):
    await table.play(f"""{FIGHT}
        Марго: /claim
        = phase combat
        {TWO_SKIPS}
        Зритель: [Засчитать победу]
        Антон: [Засчитать победу]
        = phase combat
        Марго: [Засчитать победу]
        = winners Марго
    """)


@pytest.mark.parametrize("comeback", ["Антон: Прыгаю.", "Марго: /undo\nАнтон: /undo"])
async def test_c16_coming_back_or_an_undo_takes_the_claim_away(table, comeback):
    await table.play(f"{FIGHT}{TWO_SKIPS}{comeback}\nМарго: /claim\n= phase combat")


async def test_c16_an_introduction_is_waited_for_from_the_start_of_the_fight(table):
    await table.play(f"""{FIGHT.replace("generic", "dozor").replace("Антон: /begin", "+5d")}
        Антон: /begin
        Марго: Жду во дворе.
        +23h
        = silent
        +2h
        = says Антон, бой ждёт
        +2d
        Марго: /skip
        = phase combat
    """)


async def test_c16_follows_a_clock_that_has_only_reminded(table):
    await table.play(FIGHT.replace("generic", "masquerade") + "+2m")
    silent = table.last["turn"]
    other = "Марго" if silent == "Антон" else "Антон"
    await table.play(f"+1d\n= says бой ждёт\n+2d\n{other}: /skip\n= turn {other}")


async def test_c16_pauses_and_downtime_do_not_count(table):
    await table.play(f"{FIGHT}+20h\nАнтон: /pause\n+9d\n= silent\nМарго: /resume")
    await table.restart(downtime=9 * DAY)
    await table.play("+3h\n= silent\n+48h\nМарго: /skip\n= turn Антон; says Осталось 1 ч")


async def test_c16_the_times_are_house_rules(table):
    rules = b'extends = "generic"\n[silence]\nremind_hours = 0\nskip_hours = 2\nskips = 1'
    await table.upload("Админ", "rules.toml", rules)
    await table.play(f"Админ: [Применить]\n{FIGHT}+2h\nМарго: /skip\nМарго: /claim")
    table.check("winners Марго")


async def test_c16_a_post_that_cannot_be_accepted_does_not_stop_the_wait(table):
    await table.play(f"""{FORUM}
        Антон: Бью Марго кулаком.
        +2d
        Антон: Целюсь в голову и кричу.
        +25h
        Марго: /skip
        = turn Марго
    """)


async def test_c16_the_author_records_a_post_that_nobody_confirms(table):
    await table.play(f"""{FIGHT}
        Антон: Прыгаю.
        +25h
        = says Марго, ход ждёт вашего решения
        +2d
        Антон: Бью Марго кулаком.
        Антон: [Принять]
        Марго: /skip
        = turn Антон
        +3d
        Антон: [Записать ход]
        = turn Марго; says после долгого молчания
    """)


async def test_c16_the_opponent_stands_in_for_a_silent_referee(table):
    await table.play(f"""{REFEREED}
        Антон: Прыгаю.
        +73h
        Антон: [Принять]
        = turn Антон
        Марго: [Принять]
        = turn Марго
    """)


async def test_c16_the_players_agree_to_go_on_without_a_silent_referee(table):
    await table.play(f"""{REFEREED}
        Антон: Прыгаю.
        Антон: /referee -
        = nobutton Согласен
        +73h
        Антон: [Играть без судьи]
        = never Место судьи свободно
        Марго: [Согласен]
        = says Место судьи свободно
    """)


async def test_disputes_do_not_freeze_a_fight_for_ever(table):
    round_ = (
        "Марго: /dispute\n+71h\nАнтон: [Оставить в силе]\n= toast админ\n+1h\nАнтон: [Снять спор]"
    )
    await table.play(f"{FIGHT}Антон: Прыгаю.\n{round_}\n{round_}\nМарго: /dispute\n= says дважды")


async def test_a_pause_that_was_lifted_cannot_be_called_again_on_that_turn(table):
    await table.play(f"""{FIGHT}
        Антон: /pause
        Антон: /resume
        Антон: /pause
        Марго: /resume
        Антон: /postpone 2д
        = says уже снимали
        Антон: /pass
        Антон: /pause
        = says Часы стоят
    """)


@pytest.mark.parametrize(
    "stalling", ["Антон: /away\n+16d", "Антон: /away\n+8d\nАнтон: [снова здесь]\nАнтон: /away\n+8d"]
)
async def test_a_notice_of_absence_runs_out(table, stalling):
    await table.play(
        f"{FORUM}{stalling}\nМарго: /skip\n= turn Антон\n+1d\nМарго: /skip\n= turn Марго"
    )
