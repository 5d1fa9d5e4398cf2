import pytest
from aiohttp import ClientError

from bot.storage import chats

RULES = 'extends = "generic"\nbudget = 12\n[prices]\njump = 1\n'.encode("utf-16")
FIGHT = """
    Судья: /fight generic
    Судья: /referee
    Лира: /join Лира
    Борис: /join Борис
    Судья: /begin
"""


async def stored(table):
    return await chats.settings(table.chat.app.services.db, table.chat.place.chat)


@pytest.mark.parametrize("name", ["rules.toml", "Правила.TOML", "rules.toml.txt"])
async def test_a_file_shows_its_changes_and_applies_to_future_fights(table, name):
    await table.play(FIGHT)
    await table.upload("Админ", name, RULES)
    await table.play(f"""
        = says Бюджет поста: 10 → 12; says прыжок: 1
        Лира: [Применить]
        = toast только судья
        Админ: [Применить]
        Лира: Прыгаю.
        = total 3; Лира.budget 10
        Судья: /end
        {FIGHT}
        Лира: Прыгаю.
        = total 1; Лира.budget 12
    """)


async def test_a_waiting_file_survives_a_restart_and_any_admin_may_apply_it(table):
    await table.play(FIGHT)
    await table.upload("Судья", "rules.toml", RULES)
    await table.restart()
    await table.play("Админ: [Применить]")
    assert (await stored(table)).house == {"generic": {"budget": 12, "prices": {"jump": 1}}}


async def test_a_button_applies_only_the_file_that_it_showed(table):
    await table.upload("Админ", "rules.toml", RULES)
    first = await table.chat.find("Применить")
    await table.upload("Админ", "rules.toml", b'extends = "generic"\nbudget = 1')
    await table.press("Админ", first)
    await table.play("= toast устарел\nАдмин: [Не надо]\n= says прежние")
    assert (await stored(table)).house == {}


@pytest.mark.parametrize(
    ("sender", "data", "cause"),
    [
        ("Лира", RULES, "только судья"),
        ("Админ", b'extends = "generic"\nbudjet = 1', "Строка 2, «budjet»"),
        ("Админ", b"\x89PNG\x00\x01\x02", "не текстовый"),
        ("Админ", b'extends = "generic"', "ничего не меняет"),
    ],
)
async def test_a_file_that_cannot_apply_is_told_why(table, sender, data, cause):
    await table.upload(sender, "rules.toml", data)
    table.check(f"says {cause}; nobutton Применить")


async def test_a_big_file_is_refused_undownloaded_or_as_soon_as_it_shows(table):
    document = {"file_id": "big", "file_unique_id": "big", "file_name": "rules.toml"}
    await table.send("Админ", document=document | {"file_size": 40_000})  # nothing to download
    table.check("says больше 32 КБ")
    table.chat.transport.uploads["big"] = b"#\n" * 20_000
    await table.send("Админ", document=document)
    table.check("says больше 32 КБ")


async def test_a_failed_download_asks_for_the_file_again(table, monkeypatch):
    async def broken(*args, **kwargs):
        yield b"extends"
        raise ClientError

    monkeypatch.setattr(table.chat.transport, "stream_content", broken)
    await table.upload("Админ", "rules.toml", RULES)
    table.check("says Пришлите ещё раз")


@pytest.mark.parametrize("name", ["map.png", "notes.toml"])
async def test_a_fighters_caption_is_still_a_post(table, name):
    await table.play(FIGHT)
    await table.upload("Лира", name, b"x", caption="Прыгаю.")
    table.check("total 3")


async def test_a_switch_steps_round_and_leaves_no_trace(table):
    await table.play("""
        Лира: /rules generic
        Лира: [Настройки чата]
        Лира: [Разметка]
        Лира: [После тире]
        = toast только судья
        Админ: [После тире]
        = button После тире: действие
    """)
    assert (await stored(table)).house == {"generic": {"markup": {"dash": "action"}}}
    await table.play("Админ: [После тире]")
    assert (await stored(table)).house == {}


async def test_a_switch_reaches_the_next_fight(table):
    await table.play(f"""
        Админ: /settings
        Админ: [Свои правила]
        Админ: [без подтверждения]
        {FIGHT}
        Лира: Прыгаю.
        = turn Борис
    """)


async def test_an_export_moves_rules_and_words_to_another_chat(table):
    await table.upload("Админ", "rules.toml", RULES)
    await table.play("""
        Админ: [Применить]
        Админ: /teach махнуть = не действие
        Лира: /settings
        Лира: [Скачать]
    """)
    file, settings = table.file, await stored(table)
    await table.play("---")
    await table.upload("Админ", *file)
    await table.play("= says «махнуть» — не действие\nАдмин: [Применить]")
    assert await stored(table) == settings


async def test_a_reset_asks_first_and_keeps_the_dictionary(table):
    await table.upload("Админ", "rules.toml", RULES)
    await table.play("""
        Админ: [Применить]
        Админ: /teach пырнуть = удар
        Админ: /settings
        Админ: [Сбросить]
        = says 12 → 10
        Лира: [Да, сбросить]
        = toast только судья
        Админ: [Да, сбросить]
    """)
    settings = await stored(table)
    assert (settings.house, len(settings.taught)) == ({}, 1)


async def test_only_an_admin_decides_on_sharing_posts(table):
    await table.play(f"""{FIGHT}
        Судья: /settings
        Судья: [Делиться постами]
        Судья: [Да, делиться]
        = toast только админы
        Админ: [Да, делиться]
    """)
    assert (await stored(table)).shares_posts
    await table.play("Админ: [Делиться постами]\nАдмин: [Не делиться]")
    assert not (await stored(table)).shares_posts
