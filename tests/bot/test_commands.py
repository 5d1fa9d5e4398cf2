import re

from bot.models.command import DECLARED
from bot.telegram.commands import COMMANDS, command_menus
from bot.views.presses import CommandPress
from tests.support.fights import DUEL, LOBBY, UNREFEREED_DUEL


async def offered(table, script):
    await table.play(f"---\n{script}\nАнтон: /menu")
    presses = (button.callback_data for button in table.seen.messages[-1].buttons)
    return {CommandPress.unpack(data).name for data in presses if data.startswith("r:")}


def test_every_declared_name_has_a_handler_and_means_one_command():
    names = [name for each in DECLARED.values() for name in (each.name, *each.aliases)]
    assert sorted(names) == sorted(COMMANDS)


async def test_every_command_is_in_help_or_menu_unless_it_is_marked_hidden(table):
    await table.play("Антон: /help")
    reachable = set(re.findall(r"/(\w+)", table.text))
    for script in (LOBBY, DUEL, f"{UNREFEREED_DUEL}Антон: /pause"):
        reachable |= await offered(table, script)
    assert reachable == {each.name for each in DECLARED.values() if not each.hidden}


async def test_the_menu_offers_what_suits_the_fight(table):
    refereed = await offered(table, DUEL)
    paused = await offered(table, f"{UNREFEREED_DUEL}Антон: /pause")
    assert refereed - paused == {"pause", "npc"}
    assert paused - refereed == {"resume"}


def test_admins_are_listed_the_players_commands_and_then_their_own():
    players, admins, private = ([c.command for c in listed] for _, listed in command_menus())
    assert players[:2] == ["fight", "join"]
    assert admins[: len(players)] == players
    assert "settings" in admins[len(players) :]
    assert "fight" not in private
