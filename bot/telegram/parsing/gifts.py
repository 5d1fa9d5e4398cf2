"""What /give hands out: «опыт 10, меч, -щит»."""

import re
from typing import NamedTuple

from bot.words import say
from rules.kit.fields import read_list
from rules.kit.names import visible
from rules.kit.typed import split_outside_brackets, typed_number

MOST_EXPERIENCE = 1_000_000

_MOST_AT_ONCE = 10
_LONGEST_GIFT = 100
_WORD = r"(?:оч\w+ )?(?:опыт[ау]?|xp|exp|эксп[аыу]?)"
_EXPERIENCE = re.compile(rf"(?i)\+? ?{_WORD}\b[ :=]*(.*)|(.*\d) ?{_WORD}")
_MINUS = re.compile(r"(?i)(?:[-−–—]|минус |забрать |отнять )\s*")
_AND = re.compile(r"\sи\s(?![^(]*\))")


class Gifts(NamedTuple):
    experience: int = 0
    given: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()


def parse_gifts(typed: str) -> Gifts:
    experience, given, taken = 0, list[str](), list[str]()
    text = visible(typed).strip(" .!")
    text = _AND.sub(",", text) if re.search(rf"(?i)\b{_WORD}\b", text) else text
    for piece in split_outside_brackets(text, ",;\n"):
        minus = _MINUS.match(piece)
        piece = " ".join(piece[minus.end() if minus else 0 :].split())
        if found := _EXPERIENCE.fullmatch(piece):
            points = typed_number(found[1] or found[2] or "", -MOST_EXPERIENCE, MOST_EXPERIENCE)
            experience += -abs(int(points)) if minus else int(points)
        else:
            (taken if minus else given).extend(_things(piece.lstrip("+ ")))
    if len(given) + len(taken) > _MOST_AT_ONCE:
        raise say.refusal("give_too_many_at_once", n=_MOST_AT_ONCE)
    return Gifts(experience, tuple(given), tuple(taken))


def _things(piece: str) -> list[str]:
    """Each as a sheet would list it."""
    if not any(map(str.isalpha, piece)):
        raise say.refusal("give_usage")
    if len(piece) > _LONGEST_GIFT:
        raise say.refusal("gift_too_long", n=_LONGEST_GIFT)
    entries = read_list("gift", piece, _MOST_AT_ONCE)
    return [f"{each.title} ({each.details})" if each.details else each.title for each in entries]
