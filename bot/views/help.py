from aiogram.utils.formatting import Bold

from bot.models.outgoing import Outgoing
from bot.views.layout import Row, button, compose
from bot.views.presses import CommandPress

BLIND: list[Row] = [
    "⚠️ Я не вижу обычных сообщений, а значит, и постов. Сделайте меня администратором группы. "
    "Или пусть владелец бота выключит Group Privacy в @BotFather, а вы добавьте меня заново."
]
ANONYMOUS = (
    "Это сообщение отправлено от имени группы или канала, и я не знаю, чьё оно. "
    "Выключите анонимность в своих правах админа или выберите себя слева от поля ввода, "
    "а потом отправьте его ещё раз."
)
_KEYBOARD = [
    [button("Новый бой", CommandPress(name="fight"), "primary")],
    [button("Правила", CommandPress(name="rules")), button("Помощь", CommandPress(name="help"))],
]


def greeting(*, private: bool, blind: bool = False) -> Outgoing:
    about = (
        "Я Секундант: сужу текстовые бои. Вы пишете ход как обычно, "
        "я нахожу в нём действия, считаю очки и веду счёт."
    )
    invitation = (
        "Для боя добавьте меня в группу. А сюда присылайте черновики: "
        "посчитаю и ничего не запишу. Попробуйте: «Отпрыгиваю и дважды стреляю»."
    )
    return compose([about, "", invitation if private else "", *(BLIND if blind else ())], _KEYBOARD)


def help_message() -> Outgoing:
    rows: list[Row] = [
        Bold("Как идёт бой"),
        "1. /fight — выбрать правила.",
        "2. /join — вступить, /referee — судить, /begin — начать.",
        "3. Пишите ход обычным текстом, я отвечу карточкой.",
        "4. Судья, а без него противник, жмёт «Принять».",
        "Ошибку правят кнопками «−» и «+» или ответом на карточку: «- прыжок», «+ блок».",
        "",
        Bold("В бою"),
        "/status — табло, /menu — всё кнопками",
        "/turn — засчитать сообщение ходом, если я промолчал",
        "/pass — пас, /surrender — сдаться",
        "/pause, /resume, /postpone 2д — перерыв",
        "/dispute — оспорить ход, /substitute — сменить игрока",
        "/undo, /redo, /set, /end — судье или по согласию сторон",
        "/skip — судье: пропустить того, кто молчит",
        "",
        Bold("В любое время"),
        "/roll 2d6+3 — кубики",
        "/check текст — посчитать черновик; можно и мне в личку",
        "/rules — правила, /settings — настройки чата",
        "/teach слово = удар — научить меня слову",
        "/log — отчёт о бое, /stats — победы и поражения",
        "/erase — стереть свои данные",
        "",
        "Болтовню берите в ((двойные скобки)): её я пропускаю.",
    ]
    return compose(rows, _KEYBOARD[:1])
