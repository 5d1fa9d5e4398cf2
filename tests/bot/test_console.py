"""`play` by hand."""

import io

from bot.rehearsal.console import Terminal


async def by_hand(table, monkeypatch, capsys, keys, typed):
    pressed = iter(keys)
    monkeypatch.setattr("typer.getchar", lambda: next(pressed, " "))
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    await Terminal(table.chat).by_hand()
    return capsys.readouterr().out


async def test_one_key_plays_a_demonstration_to_its_end(table, monkeypatch, capsys):
    assert "Бой окончен" in await by_hand(table, monkeypatch, capsys, "1", "")


async def test_a_number_presses_a_button_as_the_current_speaker(table, monkeypatch, capsys):
    await by_hand(table, monkeypatch, capsys, "x", "/fight dozor\n@Вера\n3\nОлег: /join Тень\n")
    fight = (await table.chat.session()).fight
    assert fight.proposals["referee"].by.name == "Вера"
    assert fight.seats["Тень"].player.name == "Олег"
