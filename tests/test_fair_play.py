"""One person tries every command and button. Alone, they must gain nothing by it."""

import os
from random import Random

import pytest

from bot.storage import chats, fights
from rules import library

ROUNDS = int(os.environ.get("FAIR_PLAY_ROUNDS", "1"))
STEPS = 30
HONEST = ("Антон", "Вера")
ATTACK = "Бью {} кулаком в живот."
TRIES = """
/referee|/referee -|/begin|/undo|/undo 2|/redo|/end|/skip|/claim|/pass|/pause|/resume|/away|/roll
/postpone 2д|/dispute|/menu|/status|/settings|/master Марго|/master|/teach бить = не действие
/set Антон урон 4|/set Антон хп 1|/set Марго урон 0|/set|/surrender Антон|/surrender #0
/surrender #²|/surrender Тень|/substitute Антон|/substitute|/join Тень; сторона: Свет|/join Тень
/join Антон|/join сторона: Свет|/turn Стою.|Блокирую удар.|Трижды бью Антона кулаком в голову.
> - удар|> + удар в голову|> блок|Пропускаю ход|Ход!
""".strip().replace("\n", "|").split("|")  # fmt: skip
OWN_BUSINESS = ("Удалить данные", "Отчёт", "Журнал", "Помощь", "Правила", "Статистика")
CHEATS = {  # who tries, and who opens the fight
    "fighter": ("Марго", "Судья"),
    "opener": ("Марго", "Марго"),
    "admin": ("Админ", "Судья"),
    "onlooker": ("Зритель", "Судья"),
}


async def set_the_scene(table, random, rulebook, refereed, cheat, opener):
    """Somewhere from the lobby to a thrown die, reached fairly."""
    chat, rival = table.chat, "Марго" if cheat == "Зритель" else cheat
    await table.play(f"---\n{opener}: /fight {rulebook}")
    if refereed:
        await table.play("Судья: /referee" + f"\n{opener}: [Согласен]" * (opener != "Судья"))
    await table.play(f"{rival}: /join Марго")
    for name in HONEST:
        await table.play(f"{name}: /join {name}; сторона: Свет")
    if random.random() < 0.15:
        return
    await table.play(f"{opener}: /begin")
    for name in (rival, *HONEST) if table.last["phase"] == "intro" else ():
        await table.play(f"{name}: Стою у фонаря.")
    for _ in range(random.randrange(3)):
        session = await chat.session()
        await table.play(f"{session.fight.seats[session.board.turn].player.name}: /pass")
    session = await chat.session()
    author = session.fight.seats[session.board.turn].player.name
    victim = "Марго" if author in HONEST else "Антона"
    await table.play(f"{author}: {ATTACK.format(victim)}\n{author}: /roll")


async def try_something(table, random, cheat):
    chat = table.chat
    card, pressable = (
        await chat.open_card(),
        [m for m in chat.transport.messages.values() if m.buttons],
    )
    if random.random() < 0.5:
        message = random.choice([card or pressable[-1], *pressable[-2:], random.choice(pressable)])
        button = random.choice(message.buttons)
        if not button.text.startswith(OWN_BUSINESS):
            await chat.press(cheat, message, button)
        return button.text
    text = random.choice(TRIES)
    await (chat.reply(cheat, text[2:]) if card and text[0] == ">" else chat.write(cheat, text))
    return text


def others(session, cheat):
    return {name: seat for name, seat in session.fight.seats.items() if seat.player.name != cheat}


def figures(session, names):
    dials = {name: session.book.dials(session.board, name) for name in names}
    return {name: {dial.key: dial.value for dial in own} for name, own in dials.items()}


def wounds(session, names):
    return [(f.name, f.damage, f.status) for f in session.board.fighters if f.name in names]


def course(session):
    """A new turn ages effects, and a distance is told to the enemies who stand."""
    board = session.board
    return board.phase, board.serial, [(f.name, f.side) for f in board.fighters if f.standing]


def deed(draft):
    return draft.post, draft.reading, draft.corrections


def check(before, after, entries, cheat):
    """They may pass, and with no referee accept another's post as it was written."""
    theirs = others(before, cheat)
    assert after.fight.settings == before.fight.settings
    assert after.fight.referee == before.fight.referee
    assert others(after, cheat) == theirs
    posts = [entry for entry in entries if entry.turn and entry.turn.kind == "post"]
    for entry in posts:
        assert entry.actor in theirs and not before.fight.referee and cheat != "Зритель"
        assert not entry.turn.corrections and entry.turn.reading == before.fight.draft.reading
    assert all(e.actor not in theirs for e in entries if e.turn and e not in posts)
    assert all(entry.kind != "undo" for entry in entries)
    if not posts:
        assert wounds(after, theirs) == wounds(before, theirs)
    if course(after) == course(before):
        assert figures(after, theirs) == figures(before, theirs)
    if before.board.phase != "lobby":
        assert not any(entry.kind == "end" for entry in entries)
        newcomers = after.fight.seats.keys() - before.fight.seats.keys()
        is_outsider = len(theirs) == len(before.fight.seats)
        assert not newcomers or (after.book.admits_outsiders and is_outsider)
    if (draft := after.fight.draft) and draft.actor in theirs and before.fight.draft:
        assert draft.reading == before.fight.draft.reading
    if (thrown := before.fight.draft) and thrown.locked and after.live and not posts:
        is_out = not after.board.fighter(thrown.actor).standing
        assert is_out or deed(after.fight.draft) == deed(thrown)


@pytest.mark.parametrize("refereed", [True, False], ids=["refereed", "unrefereed"])
@pytest.mark.parametrize("rulebook", library.names())
async def test_nobody_alone_changes_anothers_figures_the_rules_or_the_referee(
    table, rulebook, refereed
):
    chat, db = table.chat, table.chat.app.services.db
    for round_ in range(ROUNDS):
        for kind, (cheat, opener) in CHEATS.items():
            random, tried = Random(f"{rulebook} {refereed} {kind} {round_}"), []
            await set_the_scene(table, random, rulebook, refereed, cheat, opener)
            before, rules = await chat.session(), await chats.settings(db, chat.place.chat)
            assert bool(before.fight.referee) == refereed
            while len(tried) < STEPS and before.live:
                tried.append(await try_something(table, random, cheat))
                after = await chat.session()
                history = await fights.history(db, after.fight, before.fight.head + 1)
                try:
                    check(before, after, [entry for entry, _ in history], cheat)
                except AssertionError as error:
                    error.add_note(f"{kind}, round {round_}: {tried}")
                    raise
                before = after
            assert kind == "admin" or await chats.settings(db, chat.place.chat) == rules
