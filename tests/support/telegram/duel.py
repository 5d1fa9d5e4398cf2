"""A Night Watch duel between two players who always parry, so that it never ends."""

import json
from typing import Any

from tests.support.telegram.chat import PATIENCE, BotMessage, Chat

REFEREE = "Судья"
FIGHTERS = ("Антон", "Марго")

_OPENING = (
    (REFEREE, "/fight dozor"),
    (REFEREE, "/referee"),
    ("Антон", "/join Антон; маг; уровень 4; снаряжение: пистолет, нож"),
    ("Марго", "/join Марго; маг; уровень 4; снаряжение: винтовка"),
    (REFEREE, "/begin"),
    ("Антон", "Стою у фонаря в сером плаще. Всё, что при мне, выдано в Дозоре под расписку."),
    ("Марго", "Жду на другом краю двора, в тёмной куртке. Снаряжение досталось от наставника."),
)
SHORT_POST = "Блокирую удар и бью кулаком в плечо."
POST = (
    "Дождь не унимается третий час, и двор давно похож на мутное зеркало. Где-то за домами гудит "
    "последний троллейбус, в окнах темно, только над аркой горит жёлтая лампа. В голове пусто и "
    "ясно, как бывало на старых тренировках. Блокирую удар предплечьем. Рукав мокрый и тяжёлый, "
    "под ногами скользкая брусчатка, а до рассвета ещё очень далеко. Коротко бью кулаком в плечо."
)


def open_duel(chat: Chat, *, refereed: bool = True) -> None:
    for name, text in _OPENING:
        if refereed or text != "/referee":
            chat.write(name, text)


class Duel:
    def __init__(self, chat: Chat, patience: float = PATIENCE) -> None:
        self.chat, self.patience = chat, patience
        self.turn = 1
        open_duel(chat)

    @property
    def actor(self) -> str:
        return FIGHTERS[(self.turn - 1) % 2]

    async def post(self, text: str = POST) -> BotMessage:
        """Returns the card."""
        return await self.chat.ask(self.actor, text, self.patience)

    async def confirm(self, card: BotMessage, presses: int = 1) -> BotMessage:
        """Returns what the card became."""
        result = f"✓ {self.actor} · ход {self.turn} "
        self.turn += 1
        for _ in range(presses):
            self.chat.press(REFEREE, card, "Принять")
        return await self.chat.until(
            lambda: self.chat.newest(lambda message: message.text.startswith(result)), self.patience
        )

    async def play(self, turns: int, text: str = POST) -> None:
        for _ in range(turns):
            await self.confirm(await self.post(text))

    async def log(self) -> Any:
        return json.loads((await self.chat.ask(REFEREE, "/log json", self.patience)).file)
