"""Asking Telegram about a member, when it is slow or fails."""

import asyncio

import pytest

from tests.support.serving import Group
from tests.support.telegram.chat import Fault
from tests.support.telegram.process import eventually
from tests.support.telegram.rules import Refused

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize(("errors", "words"), [(1, "Судья: Админ"), (2, "Telegram не ответил")])
async def test_a_server_error_is_not_taken_for_a_lack_of_rights(group, errors, words):
    group.chat.admins.add(group.chat.user("Админ")["id"])
    await group.duel()
    group.chat.faults += [Fault(Refused(502, "Bad Gateway"), "getChatMember")] * errors
    await group.say("Админ", "/referee")
    assert group.said(words)


async def test_a_slow_answer_holds_up_no_other_chat(shared):
    answers = asyncio.Event()
    slow = [Group(shared, member_answers=answers) for _ in range(12)]
    for group in slow:
        group.chat.write("Админ", "/master Антон")
    await eventually(lambda: all(group.calls("getChatMember") for group in slow))
    await shared.telegram.group().ask("Вера", "/roll")
    assert [(len(group.calls("getChatMember")), group.texts) for group in slow] == [(1, [])] * 12
    answers.set()
    await shared.settled()
    assert all(group.texts for group in slow)


async def test_the_privacy_warning_ends_with_the_setting(group, monkeypatch):
    group.chat.bot_status = "member"
    assert "не вижу" in (await group.say("Антон", "/start")).text
    monkeypatch.setattr(group.service.telegram, "privacy_mode", False)
    assert "не вижу" not in (await group.say("Антон", "/start")).text
