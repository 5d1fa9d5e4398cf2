"""Art, quotes, forwards and reactions."""

import pytest

from tests.support.serving import PARRY, STRIKE
from tests.support.telegram.rules import units

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHOTO = [{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]
JUMP = "Отпрыгиваю к стене."
RAIN = "Во дворе темно и сыро."


def over(text, words, style="blockquote"):
    offset = units(text[: text.index(words)])
    return {"type": style, "offset": offset, "length": units(words)}


def art(chat, name, caption, pictures=1):
    album = {"media_group_id": "7"} if pictures > 1 else {}
    first = chat.write(name, photo=PHOTO, caption=caption, **album)
    for _ in range(pictures - 1):
        chat.write(name, photo=PHOTO, **album)
    return first


@pytest.mark.parametrize(
    ("caption", "rest", "pictures"), [(JUMP, STRIKE, 1), (RAIN, STRIKE, 3), (STRIKE, RAIN, 2)]
)
async def test_a_caption_and_the_text_after_it_are_one_post(group, caption, rest, pictures):
    first = art((await group.duel()).chat, "Антон", caption, pictures)
    await group.say("Антон", rest, date=first["message"]["date"] + 60)
    await group.press("Судья", "Принять")
    assert await group.posts() == [f"{caption}\n{rest}"]


@pytest.mark.parametrize("caption", [PARRY, RAIN])
async def test_a_post_with_art_is_held_whole_out_of_turn(group, caption):
    art((await group.duel()).chat, "Марго", caption, pictures=2)
    await group.say("Марго", JUMP)
    await group.turn("Антон", STRIKE)
    await group.press("Марго", "Сходить")
    await group.press("Судья", "Принять")
    assert await group.posts() == [STRIKE, f"{caption}\n{JUMP}"]


async def test_a_post_that_begins_with_art_confirms_the_opponents(group):
    await (await group.duel(refereed=False)).say("Антон", STRIKE)
    art(group.chat, "Марго", RAIN)
    await group.say("Марго", PARRY)
    await group.press("Антон", "Принять")
    assert await group.posts() == [STRIKE, f"{RAIN}\n{PARRY}"]


async def test_a_picture_swallows_neither_a_pass_nor_a_later_post(group):
    art((await group.duel()).chat, "Антон", "Смотрите, какой кот")
    await group.say("Антон", "Пропускаю ход")
    first = art(group.chat, "Марго", "А у меня такой")
    await group.say("Марго", JUMP, date=first["message"]["date"] + 300)
    await group.press("Судья", "Принять")
    assert await group.posts() == ["", JUMP]


@pytest.mark.parametrize(
    ("around", "is_read"),
    [
        ("{}", True),
        ("😈 Антон, ход 1\n{}\n#бой ((простите за задержку))\nИтого: 3 ОД", True),
        ("{}\nНу ты даёшь", False),
        ("Вот это было красиво!\n{}", False),
    ],
)
async def test_a_quote_is_read_when_it_is_the_whole_post(group, around, is_read):
    text = around.format(f"{STRIKE} {JUMP}")
    entities = [over(text, JUMP, "strikethrough"), over(text, f"{STRIKE} {JUMP}")]
    card = await (await group.duel()).say("Антон", text, entities=entities)
    assert "3 из 10" in card.text if is_read else not card


@pytest.mark.parametrize("command", ["/turn", "/check"])
async def test_a_command_does_not_count_struck_out_words(group, command):
    text = f"{command} 😈 {JUMP} {STRIKE}"
    entities = [over(text, command, "bot_command"), over(text, JUMP, "strikethrough")]
    assert "3 из 10" in (await (await group.duel()).say("Антон", text, entities=entities)).text


async def test_a_forward_is_a_post_only_if_it_is_ones_own(group):
    def of(name):
        return {"type": "user", "date": 1, "sender_user": group.chat.user(name)}

    await group.duel()
    assert not await group.say("Антон", JUMP, forward_origin=of("Марго"))
    await group.press(
        "Судья", "Принять", await group.say("Антон", STRIKE, forward_origin=of("Антон"))
    )
    hidden = {"type": "hidden_user", "date": 1, "sender_user_name": "Марго"}
    await group.press("Судья", "Принять", await group.say("Марго", PARRY, forward_origin=hidden))
    assert await group.posts() == [STRIKE, PARRY]


async def test_a_rules_file_may_be_forwarded_from_anybody(group):
    group.chat.admins.add(group.chat.user("Админ")["id"])
    group.service.telegram.files["passed"] = b'extends = "dozor"\nbudget = 12\n'
    document = {"file_id": "passed", "file_unique_id": "a", "file_name": "rules.toml"}
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Некто"}
    await group.say("Админ", document=document, forward_origin=origin)
    await group.press("Админ", "Применить")
    assert "3 из 12" in (await (await group.duel()).say("Антон", STRIKE)).text


async def test_a_reaction_does_nothing_whatever_became_of_the_message(group):
    chat = group.chat

    async def react_to_everything():
        await group.service.settled()
        calls, sql = (
            len(chat.calls),
            "SELECT json_remove(state, '$.revision') FROM fights WHERE chat = ?",
        )
        before = group.service.query(sql, chat.id)
        for message in chat.written.values():
            chat.react({"message": message})
        await group.service.settled()
        assert (len(chat.calls), group.service.query(sql, chat.id)) == (calls, before)

    chat.write("Антон", JUMP)  # before the fight
    await group.duel()
    recorded = chat.write("Антон", STRIKE)
    await group.service.settled()
    card = {"message_id": chat.answer(recorded).id, "date": 1, "chat": chat.header}
    chat.write("Антон", "+ прыжок", reply_to_message=card)
    await react_to_everything()

    await group.press("Судья", "Принять")
    chat.edit(recorded, JUMP)
    chat.write("Марго", "/check")
    chat.write("Марго", "Бью его.")  # the answer
    await react_to_everything()
    assert not chat.newest(lambda shown: shown.button("Принять"))

    await group.press("Судья", "Вернуть", await group.say("Марго", PARRY))
    chat.write("Антон", STRIKE)  # held, and then replaced
    chat.write("Антон", JUMP)
    await react_to_everything()


async def test_a_real_edit_still_makes_a_post_of_talk_or_of_a_picture(group):
    talk = (await group.duel()).chat.write("Антон", "Сейчас")
    group.chat.edit(talk, STRIKE)
    await group.service.settled()
    await group.press("Судья", "Принять")
    group.chat.edit(group.chat.write("Марго", photo=PHOTO), PARRY)
    await group.service.settled()
    await group.press("Судья", "Принять")
    assert await group.posts() == [STRIKE, PARRY]


async def test_gear_is_noticed_in_every_message_of_an_introduction_with_art(group):
    await group.say("Антон", "/fight dozor")
    for name in ("Антон", "Марго"):
        await group.say(name, f"/join {name}; маг; уровень 4")
    await group.say("Антон", "/begin")
    art(group.chat, "Антон", "Выхожу во двор, за поясом нож.")
    await group.say("Антон", "В кобуре под курткой лежит пистолет.")
    assert group.said("нож, пистолет")
