import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nlp
from models.note import Refusal
from models.scene import Taught
from rules import house, library

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "examples").glob("*.toml"))
DOZOR = 'extends = "dozor"\n'
GENERIC = 'extends = "generic"\n'
SAMPLE = f'{DOZOR}title = "Ёлки"\nbudget = 12\n\n[prices]\njump = 1\n'
SETTINGS = {"title": "Ёлки", "budget": 12, "prices": {"jump": 1}}


def refusal(text):
    with pytest.raises(Refusal) as caught:
        house.load(text)
    return caught.value.note.text


def test_a_file_overrides_only_what_it_changes():
    rules = house.load(SAMPLE + "strike = 3\n")
    assert (rules.rulebook, rules.settings) == ("dozor", SETTINGS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_file_loads_as_notepad_saves_it(encoding):
    saved = SAMPLE.replace("\n", "\r\n").encode(encoding)
    assert house.load(nlp.decode(saved)).settings == SETTINGS


def test_curled_quotes_hard_spaces_and_bare_russian_are_forgiven():
    typed = "extends = “dozor”\ntitle = Ёлки\nbudget\xa0=\xa012 # «так»\n[prices]\njump = 1"
    assert house.load(typed).settings == SETTINGS


def test_a_copied_fence_and_a_quoted_number_are_forgiven():
    copied = "```toml\n" + SAMPLE.replace("12", '"12"') + "```"
    assert house.load(copied).settings == SETTINGS


def test_russian_names_stand_wherever_the_keys_of_actions_do():
    text = """
        [prices]
        {jump} = 1
        {other} = 2
        [damage]
        {strike} = 2
        [categories]
        {attack} = ["{strike}", "{bite}"]
        [limits]
        {defence} = 1
        [cooldowns]
        {shoot} = 1
        [effects.путы]
        bans = ["{movement}", "{bite}"]
        [inflicts]
        {head} = "путы"
        [pools.мана]
        size = 5
        costs = {{ {cast} = 1 }}
    """
    names = {"jump": "Прыжок", "other": "остальное", "strike": "удар", "attack": "атака"}
    names |= {"bite": "укус", "defence": "защита", "shoot": "выстрел", "movement": "движение"}
    names |= {"head": "голова", "cast": "заклинание"}
    english = house.load(GENERIC + text.format_map({key: key for key in names}))
    assert house.load(GENERIC + text.format_map(names)) == english


def test_taught_words_are_written_as_in_teach():
    text = DOZOR + '[taught]\nпырнуть = удар\n"плеть" = "заклинание"\nмахнуть рукой = не действие'
    book = library.open_rulebook("dozor", house.load(text).settings)
    assert [(each.phrase, each.kind) for each in book.ruleset.taught] == [
        ("пырнуть", "strike"),
        ("плеть", "cast"),
        ("махнуть рукой", None),
    ]


@pytest.mark.parametrize(
    ("text", "line", "key", "suggestion"),
    [
        ("", 1, "extends", '"dozor"'),
        ('extend = "dozor"', 1, "extend", "«extends»"),
        ('# правила\nextends = "dozr"', 2, "extends", "«dozor»"),
        ('extends = "../rules/dozor"', 1, "extends", "не подходит"),
        ("extends = dozor", 1, "extends", "в кавычках"),
        (DOZOR + "budjet = 12", 2, "budjet", "«budget»"),
        (DOZOR + "\n[prices]\nrun = 2\njmup = 1", 5, "prices.jmup", "«jump»"),
        (DOZOR + "[prices]\nпрыжек = 1", 3, "prices.прыжек", "«прыжок»"),
        (DOZOR + "[prices]\nпрыжок = -1", 3, "prices.jump", "не меньше 0"),
        (DOZOR + "[prices]\njump = 2\nпрыжок = 1", 4, "prices.прыжок", "уже задано"),
        (DOZOR + "[prises]\njump = 1", 2, "prises", "«prices»"),
        (DOZOR + "[prices]\njump = 1\nbudget = 12", 4, "prices.budget", "в начале файла"),
        (DOZOR + "jump = 1", 2, "jump", "[prices]"),
        (DOZOR + "prices = { run = 1, jump = -1 }", 2, "prices.jump", "не меньше 0"),
        (DOZOR + 'budget = "много"', 2, "budget", "В исходных правилах: 10"),
        (DOZOR + "budget = true", 2, "budget", "число"),
        (DOZOR + "budget = nan", 2, "budget", "обычное число"),
        (DOZOR + "budget = 1e999", 2, "budget", "обычное число"),
        (DOZOR + "budget = 1\nbudget = 2", 3, "budget", "уже задано"),
        (DOZOR + "budget =", 2, "budget", "нет значения"),
        (DOZOR + "[prices]\njump = 0,5", 3, "jump", "через точку"),
        (DOZOR + "[prices\njump = 1", 2, "[prices", "квадратных скобках"),
        (DOZOR + "auto_confirm = True", 2, "auto_confirm", "строчными"),
        (DOZOR + 'godmod = "blok"', 2, "godmod", "«block»"),
        (DOZOR + 'title = "{r.budget}"', 2, "title", "шаблоны"),
        (DOZOR + 'title = "/etc/rules"', 2, "title", "пути"),
        (DOZOR + 'title = """два\nбоя"""', 2, "title", "одну строку"),
        (DOZOR + '[taught]\n"пыр.*" = "удар"', 3, "taught.пыр.*", "регулярные"),
        (DOZOR + "[taught]\nпырнуть = удра", 3, "taught.пырнуть", "«удар»"),
        (DOZOR + "taught = [1]", 2, "taught", "[taught]"),
        (DOZOR + "a." * 101 + "a = 1", 2, "a.a.", "200 знаков"),
        (DOZOR + "a = " + "[\n" * 5000, 10, "[", "скобок"),
        (GENERIC + "[prices]\njmup = 1", 3, "prices.jmup", "«jump»"),
        (GENERIC + "[limits]\natack = 1", 3, "limits.atack", "«attack»"),
        (GENERIC + "[actions.пинок]\nprise = 1", 3, "actions.пинок.prise", "«price»"),
        (GENERIC + "[actions.удар]\nprice = 1", 2, "actions.удар", "уже есть"),
        (GENERIC + "[pools.мана]\nregen = 1", 2, "pools.мана.size", "Допишите"),
        (GENERIC + "[pools.мана]\nsize = 1\ncosts.cats = 1", 4, "pools.мана.costs.cats", "«cast»"),
        (GENERIC + "[categories]\ndefense = []", 3, "categories.defense", "«defence»"),
        (GENERIC + "[actions.пинок]\n[prices]\nпинок = 1", 4, "prices.пинок", "[actions.пинок]"),
        (GENERIC + "[stats.пол]\nmax = 3", 2, "stats.пол", "занято"),
        (GENERIC + "[stats.ранг]\nmax = 3\nstart = 4", 4, "stats.ранг.start", "min ≤"),
        (GENERIC + '[resolution]\nattack_stat = "ранг"', 3, "resolution.attack_stat", "[stats."),
        (GENERIC + '[resolution]\ndice = "1d6/0"', 3, "resolution.dice", '"2d6+1"'),
        (GENERIC + "[clock]\nquiet_from = 23:00", 3, "quiet_from", '"23:00"'),
        (GENERIC + "[clock]\nquiet_from = 23:00:00", 3, "clock.quiet_from", '"23:00"'),
        (
            GENERIC + '[[results]]\nmin = 1\nname = "а"\ndamage = 1\n[[results]]\nmin = "б"',
            7,
            "results.min",
            "целое число",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_wrong_file_gets_its_line_its_key_and_a_suggestion(text, line, key, suggestion):
    message = refusal(text)
    assert message.startswith(f"Строка {line}, «{key}")
    assert suggestion in message


def test_a_file_over_32_kb_is_refused():
    assert "32 КБ" in refusal(DOZOR + "# ж\n" * 7000)


PIECES = [
    *"[]{}=,.\"'#\n«»",
    *("budget", "prices", "taught", "actions", "results", "extends", "stats", "ранг", "min"),
    *("1", "-1", "1.5", "true", "nan", "2020-01-01", '"""', "\\", " = ", "[[", "]]", "\n", "\n"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_text_loads_or_is_refused(pieces):
    with suppress(Refusal):
        rules = house.load(GENERIC + "".join(pieces))
        assert library.open_rulebook(rules.rulebook, rules.settings).articles()


@pytest.mark.parametrize("name", library.names())
def test_an_untouched_export_changes_nothing(name):
    assert house.load(house.export(name, {})) == house.HouseRules(rulebook=name, settings={})


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_export_loads_back(example):
    rules = house.load(example.read_text(encoding="utf-8"))
    assert house.load(house.export(rules.rulebook, rules.settings)) == rules


@pytest.mark.parametrize("page", ["house-rules.md", "ru/house-rules.md", "ru/generic.md"])
def test_the_files_in_the_docs_load(page):
    files = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert files
    assert all(house.load(text).settings for text in files)


def test_an_export_has_the_taught_words_that_its_rulebook_can_price():
    words = [Taught(phrase="махнуть", kind=None), Taught(phrase="пырнуть", kind="strike")]
    text = house.export("dozor", {}, [*words, Taught(phrase="бодать", kind="таран")])
    assert house.load(text).settings == {"taught": [each.model_dump() for each in words]}


def test_changes_are_listed_against_the_rules_in_force():
    old = {"prices": {"jump": 2}, "limits": {"attack": 1}}
    assert house.changes("generic", old, {"budget": 12, "prices": {"jump": 0.5}}) == [
        "Бюджет поста: 10 → 12",
        "Цена · прыжок: 2 → 0,5",
        "Лимит · атака: убрано",
    ]


@pytest.mark.parametrize("name", library.names())
def test_every_rulebook_has_one_button_for_each_common_setting(name):
    keys = [switch.key for switch in house.switches(name)]
    assert {"auto_confirm", "godmod", "markup.quotes"} <= set(keys)
    assert len(keys) == len(set(keys))
