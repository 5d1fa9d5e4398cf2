from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.note import Refusal
from rules import library
from rules.kit.names import look
from rules.kit.phrases import fill
from rules.kit.sheet_parser import parse_sheet

FORM = library.wording("dozor").form
FIELDS = [
    ("Имя персонажа", "Антон"),
    ("Раса", "маг"),
    ("Уровень", "4"),
    ("Сторона", "Свет"),
    ("Снаряжение", "пистолет, нож"),
]
LINES = [
    "• {}: {}", "- {}: {};", "{n}. {}: {}", "{n}) {} — {}", "{n}.{} - {}", "{n}\ufe0f\u20e3 {}: {}",
    "🔹{}: {} 🔥", "▫️ {} ▫️ {}", "ℹ️ {} : {}", "**{}:** {}", "*{}*: **{}**", "__{}__: {}",
    "[b]{}:[/b] {}", "[{}]: {}", "【{}】{}", "[{}: {}]",
    "{} → {}", "➤ {} ➤ {}", "{}.......{}",
    "{}:\n{}", "{n}. {}:\n{}\n", "✦ {}\n— {}", "| {} | {} |", "{}\t{}",
    "{}\uff1a\xa0{}", "> {} = {}",
    "\u3164\u3164{}:\u200b {}", "║ {}: {} ║", "~ {}: {} ~", "•°•{}•°• {}", "IV. {}\n{}",
]  # fmt: skip
SCRAPS = [
    *"\n;,:|()-•#* ", "Имя", "Антон", "маг", "уровень", "4", "ОД", "оружие", "нож", "урон", "x2",
    " и ", "заклинания", "дисциплины", "стойкость", "особые", "нет", "1. ", "Биография", "\u3164",
]  # fmt: skip
CLEAN = parse_sheet("Антон; маг; уровень 4; сторона: Свет; снаряжение: пистолет, нож", FORM)


@pytest.mark.parametrize(
    "typed",
    [
        "Антон\nмаг\nуровень: 4\nсторона Свет\nснаряжение: пистолет, нож",
        "Антон; СНАРЯЖЕНИЕ: пистолет, нож; Сторона: Свет; 4 уровень; маг.",
        "Антон, маг, уровень 4, снаряжение: пистолет, нож, сторона: Свет",
        "уровень = 4; имя: Антон; маг; снаряжние: пистолет, нож; сторона — Свет;",
        "Антон; маг 4-го уровня; снаряжение: пистолет; снаряжение: нож; команда: Свет",
        "Антон маг 4-го уровня; сторона: Свет; пистолет; нож",
        "Антон (маг, 4 уровень) | сторона: Свет | снаряжение: пистолет, нож",
        "Антон • маг • уровень 4 • сторона: Свет • снаряжение: пистолет, нож",
        "Антон / маг / 4 ур. / сторона: Свет / снаряжение: пистолет, нож",
        "Имя: Антон. Раса: маг. Уровень: 4. Сторона: Свет. Снаряжение: пистолет, нож.",
        "Имя: Антон / Раса: маг / Уровень: 4 / Сторона: Свет / Снаряжение: пистолет, нож",
        "1.Имя:Антон 2.Раса:маг 3.Уровень:4 4) Сторона:Свет 5.Снаряжение:пистолет, нож",
        "Имя/прозвище: Антон\nВид Иного: маг\nУровень Иного: 4\n"
        "Сторона: Свет\nПри себе — пистолет\nАртефакты: нож",
        "Имя: Антон Раса: маг Уровень: 4 Сторона: Свет Снаряжение: пистолет, нож",
        "#анкета #дозор\n\nАНКЕТА ПЕРСОНАЖА\n━━━━━━\nАнтон\nмаг\n"
        "4 уровень\nСторона: Свет\nпистолет, нож",
        "Антон\r\nРаса\r\nмаг\r\n\r\nУровень:\r\n\r\n4\r\n"
        "Сторона\r\nСвет\r\nСнаряжение\r\nпистолет\r\nнож",
        "Антон\nСнаряжение:\nпистолет\nнож\nмаг\nуровень 4\nсторона Свет",
        "Антон\nСнаряжение: пистолет,\nнож\nмаг\nуровень 4\nсторона Свет",
        "Антон\nСнаряжение: пистолет\n- нож\nмаг\nуровень 4\nсторона Свет",
        "1. Имя, фамилия: Антон\n2. Раса/класс: маг\n3. Снаряжение:\n1. пистолет\n2. нож\n"
        "4. Уровень (1–7): 4\n5. Сторона: Свет",
        *(
            "\n".join(line.format(*field, n=n) for n, field in enumerate(FIELDS, 1))
            for line in LINES
        ),
    ],
)
def test_a_sheet_reads_alike_however_it_is_typed(typed):
    assert parse_sheet(typed, FORM) == CLEAN


def test_what_fits_no_field_is_named_and_the_rest_is_kept():
    typed = parse_sheet("Саша; ж; рост: 180; уровень 3", FORM)
    assert typed.unknown == ("рост: 180",)
    assert (typed.sheet.name, typed.sheet.gender, typed.sheet.fields["level"]) == ("Саша", "f", "3")


def test_a_name_that_swallowed_the_sheet_is_refused():
    with pytest.raises(Refusal, match="точкой с запятой"):
        parse_sheet("Антон Городецкий сотрудник аналитического отдела", FORM)


@pytest.mark.parametrize(
    "biography",
    [
        "Биография: вырос у моря, вампир погубил его брата",
        "Биография:\nВырос у моря.\nЕго учил оборотень, вампир, и ещё один маг второго уровня.",
        "Вырос у моря. Вампир погубил его брата, и с тех пор он носит с собой меч.",
        "История: был тихим ребёнком, но потом\nуровень его силы вырос; имя забылось",
        "Внешний вид: высокий вампир",
        "Слабая сторона: боится огня",
    ],
)
@pytest.mark.parametrize("order", ["{sheet}\n{prose}", "Имя: Антон\n{prose}\n{sheet}"])
def test_prose_changes_nothing_and_is_named(biography, order):
    sheet = "Имя: Антон\nРаса: маг\nУровень: 4\nСторона: Свет\nСнаряжение: пистолет, нож"
    typed = parse_sheet(order.format(sheet=sheet, prose=biography), FORM)
    assert typed.sheet == CLEAN.sheet
    assert typed.unknown[0].startswith(biography[:8])


def test_a_word_in_prose_fills_no_empty_field():
    typed = parse_sheet("Антон\nБиография: вырос у моря, вампир, убивший брата, исчез", FORM)
    assert typed.sheet.fields == {}


@pytest.mark.parametrize(
    ("typed", "name", "fields", "unknown"),
    [
        ("Анна де Бейль", "Анна де Бейль", {}, ()),
        ("Белый Маг", "Белый Маг", {}, ()),
        ("Ник Фьюри; маг", "Ник Фьюри", {"race": "маг"}, ()),
        ("Антон маг с ножом", "Антон", {"race": "маг"}, ("с ножом",)),
        ("Антон (Тоха)", "Антон", {}, ("Тоха",)),
        ("Ник: vasya\nИмя: Антон", "Антон", {}, ("vasya",)),
        ("Антон; вампир; раса: маг", "Антон", {"race": "маг"}, ("вампир",)),
        ("Антон; пол: ангел", "Антон", {}, ("пол: ангел",)),
        ("Имя: Антон\nРаса:\nУровень: 4", "Антон", {"level": "4"}, ()),
        ("Имя: Антон\nВозраст:\n27\nУровень: 4", "Антон", {"level": "4"}, ("Возраст:, 27",)),
        ("Антон\nРаса: Иной, оборотень", "Антон", {"race": "оборотень"}, ("раса: Иной",)),
        ("Антон\nРаса: Иной\nКласс: вампир", "Антон", {"race": "вампир"}, ("раса: Иной",)),
        ("#Антон #маг", "Антон", {"race": "маг"}, ()),
        ("🐺", "🐺", {}, ()),
        ("Герой Севера", "Герой Севера", {}, ()),
    ],
)
def test_the_name_is_told_from_the_rest(typed, name, fields, unknown):
    parsed = parse_sheet(typed, FORM)
    assert (parsed.sheet.name, parsed.sheet.fields, parsed.unknown) == (name, fields, unknown)


def admitted(rulebook, typed):
    book = library.open_rulebook(rulebook)
    parsed = parse_sheet(typed, book.form)
    assert not parsed.unknown
    return parsed.sheet.name, book.admit(parsed.sheet.fields)


@pytest.mark.parametrize(
    ("rulebook", "clean", "pasted"),
    [
        (
            "masquerade",
            "Ирма; ОД 12; хиты 4; оружие: нож (урон 3), кол; дисциплины: стойкость 2, затемнение 1",
            pasted,
        )
        for pasted in (
            "Ирма\nОД: 12/12\nХиты: 4 из 4\nОружие:\n— нож: урон 3\n— кол\n"
            "Стойкость: 2\nЗатемнение: 1",
            "Ирма ОД 12, хиты 4, оружие: нож, урон 3, кол; дисциплины: Стойкость ••, Затемнение •",
            "Ирма|12 ОД|4 хита|нож [урон 3]|оружие: кол|дисциплины: стойкость ●●○○○ и затемнение I",
            "Имя: Ирма\nКлан: нет\nОД=12\nХиты=4\nОружие:\nнож — урон 3\nкол\nДисциплины:"
            "\nСтойкость: 2\nЗатемнение - 1",
        )
    ]
    + [
        (
            "fb",
            "Лира; маг; посох; особые: огонь алхимика (урон -2, ожог 2); обычные: камень ×2",
            "⚔️ Имя: Лира\n⚔️ Класс: маг\n⚔️ Снаряжение:\n- Оружие: посох\n- Обычные: камень ×2\n"
            "⚔️ Особые предметы:\n1) огонь алхимика (урон -2, ожог 2)\n⚔️ Уникальный: —",
        ),
        ("generic", "Арно; здоровье 7; снаряжение: меч, щит", "Арно\nHP: 7/7\nВещи: меч и щит"),
        (
            "dozor",
            "Антон; оборотень; уровень 3; снаряжение: нож, 2 эликсира; заклинания: щит 5",
            "Имя: Антон\nРаса: оборотень 3 уровня\nСнаряжение:\n🔪 нож — 2 очка\n🧪 эликсир (x2)\n"
            "Заклинания:\n* Щит — 5 уровень",
        ),
    ],
)
def test_a_pasted_sheet_makes_the_same_fighter_in_every_book(rulebook, clean, pasted):
    assert admitted(rulebook, pasted) == admitted(rulebook, clean)


@pytest.mark.parametrize("rulebook", library.names())
@pytest.mark.parametrize("nothing", ["нет", "Нету.", "ничего", "—", "отсутствует", "без оружия"])
def test_nothing_is_not_a_thing(rulebook, nothing):
    typed = f"Ирма; оружие: {nothing}; сторона: {nothing}"
    assert admitted(rulebook, typed) == admitted(rulebook, "Ирма")
    assert parse_sheet(typed, ()).sheet.side == ""


@pytest.mark.parametrize("rulebook", library.names())
@given(st.lists(st.sampled_from(SCRAPS), max_size=14))
def test_any_sheet_is_read_or_refused(rulebook, scraps):
    book = library.open_rulebook(rulebook)
    with suppress(Refusal):
        sheet = parse_sheet("".join(scraps), book.form).sheet
        assert book.describe(book.admit(sheet.fields))


@pytest.mark.parametrize(
    "twin", ["Aнтон", "AHTOH", "Ант0н", "Антон\u200b", "Ан тон", "Анто́н", "Антοн."]
)
def test_a_look_alike_name_is_the_same_name(twin):
    assert look(twin) == look("Антон")


@pytest.mark.parametrize(("one", "other"), [("Anna", "Анна"), ("Страж 1", "Страж 2"), ("🐺", "🦊")])
def test_other_names_differ(one, other):
    assert look(one) != look(other)


def test_a_thing_under_a_strange_label_is_not_gear():
    typed = parse_sheet("Имя: Злата\nПриметы: шрам от ножа", FORM)
    assert (typed.sheet.fields, typed.unknown) == ({}, ("Приметы: шрам от ножа",))


@pytest.mark.parametrize("label", ["Предметы УС2", "Предметы (УС 2)", "Предмет УС 2"])
def test_a_tier_in_the_label_picks_the_slot(label):
    typed = parse_sheet(f"Ульф\n{label}: кислота", library.wording("fb").form)
    assert typed.sheet.fields == {"special": "кислота"}


@pytest.mark.parametrize("typed", ["\u3164", "\u200b\u200b", "\u2800"])
def test_an_invisible_name_is_refused(typed):
    with pytest.raises(Refusal, match="видно"):
        parse_sheet(typed, FORM)


@pytest.mark.parametrize(
    ("n", "words"),
    [
        (1, "1 шаг"),
        (2, "2 шага"),
        (5, "5 шагов"),
        (11, "11 шагов"),
        (21, "21 шаг"),
        (0.5, "0,5 шага"),
    ],
)
def test_numbers_take_the_right_plural(n, words):
    assert fill("{n} {n:шаг|шага|шагов}", n=n) == words
