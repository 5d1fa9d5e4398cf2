import pytest

from rules.books.fb.catalogue import SPELLS
from tests.rules.fb.forum import AXE, MAGE, STAFF, WARRIOR, against_two, fight, lobby, passes, turn

BOMBER = f"{WARRIOR}; особые: бомба (взрыв)"
BOMB = "Бросаю бомбу ей под ноги."


async def test_f6_an_item_works_once_for_each_one_carried(table):
    knife = "Метаю в неё нож."
    await table.play(f"""{fight(torin="воин; обычные: 2 метательных ножа")}
        {turn("Торин", knife, 2)}{passes("Лира")}{turn("Торин", knife, 14)}{passes("Лира")}
        Торин: {knife}
        = warns limit; blocked; Лира.damage 3
        Судья: /set Торин предмет метательных ножа
        = nowarn limit; button Бросить
    """)


@pytest.mark.parametrize(
    ("post", "item"),
    [
        ("Выпиваю зелье.", "зелье силы"),
        ("Использую громовой камень.", "громовой камень"),
        ("Применяю огонь алхимика.", "огонь алхимика"),
        ("Швыряю в неё камень.", "громовой камень"),
        ("Активирую кольцо.", "кольцо бури"),
    ],
)
async def test_f6_the_post_finds_the_item_on_the_sheet(table, post, item):
    sheet = "обычные: мел, кольцо бури; особые: огонь алхимика, зелье силы, громовой камень"
    await table.play(f"{fight(torin=sheet)}Торин: {post}\n= says «{item}», УС")


async def test_f6_a_button_declares_the_effect_before_the_roll(table):
    await table.play(f"""{fight(torin="воин; особые: дымовая шашка")}
        Торин: Бросаю в неё дымовую шашку.
        = says Что делает; nobutton Бросить; nobutton урон 10
        Торин: [помеха 3]
        = says 17–20: помеха −3 на 1 ход
        dice 17
        Торин: /roll
        = ok; nobutton взрыв
        Судья: [Принять]
        {turn("Лира", STAFF, 16)}
        = Лира.damage 0; Торин.damage 2
    """)


async def test_f6_returning_a_post_buys_no_declaration_after_the_roll(table):
    await table.play(
        """{}
        Торин: Бросаю в неё громовой камень.
        dice 20
        Торин: /roll
        Торин: [Вернуть]
        Торин: Бросаю в неё громовой камень.
        = ok; nobutton урон 10
        Торин: [Исправить]
        Торин: [Что делает]
        Торин: [урон 10]
        = toast решает судья
        Судья: [Принять]
        = Лира.damage 9
    """.format(fight(torin="воин; уникальный: громовой камень"))
    )


async def test_f5_an_unlisted_thing_is_common_and_needs_a_free_slot(table):
    await table.play(f"""{fight(torin="воин; обычные: 4 яблока")}
        Торин: Швыряю в неё стул.
        = warns unlisted; says УС 1
        dice 13
        Торин: /roll
        Судья: [Принять]
        {passes("Лира")}
        Торин: Швыряю в неё кружку.
        = warns limit; blocked
        Торин: [4 яблока]
        = nowarn limit
    """)


async def test_f7_a_rope_holds_three_turns_at_most(table):
    await table.play(fight(torin="воин; обычные: верёвка (путы 1)"))
    await table.play(turn("Торин", "Связываю её верёвкой.", 12))
    for damage in (1, 2, 3, 5):
        await table.play(f"{turn('Лира', STAFF, 13)}= Торин.damage {damage}\n{passes('Торин')}")


@pytest.mark.parametrize(
    "freeing",
    [
        "Лира: Выпутываюсь из верёвки.",
        "Лира: Разрезаю верёвку.",
        "Лира: Не могу освободиться. Ухожу в защиту.\nЛира: [+ освободиться]",
    ],
)
async def test_f7_an_action_frees_the_victim(table, freeing):
    await table.play(f"""{fight(torin="воин; обычные: верёвка (путы 1)")}
        {turn("Торин", "Связываю её верёвкой.", 12)}{freeing}
        Судья: [Принять]
        {passes("Торин")}{turn("Лира", STAFF, 13)}
        = Торин.damage 2
    """)


async def test_f8_a_potion_helps_its_drinker_for_the_declared_turns(table):
    await table.play(fight(torin=f"{WARRIOR}; особые: зелье (кураж 2, 2 хода)"))
    await table.play(turn("Торин", "Выпиваю зелье.", 17))
    for damage in (3, 6, 7):
        await table.play(f"{passes('Лира')}{turn('Торин', AXE, 12)}= Лира.damage {damage}")


async def test_f8_a_passed_turn_uses_up_an_effect(table):
    await table.play(f"""{fight(torin="воин; особые: дым (ослепление 3)")}
        {turn("Торин", "Бросаю в неё дым.", 17)}{passes("Лира", "Торин")}{turn("Лира", STAFF, 15)}
        = Торин.damage 4
    """)


async def test_f9_a_button_shares_a_unique_item_between_two(table):
    await table.play(f"""{against_two("воин; уникальный: громовой камень (урон 10)")}
        Торин: Бросаю в Лиру громовой камень.
        Торин: [на двоих]
        dice 20
        Торин: /roll
        Судья: [Принять]
        = Лира.damage 5; Гром.damage 5
    """)


async def test_f10_the_card_asks_who_is_near_and_who_is_far(table):
    others = ("Гром; воин", "Ива; маг")
    await table.play(f"""{fight(*others, torin=BOMBER)}
        Торин: Бросаю бомбу.
        = says Кто ближе; nobutton Бросить
        Торин: [Гром]
        = says Кто дальше; nobutton Бросить
        Торин: [Ива]
        dice 18
        Торин: /roll
        Судья: [Принять]
        = Лира.damage 0; Гром.damage 0; Ива.damage 3
    """)


@pytest.mark.parametrize(
    ("last_attack", "post", "own_damage"),
    [
        (STAFF, BOMB, 2),
        (STAFF, "Отпрыгиваю и бросаю бомбу ей под ноги.", 0),
        ("Кастую Луч холода.", BOMB, 0),
        (STAFF, f"{BOMB}\nТорин: [поодаль]", 0),
        ("Кастую Луч холода.", f"{BOMB}\nТорин: [вплотную]", 2),
    ],
)
async def test_f10_point_blank_is_proposed_after_melee(table, last_attack, post, own_damage):
    await table.play(f"""{fight(torin=BOMBER)}
        {turn("Торин", AXE, 1)}{turn("Лира", last_attack, 1)}{turn("Торин", post, 20)}
        = Лира.damage 4; Торин.damage {own_damage}
    """)


async def test_f10_a_blast_that_fells_both_is_a_draw(table):
    await table.play(f"""{fight(torin=BOMBER)}
        Судья: /set Торин хп 2
        Судья: /set Лира хп 4
        {passes("Торин")}{turn("Лира", STAFF, 1)}{turn("Торин", BOMB, 20)}
        = phase over; winners
    """)


@pytest.mark.parametrize("calling", ["клирик", "паладин"])
async def test_f11_a_healer_heals_once(table, calling):
    await table.play(f"""{fight(torin=calling)}
        Судья: /set Торин урон 9
        {turn("Торин", "Кастую Лечение ран.", 17)}
        = Торин.damage 3; Лира.damage 0
        Лира: /pass
        Торин: Кастую на себя Исцеление.
        = warns limit; blocked
    """)


async def test_f11_a_healer_may_heal_an_ally(table):
    await table.play(f"""{fight("Гром; воин; сторона: Свет", torin="клирик; сторона: Свет")}
        Судья: /set Гром урон 9
        {turn("Торин", "Кастую Лечение ран на Грома.", 15)}
        = Гром.damage 5
    """)


@pytest.mark.parametrize(
    ("sheet", "post"),
    [
        ("маг", "Кастую на себя Лечение ран."),
        ("воин", "Кастую на себя Исцеление."),
        ("маг", "Исцеляю себя молитвой."),
        ("клирик; особые: зелье лечения", "Выпиваю зелье."),
        ("клирик", "Выпиваю целебное зелье."),
    ],
)
async def test_f11_nothing_else_heals(table, sheet, post):
    await table.play(f"{fight(torin=sheet)}Торин: {post}\n= warns forbidden; blocked")


async def test_f12_a_spell_works_once_under_any_of_its_names(table):
    await table.play(f"""{fight(torin="маг")}
        {turn("Торин", "Кастую Волшебную стрелу.", 2)}{passes("Лира")}
        Торин: Кастую Магический снаряд.
        = warns limit; blocked
    """)


async def test_f12_a_spell_on_oneself_is_spent_and_wounds_nobody(table):
    ward = "Кастую на себя Доспех мага."
    await table.play(f"""{fight(torin="маг")}{turn("Торин", ward)}{passes("Лира")}
        Торин: {ward}
        = warns limit; Лира.damage 0
    """)


async def test_f12_twenty_well_known_spells_earn_a_meditation(table):
    *casts, last = (f"Кастую «{spell.term.name.capitalize()}»." for spell in SPELLS[:20])
    await table.play(fight(torin="маг"))
    for cast in casts:
        await table.play(turn("Торин", cast, 1) + passes("Лира"))
    await table.play(f"""
        Торин: Медитирую.
        = warns forbidden; says 19 из 20
        Судья: [Вернуть]
        {turn("Торин", last, 1)}{passes("Лира")}{turn("Торин", "Медитирую.")}{passes("Лира")}
        {turn("Торин", last, 13)}{passes("Лира")}
        = Лира.damage 2
        Торин: Медитирую.
        = warns forbidden
    """)


@pytest.mark.parametrize("quest", [False, True])
async def test_f12_only_a_quest_returns_extra_spells_and_never_tier_3(table, quest):
    mage = f"{MAGE}; обычные: камень; доп. заклинания: палящий луч, конус холода"
    ray, cone, stone = "Кастую Палящий луч.", "Кастую Конус холода.", "Бросаю в неё камень."
    await table.play(lobby(torin=mage) + "Судья: [Квест]\n" * quest + "Судья: /begin")
    await table.play("Судья: /set Торин заклинаний 20")
    for post in (ray, cone, stone):
        await table.play("Торин: Медитирую.\n= warns forbidden\nСудья: [Вернуть]")
        await table.play(turn("Торин", post, 1) + passes("Лира"))
    await table.play(turn("Торин", "Медитирую.") + passes("Лира"))
    for post, back in ((ray, quest), (cone, False), (stone, False)):
        check = "nowarn" if back else "warns"
        await table.play(f"Торин: {post}\n= {check} limit\nСудья: [Вернуть]")


async def test_f12_a_warrior_does_not_meditate(table):
    await table.play(f"""{fight()}
        Судья: /set Торин заклинаний 20
        Торин: Медитирую.
        = warns forbidden; blocked
    """)


async def test_f12_a_longer_name_is_another_spell(table):
    await table.play(f"""{fight(torin="маг")}{turn("Торин", "Кастую Молнию.", 2)}{passes("Лира")}
        {turn("Торин", "Кастую Чёрную Молнию.", 2)}{passes("Лира")}
        Торин: Кастую шаровую молнию.
        = nowarn limit
    """)


@pytest.mark.parametrize(
    "taking_back",
    [
        "Судья: [Вернуть]\nТорин: {post}\ndice 17\nТорин: /roll",
        "dice 17\nТорин: /roll\nСудья: [Вернуть]\nТорин: {post}",
        "dice 17\nТорин: /roll\nСудья: [Принять]\nСудья: /undo\nТорин: {post}",
    ],
)
async def test_f6_a_post_sent_again_keeps_its_declared_effect(table, taking_back):
    post = "Бросаю в неё склянку."
    await table.play(f"""{fight(torin="воин; особые: склянка")}
        Торин: {post}
        Торин: [помеха 3]
        {taking_back.format(post=post)}
        Судья: [Принять]
        {turn("Лира", STAFF, 16)}
        = Лира.damage 0; Торин.damage 2
    """)
