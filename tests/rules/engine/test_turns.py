import json

from tests.support.fights import DEADLY_SHOT, DUEL, LOBBY, UNREFEREED_DUEL


async def standing_turns(table):
    await table.play("Судья: /log json")
    return json.loads(table.file[1])["turns"]


async def test_c1_nothing_is_recorded_until_it_is_confirmed(table):
    await table.play(DUEL + "Антон: Бью её кулаком.\n= total 3; ok; turn Антон")
    assert await standing_turns(table) == []
    await table.play("Судья: [Принять]\n= turn Марго; says Ходит Марго")
    assert [(t["actor"], t["total"]) for t in await standing_turns(table)] == [("Антон", 3)]


async def test_c1_an_edit_rereads_the_same_card_and_kills_its_buttons(table):
    await table.play(DUEL)
    post = await table.send("Антон", "Бью")
    stale = await table.chat.find("Принять")
    await table.edit(post, "Бью и прыгаю")
    table.check("total 6")
    assert [(m.id, m.edited) for m in table.seen.messages] == [(stale[0].id, True)]
    await table.press("Судья", stale)
    table.check("turn Антон; toast изменилась")


async def test_c1_an_edit_that_changes_nothing_keeps_the_buttons_alive(table):
    await table.play(DUEL)
    post = await table.send("Антон", "Бью")
    accept = await table.chat.find("Принять")
    await table.edit(post, "Бью")
    table.check("silent")
    await table.press("Судья", accept)
    table.check("turn Марго")


async def test_c1_chatter_edited_into_a_post_becomes_a_draft(table):
    await table.play(DUEL)
    message = await table.send("Антон", "щас")
    await table.edit(message, "Отпрыгиваю.")
    table.check("total 3; ok")


async def test_c2_chatter_gets_no_reply_even_beside_an_open_draft(table):
    await table.play(f"""{DUEL}
        Зритель: Бью всех подряд!
        = silent
        Антон: (({"ой, что было вчера на работе, " * 10}))
        = silent
        Антон: Отпрыгиваю.
        Антон: ну как там?
        = silent; total 3
        Марго: красиво
        = silent
    """)


async def test_c2_a_long_post_with_no_action_is_a_turn(table):
    await table.play(DUEL + f"Антон: {'Ночь была тиха, и фонарь горел ровно. ' * 6}\n= total 0; ok")


async def test_c2_the_author_can_insist_that_a_short_message_is_a_turn(table):
    await table.play(DUEL)
    message = await table.send("Антон", "Ночь тиха.")
    table.check("silent")
    await table.send("Антон", "/turn", reply_to_message=message)
    table.check("total 0; ok")


async def test_c3_only_the_referee_confirms_when_there_is_one(table):
    await table.play(f"""{DUEL}
        Антон: Отпрыгиваю.
        Марго: [Принять]
        = turn Антон; toast судья
        Админ: [Принять]
        = turn Антон
        Марго: Отпрыгиваю.
        = warns out_of_turn; turn Антон
    """)


async def test_c3_nobody_confirms_their_own_post(table):
    await table.play(f"""{UNREFEREED_DUEL}
        Антон: Отпрыгиваю.
        Антон: [Принять]
        = turn Антон
        Марго: [Принять]
        = turn Марго
    """)


async def test_c3_a_reply_is_no_consent_to_a_blocked_draft(table):
    await table.play(f"""{UNREFEREED_DUEL}
        Антон: Четыре раза бью её кулаком.
        = blocked
        Марго: Блокирую удар.
        = warns out_of_turn; turn Антон
    """)


async def test_c3_a_reply_is_no_consent_to_a_defeat(table):
    await table.play(f"""{UNREFEREED_DUEL}
        {DEADLY_SHOT}
        Марго: — Ах!
        Антон: Отпрыгиваю.
        = phase combat; turn Марго; Марго.damage 0
        Антон: [Принять]
        = phase over; winners Антон
    """)


async def test_c3_a_reply_written_before_the_card_arrived_is_no_consent(table):
    await table.play(UNREFEREED_DUEL + "Антон: Отпрыгиваю.")
    await table.send("Марго", "Приседаю.", date=int(table.chat.now) - 30)
    table.check("warns out_of_turn; turn Антон")


async def test_c3_a_referee_confirms_their_own_characters_and_the_log_shows_it(table):
    await table.play("""
        Судья: /fight dozor
        Судья: /referee
        Судья: /join Упырь; вампир
        Марго: /join Марго
        Судья: /begin
        Судья: Упырь ждёт в подворотне.
        Марго: Я в плаще.
        Судья: Отпрыгиваю.
        Судья: [Принять]
        = turn Марго
    """)
    assert (await standing_turns(table))[0]["confirmation"] == "self"


async def test_c3_a_chat_may_have_clean_drafts_confirmed_automatically(table):
    await table.upload("Админ", "rules.toml", b'extends = "dozor"\nauto_confirm = true')
    await table.play(f"""
        Админ: [Применить]
        {DUEL}
        Антон: Отпрыгиваю назад.
        = turn Марго; says автоматически
        Марго: Четыре раза бью его кулаком.
        = turn Марго; blocked
    """)


async def test_c4_a_new_post_replaces_a_held_one(table):
    await table.play(f"""{DUEL}
        Марго: Отпрыгиваю.
        = warns out_of_turn
        Марго: [Сходить]
        = toast Сейчас ходит Антон
        Марго: Приседаю и отпрыгиваю.
        Антон: /pass
        = says отложенный пост
        Антон: [Сходить]
        = total None
        Марго: [Сходить]
        = total 6; ok
    """)


async def test_c5_gains_wait_for_the_next_turn_and_unspent_points_are_lost(table):
    await table.play(f"""{DUEL}
        Антон: Ухожу в Сумрак и трижды бью её кулаком.
        = total 11; warns over_budget
        Судья: [Вернуть]
        Антон: Ухожу в Сумрак.
        Судья: [Принять]
        Марго: /pass
        = Антон.budget 14
    """)


async def test_c6_only_the_referee_allows_and_a_new_text_needs_new_leave(table):
    await table.play(f"""{DUEL}
        Антон: Четыре раза бью её кулаком.
        Антон: [Разрешить]
        = blocked
        Судья: [Разрешить]
        = ok; total 12
        Антон: И отпрыгиваю.
        = blocked; total 15
        Судья: [Разрешить]
        Судья: [Принять]
        = turn Марго
    """)


async def test_c6_trimming_cuts_inside_a_count_or_a_distance(table):
    await table.play(f"""{DUEL}
        Антон: Четыре раза бью её кулаком и отпрыгиваю.
        Антон: [Обрезать]
        = total 9; ok; says ×3
        Антон: [Вернуть]
        Антон: Делаю десять шагов вперёд.
        Антон: [Обрезать]
        = total 9; ok; says 6 шагов
    """)


async def test_c7_casting_again_refreshes_and_skipped_turns_count(table):
    haste = "Антон: Кастую на себя Ускорение.\nСудья: [Принять]\nМарго: /pass\n"
    await table.play(DUEL + haste + haste + "= Антон.budget 14")
    await table.play("Антон: /pass\nМарго: /pass\n" * 5 + "= Антон.budget 14")
    await table.play("Судья: /skip\nМарго: /pass\n= Антон.budget 10")


async def test_c8_a_fighter_who_drops_out_costs_nobody_a_turn(table):
    await table.play(f"""{LOBBY}
        Вера: /join Вера; маг
        Судья: /begin
        Антон: В плаще.
        Марго: В куртке.
        Вера: В шубе.
        Антон: /pass
        Марго: /surrender
        = turn Вера; phase combat
        Антон: /surrender
        = winners Вера
    """)


async def test_c8_a_fight_needs_two_sides(table):
    await table.play("""
        Антон: /fight dozor
        Антон: /join Антон; сторона: Свет
        Вера: /join Вера; сторона: свет
        Антон: /begin
        = phase lobby; says на одной стороне
    """)


async def test_c9_undo_goes_back_any_number_of_turns_and_no_further(table):
    await table.play(f"""{DUEL}
        Антон: Бью её кулаком в живот.
        Судья: [Принять]
        Марго: /pass
        Антон: Отпрыгиваю.
        Судья: /undo
        = turn Марго; Марго.damage 0; total None
        Судья: /undo
        = turn Антон; round 1
        Судья: /undo
        = turn Антон; says нечего
    """)
    assert await standing_turns(table) == []


async def test_c10_editing_a_recorded_post_is_noticed_and_changes_nothing(table):
    await table.play(DUEL)
    post = await table.send("Антон", "Бью её кулаком в живот.")
    await table.play("Судья: [Принять]")
    await table.edit(post, "Резко бью её кулаком в живот.")
    table.check("silent")
    await table.edit(post, "Бью её кулаком в висок.")
    table.check("says изменён после записи; turn Марго")
    await table.play("Марго: /pass\n= Марго.damage 1")


async def test_c13_deciding_for_an_opponent_is_quoted(table):
    await table.play(f"""{DUEL}
        Антон: Бью её кулаком в челюсть, и Марго без сознания падает на асфальт.
        = warns godmod; ok; total 3; says падает
    """)


async def test_c14_one_message_may_speak_for_two_characters(table):
    await table.play("""
        Игрок: /fight dozor
        Игрок: /join Антон; сторона: Свет
        Игрок: /join Вера; сторона: Свет
        Марго: /join Марго
        Игрок: /begin
        Игрок: антон: В плаще.\\nВера: В шубе.
        Марго: В куртке.
        Игрок: Антон: Отпрыгиваю.\\nВера: Приседаю и отпрыгиваю.
        = total 3; warns out_of_turn
        Марго: /pass
        = turn Вера
        Игрок: [Сходить]
        = total 6
    """)


async def test_c12_saying_so_passes_only_ones_own_turn(table):
    await table.play(f"""{DUEL}
        Марго: Пас.
        = silent
        Антон: Пропускаю ход.
        = turn Марго
    """)
