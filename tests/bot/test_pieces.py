"""A post that the client has cut is read in time that grows in line with its length."""

import asyncio

import pytest

from nlp import pipeline
from tests.support.fights import DUEL

SCENERY = "Во дворе темно и сыро, над аркой горит жёлтая лампа. " * 40
PIECES = [f"Бью её кулаком. {SCENERY}".strip(), *[SCENERY.strip()] * 8, "Отпрыгиваю назад."]


@pytest.fixture
def read(monkeypatch):
    """The length of each text that the reader is given."""
    lengths, language = [], pipeline._shared()
    make_doc = language.make_doc
    monkeypatch.setattr(
        language, "make_doc", lambda text: lengths.append(len(text)) or make_doc(text)
    )
    return lengths


async def test_ten_pieces_are_read_about_once_and_get_the_card_of_the_whole(table, read):
    await table.play(DUEL)
    chat, whole = table.chat, "\n".join(PIECES)
    read.clear()
    for number, piece in enumerate(PIECES):
        message = chat.message("Антон", text=piece)
        await chat.app.intake.accept([{"update_id": number, "message": message}])
        await (asyncio.sleep(0.05) if number else chat.settle())
    await chat.settle()
    assert read == [len(PIECES[0]), len(whole)]
    card = await chat.open_card()

    await table.play("Судья: [Вернуть]")
    await table.send("Антон", whole)
    table.check("total 6")
    again = await chat.open_card()
    assert (card.text, [b.text for b in card.buttons]) == (
        again.text,
        [b.text for b in again.buttons],
    )


async def test_a_command_after_a_long_message_is_no_piece_of_it(table):
    await table.play(DUEL)
    chat = table.chat
    await chat.app.intake.accept(
        {"update_id": number, "message": chat.message("Антон", text=text)}
        for number, text in enumerate((PIECES[0], "/roll d6 на удачу"))
    )
    assert any("на удачу" in message.text for message in (await chat.settle()).messages)
    assert (await chat.session()).fight.draft.post.text == PIECES[0]
