"""What arrives, and in what shapes."""

import pytest

from tests.support.serving import STRIKE, metric, styled
from tests.support.telegram.rules import units

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCENERY = "Во дворе темно и сыро, над аркой горит жёлтая лампа. "
PHOTO = [{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]
FROM_THE_FUTURE = {"type": "hologram", "date": 1}


def scenery(length):
    return (SCENERY * (length // len(SCENERY) + 1))[: length - 1] + "."


def rich(*blocks):
    return {"blocks": list(blocks)}


def paragraph(*text):
    return {"type": "paragraph", "text": list(text)}


@pytest.mark.parametrize("cut", [2100, 4096])
async def test_a_post_that_the_client_split_is_one_turn(group, cut):
    await group.duel()
    first = group.chat.write("Антон", f"{STRIKE} {scenery(cut - len(STRIKE) - 1)}")
    await group.say("Антон", f"{scenery(5000 - cut)} Бью её ногой по колену.")
    await group.press("Судья", "Принять", group.chat.answer(first))
    (turn,) = (await group.log())["turns"]
    assert [action["kind"] for action in turn["actions"]] == ["strike", "strike"]


async def test_ten_pieces_are_not_each_read_with_all_before_them(group):
    port = group.service.settings["METRICS_LISTEN"]
    pieces = [f"{STRIKE} {scenery(2900)}", *[scenery(2900)] * 8, "Отпрыгиваю назад."]
    await group.duel()
    before = await metric(port, "sekundant_characters_read_total")
    first = group.chat.write("Антон", pieces[0])
    await group.service.settled()
    for piece in pieces[1:]:
        group.chat.write("Антон", piece)
    await group.service.settled()
    read = await metric(port, "sekundant_characters_read_total") - before
    assert 1 <= read / sum(map(len, pieces)) < 1.5
    assert "6 из 10" in group.chat.answer(first).text


async def test_a_word_cut_in_half_is_joined(group):
    await group.duel()
    first = group.chat.write("Антон", f"{scenery(4090)} Отпры")
    await group.say("Антон", "гиваю назад.")
    assert "прыжок" in group.chat.answer(first).text


async def test_a_caption_is_read_with_its_entities(group):
    struck = [{"type": "strikethrough", "offset": 0, "length": 7}]
    fields = {"photo": PHOTO, "caption": f"Прыгаю. {STRIKE}", "caption_entities": struck}
    assert "3 из 10" in (await (await group.duel()).say("Антон", **fields)).text


async def test_a_rich_message_is_read(group):
    struck = {"type": "strikethrough", "text": "Стреляю."}
    message = rich(
        paragraph({"type": "bold", "text": "Бью"}, " её. ", struck), paragraph("Прыгаю.")
    )
    assert "6 из 10" in (await (await group.duel()).say("Антон", rich_message=message)).text


@pytest.mark.parametrize(
    ("style", "total"),
    [("strikethrough", 3), ("blockquote", 3), ("expandable_blockquote", 3), ("spoiler", 6)],
)
async def test_entities_after_emoji_cover_the_right_words(group, style, total):
    before = "😈🔥😈🔥😈🔥😈🔥 "
    entity = {"type": style, "offset": units(before), "length": len("Прыгаю.")}
    card = await (await group.duel()).say("Антон", f"{before}Прыгаю. Бью её.", entities=[entity])
    assert f"{total} из 10" in card.text
    assert "удар" in card.text


async def test_a_name_that_looks_like_markup_is_shown_as_it_is(group):
    name = "😈<Тень_i>&*"
    await group.say(name, "/fight dozor")
    joined = await group.say(name, f"/join {name}; маг")
    await group.say(name, "/referee")
    assert any(name in words for words in styled(joined, "bold"))
    assert group.said(f"Судья: {name}")


@pytest.mark.parametrize(
    "mark",
    [
        {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Некто"}},
        {"forward_origin": FROM_THE_FUTURE},
        {"is_automatic_forward": True},
    ],
)
async def test_a_forward_is_neither_a_turn_nor_a_command(group, mark):
    before = (await group.duel()).texts
    await group.say("Антон", STRIKE, **mark)
    await group.say("Антон", "/surrender", **mark)
    assert group.texts == before


async def test_a_native_die_is_no_roll(group):
    await (await group.duel()).say("Антон", dice={"emoji": "🎲", "value": 6})
    assert (await group.log())["rolls"] == []


@pytest.mark.parametrize(
    ("text", "answered"),
    [("/ROLL", True), ("/бросок", True), ("/roll@Sekundant_bot", True), ("/roll@other_bot", False)],
)
async def test_a_command_is_known_in_any_case_unless_it_names_another_bot(group, text, answered):
    assert bool(await group.say("Антон", text)) == answered


async def test_a_command_in_a_caption_is_run(group):
    assert await group.say("Антон", photo=PHOTO, caption="/roll")


async def test_the_longest_post_is_read_to_its_last_word(group):
    text = f"{scenery(32_768 - len(STRIKE) - 1)} {STRIKE}"
    card = await (await group.duel()).say("Антон", rich_message=rich(paragraph(text)))
    assert "3 из 10" in card.text


async def test_a_longer_post_is_refused_by_name_and_never_priced(group):
    await group.duel()
    first = group.chat.write("Антон", f"{STRIKE} {scenery(4000)}")
    for _ in range(8):
        group.chat.write("Антон", scenery(4000))
    await group.service.settled()
    card = group.chat.answer(first)
    assert "длиннее" in card.text
    assert "удар" not in card.text
    assert not card.button("Принять")


@pytest.mark.parametrize(("pairs", "words"), [(150, "больше 100 действий"), (50, "из 10")])
async def test_a_post_of_very_many_actions_gets_a_reply_that_fits(group, pairs, words):
    card = await (await group.duel()).say("Антон", "Бью её. Прыгаю. " * pairs)
    assert words in card.text
    assert not card.button("Принять")


async def test_the_largest_roll_gets_a_reply_that_fits(group):
    reply = await group.say("Антон", f"/roll 100d1000 {'😈' * 1000}")
    assert "100d1000" in reply.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# a comment\n" * 3000, "32"),
        (b"a" + b".a" * 8000 + b" = 1", "200"),
        (b"a = " + b"[\n" * 5000, "скоб"),
        (b'extends = "generic"\nbudget = nan', "budget"),
        (b'extends = "generic"\nsurprise = 1', "surprise"),
    ],
    ids=["large", "dotted", "brackets", "nan", "unknown"],
)
async def test_a_faulty_house_rules_file_is_refused_by_name(group, content, cause):
    group.chat.admins.add(group.chat.user("Админ")["id"])
    group.service.telegram.files["faulty"] = content
    document = {"file_id": "faulty", "file_unique_id": "a", "file_name": "rules.toml"}
    reply = await group.say("Админ", document=document)
    assert "правила прежние" in reply.text
    assert cause in reply.text


async def test_a_poison_update_is_set_aside_and_the_rest_of_its_batch_is_handled(group):
    await group.duel()
    group.service.telegram.updates.add(message="not even an object")
    group.chat.write("Антон", "Тайное слово", entities=[{"type": "bold", "offset": "начало"}])
    assert "3 из 10" in (await group.say("Антон", STRIKE)).text
    assert group.said("Не смог обработать") == 1
    assert [failure["error"] for failure in group.failures()] == ["ValidationError"] * 3
    assert "Тайное" not in group.service.log
    assert "начало" not in group.service.log


async def test_a_reply_to_a_message_of_an_unknown_kind_is_still_a_post(group):
    """Telegram echoes the post in its answer to the card, which must not look undelivered."""
    await group.duel()
    target = group.chat.envelope(1, 0) | {"forward_origin": FROM_THE_FUTURE, "poll": 5}
    card = await group.say("Антон", STRIKE, reply_to_message=target, external_reply={"origin": 1})
    await group.press("Судья", "Принять", card)
    assert await group.posts() == [STRIKE]
    assert group.said("ход 1") == 1


async def test_an_unknown_rich_block_is_read_when_all_its_words_can_be_found(group):
    struck = {"type": "strikethrough", "text": "Стреляю."}
    message = rich(paragraph("😈 ", struck, " Бью её."), {"type": "banner", "text": "Прыгаю."})
    assert "6 из 10" in (await (await group.duel()).say("Антон", rich_message=message)).text


async def test_half_of_a_rich_post_is_never_priced(group):
    message = rich(paragraph(STRIKE), {"type": "verse", "stanzas": ["Прыгаю."]})
    assert not await (await group.duel()).say("Антон", rich_message=message)
    assert group.said("Не смог обработать") == 1
    assert len(group.failures()) == 3
