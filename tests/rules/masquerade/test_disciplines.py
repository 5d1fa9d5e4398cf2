import pytest

from tests.rules.masquerade.arena import ARMED, IRMA, fight, lobby, passes, refused, turn


def gifted(disciplines, more=""):
    return f"Виктор; ОД 12; дисциплины: {disciplines}; {more}"


@pytest.mark.parametrize(
    ("sheet", "post", "verdict"),
    [
        ("доминирование 3", "Применяю Доминирование на Ирму.", "ok; says Доминирование 1"),
        ("доминирование 3", "Применяю Доминирование 2 на Ирму.", "warns forbidden"),
        ("присутствие 4", "Использую Присутствие.", "ok; says Присутствие 2"),
        ("присутствие 1", "Использую Присутствие.", "warns forbidden"),
        ("присутствие 5", "Применяю Благоговение.", "warns forbidden"),
        ("анимализм 2", "Применяю Анимализм.", "warns forbidden"),
        ("затемнение 3", "Ухожу в Затемнение.", "warns forbidden"),
        ("затемнение 4", "Ухожу в Затемнение.", "ok; says кровь −1, осталось 9"),
        ("стремительность 1", "Активирую Стремительность 2.", "warns forbidden"),
        ("селерити 1", "Включаю Быстроту.", "ok"),
        ("тауматургия 5", "Применяю ритуал.", "warns forbidden"),
        ("валерен 2", "Применяю Валерен.", "ok"),
        ("стойкость 1", "Активирую Могущество.", "warns forbidden"),
        ("мощь 1, быстрота 1", "Активирую Могущество и включаю Быстроту.", "ok; total 4"),
    ],
)
async def test_m16_which_disciplines_may_be_used(table, sheet, post, verdict):
    await table.play(f"{fight(gifted(sheet), IRMA)}Виктор: {post}\n= {verdict}")


async def test_m16_the_extra_turn_shares_the_rounds_one_discipline(table):
    await table.play(f"""{fight(gifted("стремительность 2, тауматургия 1 (урон 3)"), IRMA)}
        {turn("Виктор: Активирую Стремительность.")}{passes("Ирма")}
        {refused("Виктор: Применяю Тауматургию.", "limit")}
        {passes("Виктор")}
        {turn("Виктор: Применяю Тауматургию.")}
        = Ирма.damage 3; says кровь 8
    """)


async def test_m17_extra_turns_come_by_initiative_and_only_in_that_round(table):
    sheets = (gifted("стремительность 3"), f"{IRMA}; стремительность 1", "Олег; ОД 8")
    await table.play(f"""{fight(*sheets)}
        {turn("Виктор: Активирую Стремительность 2.")}
        {turn("Ирма: Активирую Стремительность.")}
        {passes("Олег")}
        = turn Виктор; Виктор.budget 8; round 1
        {passes("Виктор")}
        = turn Ирма; Ирма.budget 4; round 1
        {passes("Ирма", "Виктор", "Ирма", "Олег")}
        = turn Виктор; Виктор.budget 12; round 3
    """)


@pytest.mark.parametrize(
    "post",
    [
        "Подкрадываюсь сзади и бью Виктора ножом.",
        "Бью Виктора ножом, он под Доминированием.",
        "Бью Виктора ножом из Затемнения.",
        "Бью Виктора ножом по мастерскому сертификату.",
    ],
)
async def test_m18_each_ground_allows_one_attack_with_no_reach_or_draw(table, post):
    await table.play(f"""{lobby(gifted("прорицание 1"), f"{IRMA}; оружие: нож; затемнение 2")}
        Ирма: Кулуарная атака! {post}
        = phase lobby; ok
        Судья: [Принять]
        = Виктор.damage 2; phase combat; round 1; turn Виктор; says до Ирмы — 1 м
    """)


@pytest.mark.parametrize(
    ("obfuscate", "auspex", "verdict"),
    [(3, 2, "warns forbidden"), (3, 1, "ok"), (4, 3, "ok"), (0, 0, "warns forbidden")],
)
async def test_m18_obfuscate_must_beat_auspex(table, obfuscate, auspex, verdict):
    await table.play(f"""{lobby(gifted(f"прорицание {auspex}"), f"{IRMA}; затемнение {obfuscate}")}
        Ирма: Кулуарная атака! Бью Виктора кулаком из Затемнения.
        = {verdict}
    """)


async def test_m18_it_is_one_attack_on_a_ground_before_the_fight(table):
    await table.play(f"""{lobby(ARMED, IRMA)}
        {refused("Виктор: Кулуарная атака! Бью Ирму кулаком.", "forbidden")}
        {refused("Виктор: Кулуарная атака! Дважды бью Ирму кулаком со спины.", "limit")}
        {refused("Виктор: Кулуарная атака! Бью Ирму мечом со спины.", "unready")}
        Судья: /begin
        {refused("Виктор: Кулуарная атака! Делаю шаг и бью Ирму со спины.", "forbidden")}
    """)


async def test_m18_a_sneak_shot_lands_through_cover_and_breaks_domination(table):
    await table.play(f"""{lobby(ARMED, IRMA)}
        Судья: /set Ирма укрытие да
        Судья: /set Ирма
        Судья: [доминирование]
        Судья: [да]
        {turn("Виктор: Кулуарная атака! Стреляю в Ирму.")}
        = Ирма.damage 2; says спадает Доминирование; says до Ирмы — 2 м; says пистолет 1/2
    """)
