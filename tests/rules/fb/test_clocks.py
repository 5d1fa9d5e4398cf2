from tests.rules.fb.forum import AXE, against_two, fight, passes, turn

DAY = 24 * 3600
DEFEAT = f"Судья: /set Лира хп 1\n{turn('Торин', 'Рублю Лиру топором.', 15)}"


async def test_f13_a_day_of_silence_skips_the_turn_after_a_reminder(table):
    await table.play(f"""{fight()}
        +19h
        = silent
        +2h
        = says до пропуска 4 ч; turn Торин
        +4h
        = says пропускает ход; turn Лира
    """)


async def test_f13_a_waiting_post_is_not_silence(table):
    await table.play(f"{fight()}Торин: {AXE}\n+100h\n= never пропускает; turn Торин")


async def test_f13_three_days_from_the_first_missed_turn_lose(table):
    await table.play(f"""{fight()}
        +47h
        Лира: /pass
        +22h
        = says до поражения за молчание; phase combat
        +3h
        = phase combat
        +1h
        = Торин.state defeated; winners Лира; says Лира, опишите, как он погиб
        Лира: Гном замерзает в сугробе, так и не подняв топора.
        = says Поражение Торина описано
    """)


async def test_f13_a_turn_taken_ends_the_silence(table):
    await table.play(f"""{fight()}
        +47h
        Лира: /pass
        +23h
        Торин: /pass
        +23h
        = phase combat; turn Лира
    """)


async def test_f13_a_post_returned_late_gets_a_whole_day(table):
    await table.play(f"""{fight()}
        +47h
        Лира: /pass
        Торин: {AXE}
        +50h
        Судья: [Вернуть]
        +23h
        = phase combat; turn Торин
        +2h
        = winners Лира
    """)


async def test_f13_downtime_costs_nobody_a_turn(table):
    await table.play(f"{fight()}+10h")
    await table.restart(downtime=5 * DAY)
    await table.play("+13h\n= turn Торин\n+2h\n= turn Лира")


async def test_f14_notice_stops_the_clock_until_the_return(table):
    await table.play(f"""{fight()}
        +23h
        Торин: /away
        +200h
        = silent; turn Торин
        Торин: [снова здесь]
        +23h
        = turn Торин
        +2h
        = turn Лира
    """)


async def test_f14_a_turn_ends_the_absence(table):
    await table.play(f"{fight()}Торин: /away\n{passes('Торин', 'Лира')}+25h\n= turn Лира")


async def test_f14_waiting_for_someone_away_is_nobodys_silence(table):
    await table.play(f"""{fight()}
        +24h
        Лира: /away
        +100h
        = phase combat
        Лира: /pass
        +47h
        = phase combat
        +2h
        = Торин.state defeated
    """)


async def test_f14_a_fight_is_postponed_for_a_term(table):
    await table.play(f"""{fight()}
        Торин: /away
        Лира: /postpone 5 дней
        +119h
        = silent
        +2h
        = says бой продолжается; turn Торин
    """)


async def test_f14_a_character_is_handed_over(table):
    await table.play(f"""{fight()}
        Торин: /away
        Торин: /substitute Торин
        Балин: [Беру]
        {turn("Балин", AXE, 15)}
        = Лира.damage 4
    """)


async def test_f15_a_described_defeat_is_never_overdue(table):
    await table.play(f"""{fight()}{DEFEAT}
        = winners Торин; says Лира, опишите своё поражение
        Лира: ((допишу вечером))
        = silent
        Лира: Посох падает в траву, и свет меркнет.
        = says Поражение Лиры описано
        +25h
        = silent
    """)


async def test_f15_after_a_day_the_next_player_is_asked(table):
    await table.play(f"""{fight()}{DEFEAT}
        +25h
        = warns overdue; says Торин, опишите
        Торин: Чародейка оседает на камни и больше не встаёт.
        = says Поражение Лиры описано
        Торин: Вот и всё, пора в таверну.
        = silent
    """)


async def test_f15_a_team_fight_goes_on_while_a_defeat_waits(table):
    await table.play(f"""{against_two()}{DEFEAT}
        = turn Гром
        +12h
        {passes("Гром", "Торин")}
        +13h
        = warns overdue; says Гром, опишите
        {turn("Гром", "Лира лежит без движения. Отступаю к стене.")}
        = says Поражение Лиры описано
    """)


async def test_f15_a_surrender_is_described_too_and_undo_forgets_it(table):
    await table.play(f"""{fight()}
        Лира: /surrender
        = says опишите своё поражение
        Судья: /undo
        +25h
        = nowarn overdue; phase combat
    """)


async def test_f14_a_substitute_starts_with_fresh_clocks(table):
    await table.play("""
        Судья: /fight fb
        Торин: /join Торин
        Лира: /join Лира
        Судья: /begin
        +25h
        Лира: /pass
        +23h
        Гость: /substitute Торин
        Торин: [Согласен]
        +23h
        = turn Торин
        +2h
        = turn Лира; phase combat
    """)
