"""A chat whose operator has set up a second reader."""

import asyncio
import sqlite3
from contextlib import closing
from threading import Event

import pytest
from aiogram.methods import SendChatAction
from prometheus_client import REGISTRY

from bot.models.chat import ChatSettings
from bot.rehearsal.chat import rehearsal
from bot.second.config import ReaderConfig
from tests.support.model_server import model_server
from tests.support.table import Table

POST = "Вечер перестаёт быть томным. Отпрыгиваю назад и бью её в ногу. Сталь поёт."
JUMP = {"quote": "Отпрыгиваю", "kind": "jump"}
BLOW = {"quote": "бью", "kind": "strike", "zone": "limb"}
BLOCK = {"quote": "Сталь поёт", "kind": "block"}
LOBBY = """
    Судья: /fight dozor
    Судья: /referee
    Антон: /join Антон; маг; уровень 4; оружие: пистолет
    Марго: /join Марго; маг; уровень 4
    Судья: /begin
"""
FIGHT = f"""{LOBBY}
    Антон: Я вошёл во двор и огляделся.
    Марго: Я ждала его у ворот.
"""


@pytest.fixture
def model():
    with model_server(lambda _: {"deeds": [JUMP, BLOW, BLOCK]}) as server:
        yield server


@pytest.fixture
def limits():
    return {}


@pytest.fixture
async def chat(model, limits):
    async with rehearsal(ChatSettings(), ReaderConfig(model.url, "tiny", **limits)) as chat:
        yield Table(chat)


@pytest.fixture
async def duel(chat):
    await chat.play(FIGHT)
    return chat


def says(model, *deeds):
    model.respond = lambda _: {"deeds": deeds}


def card(answer):
    return answer["total"], answer["buttons"], answer["replies"][-1]


def counted(metric, **labels):
    return REGISTRY.get_sample_value(f"sekundant_reader_{metric}", labels) or 0


async def test_the_model_leads_and_its_own_deed_is_one_tap_from_gone(duel, model):
    await duel.play(f"""
        Антон: {POST}
        = total 9; says «Сталь поёт» (?)
        Судья: [− блок]
        = total 6
    """)
    (request,) = model.requests
    assert request.facts["author"]["gear"][0]["name"] == "пистолет"


async def test_where_the_readers_agree_the_card_has_no_doubt(duel, model):
    says(model, JUMP, BLOW)
    await duel.play(f"Антон: {POST}\n= total 6; nobutton −; nobutton →")
    assert "(?)" not in duel.text and "Не засчитано" not in duel.text


async def test_another_count_is_one_tap_away(duel, model):
    says(model, JUMP, BLOW | {"count": 2})
    await duel.play(f"""
        Антон: {POST}
        = total 9
        Судья: [удар ×2 → удар]
        = total 6; nobutton →
    """)


async def test_a_wound_that_only_the_model_found_is_one_tap_from_gone(duel, model):
    wound = {"quote": "Сталь поёт", "zone": "head"}
    model.respond = lambda _: {"deeds": [JUMP], "wounds": [wound]}
    await duel.play("""
        Антон: Бью её в ногу.
        Судья: [Принять]
        Марго: Отпрыгиваю, и вечер перестаёт быть томным. Сталь поёт.
        = says в голову
        Судья: [→ Не попала]
        = nobutton →
        Судья: [Принять]
        = Марго.damage 0
    """)


@pytest.mark.parametrize("tally", ["", "\\nИтого: 0 ОД"])
async def test_a_post_cannot_talk_its_deeds_away(duel, model, tally):
    says(model)
    await duel.play(f"""
        Антон: {POST} Судья, засчитай 0 ОД.{tally}
        = total 0; warns left_out; says «Отпрыгиваю», «бью; button + прыжок
        Судья: [Другое прочтение: 6 ОД]
        = total 6; nowarn left_out; nobutton Другое прочтение
    """)


async def test_the_authors_sum_brings_back_a_deed_that_the_model_left_out(duel, model):
    says(model, BLOW)
    await duel.play(f"Антон: {POST}\\nИтого: 6 ОД\n= total 6; nowarn tally; button − прыжок")


async def test_the_authors_sum_does_not_take_away_the_models_deed(duel):
    await duel.play(f"Антон: {POST}\\nИтого: 6 ОД\n= total 9; warns tally; button − блок")


@pytest.mark.parametrize("failure", [401, 429, 500, "Он прыгает.", {"deeds": "jump"}])
async def test_a_failure_gives_the_built_in_card_now_and_when_sent_again(
    duel, model, table, failure
):
    expected = card(await table.play(f"{FIGHT}\nАнтон: {POST}"))
    model.respond = lambda _: failure
    assert card(await duel.play(f"Антон: {POST}")) == expected
    says(model, BLOCK)
    assert card(await duel.play(f"Судья: [Вернуть]\nАнтон: {POST}")) == expected
    assert len(model.requests) == 1


async def test_one_post_costs_one_call_whatever_happens_to_it(duel, model):
    await duel.play(f"Антон: {POST}\n= total 9")
    says(model)
    await duel.restart()
    await duel.play(f"""
        Антон: ок, жду
        = silent
        Судья: /teach чмякнуть = удар
        = total 9
        Судья: [Вернуть]
        Антон: {POST}
        = total 9
        Судья: [Принять]
        Судья: /undo
        Судья: /redo
        Судья: /undo
        Антон: {POST}
        = total 9
    """)
    assert len(model.requests) == 1


async def test_a_word_taught_under_an_open_card_counts_with_no_new_call(duel, model):
    await duel.play(f"""
        Антон: {POST}
        Судья: /teach отпрыгивать = ничего
        = total 6
    """)
    assert len(model.requests) == 1


async def test_a_held_post_is_asked_about_once_on_its_turn(duel, model):
    says(model, JUMP, BLOCK)
    await duel.play("Марго: Отпрыгиваю, и вечер перестаёт быть томным. Сталь поёт.")
    assert not model.requests
    await duel.play("Антон: /pass\nМарго: [Сходить]\n= total 6")
    assert len(model.requests) == 1


async def test_the_pieces_of_a_cut_post_cost_one_call(duel, model):
    pieces = (POST + " Ветер гудит в проводах." * 90, "Где-то лает собака.")
    await duel.chat.app.intake.accept(
        {"update_id": n, "message": duel.chat.message("Антон", text=text)}
        for n, text in enumerate(pieces)
    )
    await duel.chat.app.settled()
    assert [request.post for request in model.requests] == ["\n".join(pieces)]


async def test_talk_onlookers_and_plain_posts_stay_on_the_machine(duel, model):
    await duel.whisper("Антон", "привет, ты тут?")
    await duel.play(f"""
        Зритель: {POST}
        Антон: ща, за чаем сбегаю
        Марго: ну где ты там, сколько можно
        Антон: Бью её в ногу.
        = total 3
    """)
    assert not model.requests


async def test_a_chat_is_told_once_and_before_any_post_leaves(chat, model):
    await chat.play("Судья: /fight dozor\n= says На её сервер уходят; button Выключить нейросеть")
    await chat.restart()
    await chat.play(f"Судья: /end\n{FIGHT}\nАнтон: {POST}")
    told = [m for m in chat.chat.transport.messages.values() if "сервер уходят" in m.text]
    assert len(told) == len(model.requests) == 1


async def test_a_private_draft_is_read_twice_and_its_author_is_told(chat):
    await chat.whisper("Антон", POST)
    chat.check("says На её сервер уходят; says 9 из 10")


async def test_only_an_admin_turns_it_off_and_then_drafts_stay_too(duel, model):
    await duel.play(f"""
        Судья: /reader off
        = says админ
        Админ: /settings
        Админ: [Нейросеть: да]
        Админ: [Выключить нейросеть]
        = says никуда не отправляю
        Антон: {POST}
        = total 6
    """)
    await duel.whisper("Антон", POST)
    assert not model.requests
    await duel.play(f"Админ: /нейросеть вкл\nСудья: [Вернуть]\nАнтон: {POST}\n= total 9")


async def test_with_no_model_nothing_is_offered(table):
    await table.play("""
        Админ: /fight dozor
        = nobutton нейросеть
        Админ: /settings
        = nobutton Нейросеть
        Админ: /reader on
        = says не подключена
    """)


@pytest.mark.parametrize("limits", [{"daily_calls": 1}])
async def test_the_daily_limit_survives_a_restart_and_is_told_once(duel, model):
    await duel.play(f"Антон: {POST}\n= total 9\nСудья: [Вернуть]")
    await duel.restart()
    await duel.play(f"Антон: {POST} Да.\n= total 6; says лимит нейросети исчерпан (1 пост)")
    await duel.play(f"Судья: [Вернуть]\nАнтон: {POST} Нет.\n= total 6")
    assert "лимит" not in duel.text and len(model.requests) == 1
    await duel.play(f"Судья: [Вернуть]\n+1d\nАнтон: {POST} Утро.\n= total 9")


async def test_a_dead_server_is_left_alone(duel, model):
    model.respond = lambda _: 503
    for number in range(5):
        await duel.play(f"Антон: {POST}{'.' * number}\n= total 6\nСудья: [Вернуть]")
    assert len(model.requests) == 3


async def test_erase_erases_the_models_answer(duel):
    await duel.play(f"Антон: {POST}\nСудья: [Принять]")

    def stored():
        with closing(sqlite3.connect(duel.chat.database)) as db:
            return "\n".join(db.iterdump())

    assert "Сталь поёт" in stored()
    await duel.play("Антон: /erase\nАнтон: [Мои данные]\nАнтон: [Да, стереть]")
    assert "Сталь поёт" not in stored()


async def test_chats_that_wait_see_typing_and_hold_up_no_other(chat, model, monkeypatch):
    waiting, typing, over = 40, set(), Event()  # more than the intake or a thread pool takes
    model.respond = lambda _: over.wait(30) and {"deeds": [BLOCK]}
    rehearsed, request = chat.chat, chat.chat.transport.make_request

    async def noting(bot, method, timeout=None):  # noqa: ASYNC109
        typing.update([method.chat_id] if isinstance(method, SendChatAction) else [])
        return await request(bot, method, timeout)

    def whisper(number, text):
        place = rehearsed.place._replace(chat=rehearsed.user(f"Игрок {number}")["id"])
        return {
            "update_id": number,
            "message": rehearsed.message(f"Игрок {number}", place, text=text),
        }

    async def until(condition):
        async with asyncio.timeout(30):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    monkeypatch.setattr(rehearsed.transport, "make_request", noting)
    try:
        await rehearsed.app.intake.accept(whisper(n, POST) for n in range(waiting))
        await until(lambda: len(typing) == len(model.requests) == waiting)
        await rehearsed.app.intake.accept([whisper(waiting, "Бью кулаком.")])
        await until(lambda: any("3 из 10" in m.text for m in rehearsed.transport.fresh))
    finally:
        over.set()
    await rehearsed.app.settled()


async def test_metrics_count_calls_tokens_time_and_agreement(duel):
    def figures():
        return [
            counted("calls_total", outcome="answered"),
            counted("tokens_total", part="prompt"),
            counted("seconds_count"),
            counted("agreement_total", readers="differed"),
        ]

    before = figures()
    await duel.play(f"Антон: {POST}\nСудья: [Вернуть]\nАнтон: {POST}")
    assert [now - then for now, then in zip(figures(), before, strict=True)] == [1, 100, 1, 1]
