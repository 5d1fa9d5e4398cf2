from itertools import product

import pytest

import nlp
from bot.views.teach import lesson_of
from models.action import Action
from models.reading import NearMiss, Reading
from models.scene import Taught
from rules.engine import trial
from rules.engine.corrections import Correction
from rules.engine.session import World
from rules.engine.state import Draft

FIGHT = """
    Судья: /fight generic
    Судья: /referee
    Лира: /join Лира
    Борис: /join Борис
    Судья: /begin
"""


@pytest.fixture
async def fight(table):
    await table.play(FIGHT)
    return table


@pytest.mark.parametrize("post", ["Я бздыщнула его.", "Бздыщну его.", "Бздыщнув его, молчу."])
async def test_every_inflection_of_an_invented_word_counts(fight, post):
    await fight.play(f"Судья: /teach бздыщнуть = удар\nЛира: {post}\n= total 3; says удар")


async def test_a_spell_is_taught(fight):
    await fight.play("""
        Судья: /teach зюзябра = заклинание
        Лира: Бросаю в него зюзябру.
        = total 3; says зюзябра «
    """)


async def test_teaching_and_forgetting_reread_the_open_draft(fight):
    await fight.play("""
        Лира: Приседаю и бью его.
        = total 6
        Судья: /teach приседать = не действие
        = total 3; ok
        Судья: /teach забыть приседать
        = total 6
    """)


async def test_a_thrown_die_fixes_the_reading(table):
    await table.play(f"""
        {FIGHT.replace("Судья: /begin", "")}
        Судья: [Исход атаки]
        Судья: [Исход атаки]
        Судья: /begin
        Лира: Приседаю и бью его.
        Лира: [Бросить]
        Судья: /teach бить = не действие
        = total 6
    """)


async def test_words_belong_to_their_chat(fight):
    await fight.play(f"""
        Судья: /teach прыгать = не действие
        ---
        {FIGHT}
        Лира: Прыгаю.
        = total 3
    """)


async def test_only_the_referee_or_an_admin_teaches_and_forgets(fight):
    await fight.play("""
        Лира: /teach пырнуть = удар
        = says только судья
        Админ: /teach пырнуть, ткнуть = удар
        Лира: /teach
        = says «пырнуть» — удар
        Лира: [✕ пырнуть]
        = toast только судья
        Судья: [✕ пырнуть]
        = toast убирают админы
        Админ: [✕ пырнуть]
        = nobutton пырнуть; button ткнуть
    """)


async def test_a_bare_teach_takes_an_answer_but_leaves_chatter_and_posts_alone(fight):
    await fight.play("""
        Судья: /teach
        Судья: пырнуть = удар
        = says Запомнил
        Судья: /teach
        Судья: ладно, поехали
        = silent
        Лира: /teach
        Лира: Прыгаю.
        = total 3
    """)


async def test_a_word_without_a_meaning_gets_buttons(fight):
    await fight.play("""
        Судья: /teach шмыгнуть
        Судья: [уклонение]
        = says «шмыгнуть» — уклонение
    """)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("пырнуть = удра", "Может быть, «удар»?"),
        ("пырнуть =", "Напишите слово"),
        ("= удар", "только буквы"),
        ("пыр.* = удар", "только буквы"),
        ("а" * 41 + " = удар", "40 знаков"),
        ("забыть пырнуть", "Такого слова"),
    ],
)
async def test_a_wrong_lesson_is_told_why_and_teaches_nothing(table, typed, cause):
    await table.play(f"Админ: /teach {typed}\n= says {cause}\nАдмин: /teach\n= says пусто")


async def test_the_dictionary_is_bounded_and_paged(table):
    words = ", ".join(map("".join, product("бвгджзклмн", repeat=2)))
    await table.play(f"""
        Админ: /teach {words} = удар
        Админ: /teach лишнее = удар
        = says не больше 100
        Админ: /teach бб = блок
        Админ: /teach
        = says «бб» — блок
        Админ: [ещё]
        = button 2 из 5; nobutton ✕ бб
    """)


async def test_a_changed_kind_is_offered_on_the_card_itself(fight):
    await fight.play("""
        Лира: Приседаю.
        = nobutton Запомнить
        Лира: [Исправить]
        Лира: [заменить]
        Лира: [уклонение]
        = button Запомнить: «приседать» — уклонение
    """)
    assert [message.edited for message in fight.seen.messages] == [True]
    await fight.play("""
        Лира: [Запомнить]
        = toast только судья
        Судья: [Запомнить]
        = ok; nobutton Запомнить
        Судья: [Принять]
        Борис: Я приседал всё ниже.
        = says уклонение
    """)


async def test_a_removed_action_is_remembered_as_no_action(fight):
    await fight.play("""
        Лира: Приседаю и бью его.
        Судья: [Исправить]
        Судья: [убрать]
        Судья: [Запомнить]
        = total 3; toast «приседать» — не действие
    """)


@pytest.mark.parametrize(
    ("reason", "lesson"),
    [("unknown", Taught(phrase="бздыщнуть", kind="strike")), ("intention", None)],
)
def test_counting_a_near_miss_is_offered_only_for_an_unknown_verb(reason, lesson):
    miss = NearMiss(action=Action(kind="strike", quote="бздыщнула"), reason=reason)
    session = trial.sparring(World(read=nlp.read), "generic", {})
    counted = Correction(op="count", anchor="бздыщнула#1")
    draft = Draft(
        id=1, actor="Автор", serial=1, reading=Reading(misses=(miss,)), corrections=(counted,)
    )
    assert lesson_of(session, session.card(draft)) == lesson


async def test_trimming_teaches_nothing(fight):
    await fight.play("""
        Лира: Трижды бью его и приседаю.
        Лира: [Обрезать]
        = total 9; nobutton Запомнить
    """)
