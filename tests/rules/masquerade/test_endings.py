from importlib.resources import files

from tests.rules.masquerade.arena import ARMED, IRMA, fight, passes, turn

QUIET_ROUND = passes("Виктор", "Ирма")


async def test_m13_the_fight_ends_when_nobody_wants_it(table):
    await table.play(f"""{fight()}
        Судья: /referee -
        Виктор: /end
        Ирма: [Согласен]
        = phase over; winners
    """)


async def test_m13_the_last_conscious_side_wins_once_the_fallen_are_settled(table):
    sheets = (f"{ARMED}; сторона: А", "Олег; ОД 11; сторона: А", f"{IRMA}; смертная")
    await table.play(f"""{fight(*sheets)}
        Судья: /set Ирма урон 5
        = Ирма.state down; phase combat
        {passes("Виктор")}
        = phase combat
        Олег: /surrender
        = winners Виктор Олег
    """)


async def test_m14_damage_starts_the_quiet_rounds_anew_and_absorbed_damage_does_not(table):
    await table.play(f"""{fight(f"{ARMED}; броня 1", IRMA)}
        {QUIET_ROUND * 2}
        {turn("Виктор: Делаю шаг и бью Ирму кулаком.")}{passes("Ирма")}
        {QUIET_ROUND * 2}{passes("Виктор")}
        = phase combat
        {turn("Ирма: Бью Виктора кулаком.")}
        = phase over; winners; Ирма.state active
    """)


async def test_m14_a_chase_at_one_distance_ends_even_under_fire(table):
    flight = turn("Ирма: Делаю два шага назад.")
    pursuit = turn("Виктор: Делаю два шага к Ирме и стреляю в Ирму.")
    await table.play(f"""{fight("Виктор; оружие: пистолет", "Ирма; ОД 12; хиты 9")}
        Судья: /set Виктор в руке пистолет да
        {(flight + pursuit) * 3}
        = Ирма.state fled; phase over; winners; says ждут 10 минут
    """)


async def test_m14_giving_ground_in_a_brawl_is_no_chase(table):
    blow = turn("Виктор: Делаю шаг к Ирме и бью Ирму кулаком.")
    await table.play(f"{fight()}{(blow + turn('Ирма: Делаю шаг назад.')) * 3}= phase combat")


CLOSING = f"""{fight()}
    Судья: /set Ирма расстояние 20
    {(turn("Виктор: Делаю три шага к Ирме.") + turn("Ирма: Делаю шаг назад.")) * 3}
    = phase combat; says сближаются
"""


async def test_m14_while_the_distance_closes_the_bot_asks_first(table):
    await table.play(f"{CLOSING}Судья: [урона нет]\n= Ирма.state fled; phase over; winners")


async def test_m14_a_fight_that_went_on_ends_once_nobody_is_closing(table):
    await table.play(f"""{CLOSING}
        Судья: [Продолжить бой]
        = phase combat
        {QUIET_ROUND}
        = phase over; Ирма.state active
    """)


async def test_undo_brings_back_the_blood_the_clip_and_the_hits(table):
    await table.play(fight(f"{ARMED}; дисциплины: стремительность 1", f"{IRMA}; хиты 2"))
    before = (await table.chat.session()).board.fighters
    await table.play(turn("Виктор: Активирую Стремительность, достаю пистолет и стреляю в Ирму."))
    await table.play("= Ирма.state down\nСудья: /undo")
    assert (await table.chat.session()).board.fighters == before


async def test_the_demonstration_plays_to_its_result(table):
    await table.play((files("rules.books.masquerade") / "demo.txt").read_text(encoding="utf-8"))
    assert table.last["winners"] == ["Ирма"]
