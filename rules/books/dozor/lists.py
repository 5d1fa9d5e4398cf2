"""Lists of things, as they are typed and shown."""

import re
from collections import Counter
from collections.abc import Iterable

from rules.kit.phrases import fold

_NOTHING = re.compile(r"нет|ничего|пусто|без \w+|[-—–]")


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(text)))


def counted(names: Iterable[str]) -> str:
    """«нож, эликсир ×2»."""
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())
