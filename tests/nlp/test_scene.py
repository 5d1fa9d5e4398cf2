"""What the fight so far adds to a post: gear, spells, names, taught words and markup."""

import pytest

from models.scene import Markup, Person, Scene, Taught, Term, Thing
from nlp import read

GEAR = (
    Thing(name="двуручный меч", use="blade"),
    Thing(name="пистолет", use="ranged"),
    Thing(name="факел", use="blunt"),
    Thing(name="огонь алхимика", use="thrown"),
    Thing(name="громовой камень"),
    Thing(name="камень"),
    Thing(name="слеза феникса", use="consumable"),
    Thing(name="глаз бури", use="amulet"),
    Thing(name="гвизарма", use="blade"),
)
SPELLS = (Term(name="файербол"), Term(name="щит"), Term(name="луч холода"), Term(name="зыбь"))


@pytest.mark.parametrize(
    ("text", "kind", "weapon", "means"),
    [
        ("Бросаю в неё огонь алхимика.", "throw", "огонь алхимика", None),
        ("Швыряю в неё громовым камнем.", "throw", "громовой камень", None),
        ("Достал камень и метнул, метя в руку, ту, что с пистолетом.", "throw", "камень", None),
        (
            "Сорвал с пояса огонь алхимика, выдрал затычку и швырнул ей под ноги.",
            "throw",
            "огонь алхимика",
            None,
        ),
        ("Бросаю в неё камень.", "throw", "камень", None),
        ("Использую слезу феникса.", "item", "слеза феникса", None),
        ("Выпиваю слезу феникса.", "item", "слеза феникса", None),
        ("Активирую глаз бури.", "amulet", "глаз бури", None),
        ("Бью её гвизармой.", "strike", "гвизарма", "blade"),
        ("Бью её мечом.", "strike", "двуручный меч", "blade"),
        ("Бью её клинком.", "strike", None, "blade"),
        ("Бью её мечом плашмя.", "strike", "двуручный меч", "blunt"),
        ("Бью её рукоятью пистолета.", "strike", "пистолет", "blunt"),
        ("Достаю ствол.", "draw", "пистолет", None),
        ("Стреляю из макарова.", "shoot", "пистолет", None),
        ("Достаю дробовик.", "draw", "дробовик", None),
        ("Достаю факел и бью им её в живот.", "strike", "факел", "blunt"),
        ("Достаю меч и бью её в живот.", "strike", "двуручный меч", "blade"),
        ("Достаю меч и бью её кулаком.", "strike", None, "blunt"),
        ("Достаю меч и пинаю её.", "strike", None, "blunt"),
        ("Бью её когтями.", "strike", None, "blade"),
        ("Меняю меч на пистолет.", "draw", "пистолет", None),
    ],
)
def test_gear_names_the_weapon(
    text: str, kind: str, weapon: str | None, means: str | None, scene: Scene
) -> None:
    action = read(text, scene.but(gear=GEAR)).actions[-1]
    assert (action.kind, action.weapon, action.means) == (kind, weapon, means)


@pytest.mark.parametrize(
    ("text", "spell", "level"),
    [
        ("Кидаю фаер.", "файербол", None),
        ("Бросаю огненный шар.", "файербол", None),
        ("Кастую фаирбол.", "файербол", None),
        ("Бью её Лучом холода.", "луч холода", None),
        ("насылаю зыбь", "зыбь", None),
        ("Кастую Щит пятого уровня.", "щит", 5),
        ("Кастую файербол 6.", "файербол", 6),
        ("Кастую Огненный щит.", None, None),
        ("Кастую Танатос.", None, None),
    ],
)
def test_a_spell_is_known_in_any_spelling(
    text: str, spell: str | None, level: int | None, scene: Scene
) -> None:
    (action,) = read(text, scene.but(spells=SPELLS)).actions
    assert (action.kind, action.spell, action.level) == ("cast", spell, level)


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("Бью Виктора и стреляю в Марго.", ["Виктор", "Марго"]),
        ("Подхожу к Виктору и бью его.", ["Виктор", "Виктор"]),
        ("Бью его.", [None]),
        ("Кастую на себя Ускорение.", ["Антон"]),
        ("Атака! Виктор!", ["Виктор"]),
        ("— Атака! Марго!", ["Марго"]),
    ],
)
def test_an_action_names_its_target(text: str, targets: list[str | None], scene: Scene) -> None:
    assert [action.target for action in read(text, scene).actions] == targets


def test_an_epithet_stands_for_its_character() -> None:
    mage, wolf = (
        Person(name="Антон", epithets=("маг",)),
        Person(name="Захар", epithets=("оборотень",)),
    )
    text = "Оборотень прыгнул. Маг выстрелил в оборотня."
    (shot,) = read(text, Scene(actor=mage, others=(wolf,))).actions
    assert (shot.kind, shot.target) == ("shoot", "Захар")
    assert [a.kind for a in read(text, Scene(actor=wolf, others=(mage,))).actions] == ["jump"]


def test_the_previous_post_tells_a_retelling_from_a_deed(scene: Scene) -> None:
    text = "Парень выхватил нож. Антон отпрыгнул."
    reading = read(text, scene.but(previous="Выхватываю нож и иду на Антона. Выхватил быстро."))
    assert [action.kind for action in reading.actions] == ["jump"]


@pytest.mark.parametrize(
    "text", ["Бью Марго, урон непоглощаемый.", "Бью Марго.\n— Урон непоглощаемый!"]
)
def test_a_cue_is_neither_speech_nor_action(text: str, scene: Scene) -> None:
    cues = (Term(name="aggravated", spellings=("непоглощаемый",)),)
    reading = read(text, scene.but(cues=cues, announcements=("aggravated",)))
    assert [action.kind for action in reading.actions] == ["strike"]
    assert [(cue.name, cue.quote) for cue in reading.cues] == [("aggravated", "непоглощаемый")]


@pytest.mark.parametrize(
    ("phrase", "kind", "text", "expected"),
    [
        ("бздынькать", "strike", "Бздынькаю её по голове.", ["strike"]),
        ("бздынькать", "strike", "Антон бздынькнул её по голове.", ["strike"]),
        ("бздынькать", "strike", "Не бздынькаю её.", []),
        ("бздынькать", "strike", "Марго бздынькает меня.", []),
        ("шмыгофаза", "dodge", "Делаю шмыгофазу.", ["dodge"]),
        ("давать леща", "sweep", "Даю ей леща.", ["sweep"]),
        ("танцевать", "dance", "Танцую и стреляю.", ["dance", "shoot"]),
        ("толкать", None, "Толкаю её в плечо и стреляю.", ["shoot"]),
        ("махать", "block", "Антон махнул рукой.", ["block"]),
        ("кувыркаться", "jump", "Кувыркаюсь.", ["jump"]),
        ("серая хмарь", "cast", "Бросаю в неё серую хмарь.", ["cast"]),
    ],
)
def test_a_taught_word_outranks_the_lexicon(
    phrase: str, kind: str | None, text: str, expected: list[str], scene: Scene
) -> None:
    reading = read(text, scene.but(taught=(Taught(phrase=phrase, kind=kind),)))
    assert [action.kind for action in reading.actions] == expected


@pytest.mark.parametrize(
    ("markup", "text", "expected"),
    [
        (Markup(plain="speech"), "Сейчас стреляю *приседаю*", ["speak", "crouch"]),
        (Markup(plain="ignored"), "Стреляю *приседаю*", ["crouch"]),
        (Markup(asterisks="thought"), "Стреляю *приседаю*", ["shoot"]),
        (Markup(asterisks="ignored"), "Стреляю *приседаю*", ["shoot"]),
        (Markup(quotes="speech"), "«Стой на месте!» Стреляю.", ["speak", "shoot"]),
        (Markup(quotes="action"), "«Стреляю в Марго.»", ["shoot"]),
        (Markup(dash="action"), "— Стреляю в Марго.", ["shoot"]),
        (Markup(), "~~Стреляю.~~ Приседаю.", ["crouch"]),
        (Markup(struck="action"), "~~Стреляю.~~ Приседаю.", ["shoot", "crouch"]),
    ],
)
def test_markup_is_a_house_rule(
    markup: Markup, text: str, expected: list[str], scene: Scene
) -> None:
    assert [action.kind for action in read(text, scene.but(markup=markup)).actions] == expected
