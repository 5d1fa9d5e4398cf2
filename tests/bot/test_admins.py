"""Telegram is asked whether a user is an admin only when the answer could change the outcome."""

import pytest
from aiogram.methods import GetChatMember

from tests.support.fights import DUEL, UNREFEREED_DUEL

POST = "Антон: Отпрыгиваю назад."


@pytest.mark.parametrize(
    ("script", "step", "check", "questions"),
    [
        (DUEL + POST, "Судья: [Принять]", "turn Марго", 0),
        (DUEL + POST, "Админ: [Принять]", "turn Антон", 0),
        (UNREFEREED_DUEL + POST, "Марго: [Принять]", "turn Марго", 0),
        (UNREFEREED_DUEL + POST, "Админ: [Принять]", "turn Марго", 1),
        (UNREFEREED_DUEL + POST, "Зритель: [Принять]", "turn Антон", 1),
        (UNREFEREED_DUEL, "Админ: /end", "phase over", 1),
        (DUEL, "Админ: /referee", "says Судья: Админ", 1),
    ],
)
async def test_an_admin_is_looked_up_once_at_most(
    table, monkeypatch, script, step, check, questions
):
    await table.play(script)
    transport, asked = table.chat.transport, []
    answer = transport.make_request

    async def counting(bot, method, **options):
        asked.append(isinstance(method, GetChatMember))
        return await answer(bot, method, **options)

    monkeypatch.setattr(transport, "make_request", counting)
    await table.play(f"{step}\n= {check}")
    assert sum(asked) == questions
