"""«on» and «off», as people type them."""

from bot.words import say
from rules.kit.phrases import fold

_WORDS = dict.fromkeys(("on", "вкл", "включить", "включи", "да"), True)
_WORDS |= dict.fromkeys(("off", "выкл", "выключить", "выключи", "отключить", "нет"), False)


def parse_switch(typed: str, command: str) -> bool:
    if (wanted := _WORDS.get(fold(typed).strip(" .!"))) is None:
        raise say.refusal(f"{command}_usage")
    return wanted
