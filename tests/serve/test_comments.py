"""Fights in the comments under a channel's post."""

import pytest

from tests.support.serving import PARRY, STRIKE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_each_posts_comments_have_a_fight_that_stays_in_them(group):
    chat = group.chat
    places = {chat.post_in_channel(): STRIKE, chat.post_in_channel(): PARRY, 0: "Прыгаю."}
    for chat.topic, post in places.items():
        earlier = set(chat.shown)
        await (await group.duel()).turn("Антон", post)
        await group.say("Марго", "/status")
        assert await group.posts() == [post]
        assert {chat.shown[new].topic for new in chat.shown.keys() - earlier} == {chat.topic}


async def test_a_reply_to_a_comment_is_in_the_same_fight(group):
    group.chat.topic = group.chat.post_in_channel()
    comment = (await group.duel()).chat.write("Зритель", "Начинайте!")["message"]
    card = await group.say("Антон", STRIKE, reply_to_message=comment)
    assert card.button("Принять")
    assert card.topic == group.chat.topic


async def test_the_card_of_a_deleted_comment_stays_under_the_post(group):
    group.chat.topic = group.chat.post_in_channel()
    post = (await group.duel()).chat.write("Антон", STRIKE)
    del group.chat.written[post["message"]["message_id"]]
    await group.service.settled()
    assert group.chat.newest(lambda shown: shown.button("Принять")).topic == group.chat.topic
    assert group.refusals() == ["Bad Request: message to be replied not found"]
