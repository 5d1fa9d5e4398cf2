import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import library
from rules.books.fb import catalogue, declarations
from rules.kit.fields import SheetRefusal
from rules.kit.sheet_parser import parse_sheet

BOOK = library.open_rulebook("fb")


def admit(text):
    typed = parse_sheet(f"Торин; {text}", BOOK.form)
    assert not typed.unknown
    return BOOK.admit(typed.sheet.fields)


def refusal(text):
    with pytest.raises(SheetRefusal) as caught:
        admit(text)
    assert caught.value.note.code == "sheet"
    return str(caught.value)


def test_f5_a_full_kit_fits():
    hero = admit(
        "Варвар; броня: латы, шлем; основное оружие: меч и щит; вспомогательное: арбалет и кинжал;"
        "обычные: мел, верёвка, яблоко и 2 метательных ножа; особые: бомба ×2, дым; артефакт: рог"
    )
    assert (hero.calling, hero.in_hand, hero.weapons[1:]) == (
        "warrior",
        ("меч",),
        ("арбалет", "кинжал"),
    )
    assert [item.tier for item in hero.items for _ in range(item.uses)] == [1] * 5 + [2] * 3 + [3]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("броня: латы, кольчуга", "брони — 1"),
        ("оружие: меч, топор", "основного оружия — 1"),
        ("запасное: лук, 2 кинжала", "запасного оружия — 2"),
        ("обычные: мел, пять ножей", "(УС 1) — 5, а записано 6"),
        ("особые: дым, яд, огонь, лёд", "(УС 2) — 3"),
        ("уникальный: рог, венец", "(УС 3) — 1"),
        ("маг; уникальный: рог; доп. заклинания: конус холода", "по своему уровню — УС 3"),
        ("маг; доп. заклинания: пепельный вихрь", "не знаю уровня"),
        ("воин; доп. заклинания: молния", "только маг"),
        ("класс: повар", "Не знаю класса"),
    ],
)
def test_f5_more_than_the_slots_hold_is_refused_with_the_reason(text, reason):
    assert reason in refusal(text)


@pytest.mark.parametrize(
    ("text", "tier"),
    [
        ("доп. заклинания: волшебная стрела", 1),
        ("доп. заклинания: паутина", 2),
        ("доп. заклинания: Файербол", 2),
        ("доп. заклинания: стена огня", 3),
        ("особые: цепная молния (6 уровень)", 3),
        ("уникальный: молния (урон 10)", 3),
        ("особые: огненная стена (взрыв)", 2),
        ("доп. заклинания: пепельный вихрь (3 уровень)", 2),
        ("доп. заклинания: пепельный вихрь (4-го уровня, урон 9)", 3),
        ("доп. заклинания: пепельный вихрь (УС 2)", 2),
    ],
)
def test_f5_an_extra_spell_gets_the_tier_of_its_level(text, tier):
    [spell] = admit(f"маг; {text}").items
    assert (spell.tier, spell.spell) == (tier, True)


def test_f5_ordinary_spells_take_no_slot():
    names = [spell.term.name for spell in catalogue.SPELLS[:30]]
    hero = admit(f"маг; заклинания: {', '.join(names)}")
    assert (list(hero.spells), hero.items) == (names, ())


def test_the_catalogue_gives_each_name_to_one_spell():
    names = [n for s in catalogue.SPELLS for n in (s.term.name, *s.term.spellings)]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("обычные: песок (ослепление 2)", "не сильнее 1"),
        ("обычные: песок (ослепление 1, 2 хода)", "1 ход"),
        ("обычные: песок (урон, ослепление 1)", "либо урон, либо один эффект"),
        ("обычные: камень (урон 5)", "только у УС 3"),
        ("обычные: петарда (взрыв)", "УС 2 и выше"),
        ("обычные: верёвка (путы 1, 4 хода)", "3 хода"),
        ("особые: дым (ослепление 4)", "заявлено 4"),
        ("особые: огонь (урон -2, ослепление 3)", "заявлено 4"),
        ("особые: дым (кашель, слёзы, зуд, икота)", "не больше 3"),
        ("особые: дым (ослепление 3, 2 хода)", "на два хода"),
        ("особые: дым (ослепление 2, 3 хода)", "на три хода"),
        ("особые: дым (кашель 1, слёзы 1, 3 хода)", "на три хода"),
        ("особые: дым (ослепление 1 на двоих)", "одну цель"),
        ("особые: бомба (взрыв, ослепление 1)", "своя таблица"),
        ("особые: зелье (лечение 3)", "не лечат"),
        ("особые: дым (ослепление 2 3)", "не понял"),
        ("уникальный: рог (урон 11)", "не больше 10"),
        ("уникальный: рог (урон 6 на двоих)", "по 5"),
        ("уникальный: рог (ужас 6)", "не сильнее 5"),
        ("уникальный: рог (ужас 3, 2 цели)", "по 2"),
        ("уникальный: рог (урон 5, ужас 2)", "либо урон, либо эффект"),
        ("уникальный: рог (ужас 5, 3 хода)", "1 ход"),
        ("уникальный: рог (урон 10, иначе ужас 4)", "заявлено 4"),
    ],
)
def test_f6_an_effect_beyond_its_tier_is_refused_with_the_reason(text, reason):
    assert reason in refusal(text)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("Урон −2 и ослепление на 2", "урон −2, ослепление 2"),
        ("-2 к урону; ослепление: 2", "урон −2, ослепление 2"),
        ("урон, ожог", "урон −2, ожог 1"),
        ("+2 к броскам на два хода", "усиление +2, 2 хода"),
        ("сила 3", "сила +3"),
        ("потеря силы 3", "потеря силы 3"),
        ("урон по площади", "взрыв"),
    ],
)
def test_f6_effects_are_typed_loosely(typed, understood):
    [item] = admit(f"особые: склянка ({typed})").items
    assert declarations.describe(item.declared) == understood


def test_every_choice_of_the_form_makes_a_sheet():
    for field in BOOK.form:
        for choice in field.choices:
            hero = BOOK.admit({"calling": "маг", field.key: choice})
            assert choice.partition(" (")[0] in BOOK.describe(hero)


WORDS = "урон взрыв иначе хода на двоих ужас сила путы уровень ус 0 1 2 -2 +3 10 ² , , ( )"


@given(
    st.sampled_from(["common", "special", "unique", "extras"]),
    st.lists(st.sampled_from(WORDS.split()), max_size=8),
)
def test_any_declaration_is_admitted_or_refused_by_its_field(slot, words):
    try:
        hero = BOOK.admit({"calling": "маг", slot: f"вещь ({' '.join(words)})"})
    except SheetRefusal as refused:
        assert refused.field == slot
    else:
        assert "вещь" in BOOK.describe(hero)


@pytest.mark.parametrize(
    "settings",
    [{"blast": {"far_from": 5}}, {"clocks": {"loss_hours": 1}}, {"unique": {"special_from": 3}}],
)
def test_house_rules_keep_bands_and_clocks_in_order(settings):
    with pytest.raises(ValueError, match="по возрастанию"):
        library.open_rulebook("fb", settings)
