"""An action that house rules name by a noun, in the ways that players tell it."""

import pytest

from models.scene import Person, Scene, Taught
from nlp import read

STING, BLOW, CRY = "ядовитый укол", "мощный удар", "оглушающий крик"
NAMES = (STING, BLOW, CRY, "таран", "глухая оборона", "каменный блок")
SCENE = Scene(
    actor=Person(name="Арно", gender="m"),
    others=(Person(name="Берта", gender="f"),),
    taught=tuple(Taught(phrase=name, kind=name) for name in NAMES),
)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Делаю Берте ядовитый укол.", [STING]),
        ("Колю Берту ядовитым уколом.", [STING]),
        ("Атакую Берту ядовитым уколом и отпрыгиваю.", [STING, "jump"]),
        ("Бью её мечом, вкладывая всё в мощный удар.", [BLOW]),
        ("Оглушаю Берту оглушающим криком.", [CRY]),
        ("Арно издал оглушающий крик и нанёс Берте мощный удар.", [CRY, BLOW]),
        ("Ухожу в глухую оборону.", ["глухая оборона"]),
        ("Ставлю каменный блок.", ["каменный блок"]),
        ("Прибегаю к ядовитому уколу.", [STING]),
        ("Принимаю мощный удар на щит.", ["block"]),
        ("Иду на таран.", ["таран"]),
        ("Ядовитый укол! Отступаю на шаг.", [STING, "step"]),
        ("Мой ядовитый укол достаёт её.", [STING]),
        ("Бью Берту кулаком и делаю ядовитый укол.", ["strike", STING]),
        ("Бью кулаком, а затем ядовитым уколом.", ["strike", STING]),
        ("Делаю шаг и ядовитый укол.", ["step", STING]),
        ("Блокирую мощный удар Берты.", ["block"]),
        ("Уклоняюсь от её ядовитого укола.", ["dodge"]),
        ("Её ядовитый укол достаёт меня, и я бью кулаком.", ["strike"]),
        ("Получаю мощный удар в грудь и отступаю.", ["step"]),
        ("Мощный удар отбрасывает меня назад. Встаю.", ["stand"]),
        ("Я не успеваю сделать ядовитый укол.", []),
        ("Если она подойдёт, сделаю ядовитый укол.", []),
        ("Вспоминаю, как учитель показывал мне мощный удар.", []),
    ],
)
def test_a_named_action_is_one_deed_and_only_when_its_author_performs_it(text, kinds):
    assert [action.kind for action in read(text, SCENE).actions] == kinds


@pytest.mark.parametrize(
    "text", ["Делаю Берте два ядовитых укола в шею.", "Дважды колю Берту в шею ядовитым уколом."]
)
def test_a_named_action_has_a_count_a_target_and_a_zone(text):
    (action,) = read(text, SCENE).actions
    assert (action.count, action.target, action.zone) == (2, "Берта", "neck")
