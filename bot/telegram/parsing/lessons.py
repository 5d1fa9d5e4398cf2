"""The syntax of /teach."""

import re
from collections.abc import Mapping

from bot.views import teach as views
from bot.words import say
from models.scene import Taught
from rules.house import teaching

_MEANS = re.compile(r"=|→|->|[—–]|\s-\s|:")
_FORGET = re.compile(r"(?:забыть|забудь|forget)\s+(.+)", re.IGNORECASE | re.DOTALL)
_EQUATION = re.compile(r"\w[\s»\"]*=[\s«\"]*\w")


def gives_meaning(typed: str) -> bool:
    return bool(_MEANS.search(typed))


def is_plainly_a_lesson(typed: str) -> bool:
    """A dash or a colon is in any post, but «=» is not."""
    return bool(_EQUATION.search(typed))


def word_to_forget(typed: str) -> str | None:
    found = _FORGET.fullmatch(typed)
    return found[1] if found else None


def parse_lessons(typed: str, kinds: Mapping[str, str]) -> tuple[Taught, ...]:
    """One meaning a line, for any number of words: «пырнуть, ткнуть = удар»."""
    lessons = []
    for line in filter(str.strip, re.split(r"[\n;]", typed)):
        words, *meant = _MEANS.split(line, maxsplit=1)
        if not meant or not meant[0].strip():
            raise say.refusal("lesson_syntax", example=views.EXAMPLES[0])
        lessons += [teaching.lesson(word, meant[0], kinds) for word in words.split(",")]
    return teaching.learned((), lessons)
