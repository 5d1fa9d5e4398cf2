"""A list of actions as people type it: «- прыжок», «+ 2 шага», «щит, удар х2 в голову»."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from models.action import Action, Kind
from rules.engine.card import Card
from rules.engine.session import Session
from rules.engine.words import say
from rules.kit.phrases import fold
from rules.kit.typed import NUMERALS, closest
from rules.kit.words import KINDS

_SIGNS = {"-": "-", "−": "-", "–": "-", "—": "-", "минус": "-", "убрать": "-", "убери": "-"}
_SIGNS |= {"+": "+", "плюс": "+", "добавить": "+", "добавь": "+", "~": "~"}
_ITEMS = re.compile(r"[,;\n]| и |(?=\+)|(?<=\s)(?=[-−–—])")
_SIGN = re.compile(r"([-−–—+~]|(?:минус|плюс|убрать|убери|добавить|добавь)\b)?\s*(.*)", re.DOTALL)
_TIMES = re.compile(r"[x×х*] ?(\d{1,2})\b|\b(\d{1,2}) ?(?:раза?|[x×х])(?= |$)")
_PACES = re.compile(r"(?:на )?(\d{1,2}) (?:шаг(?:а|ов)?|м|метр(?:а|ов)?)\b")
_VERB_ENDINGS = ("ю", "л", "сь", "ся", "ет", "ит")
_FILLERS = re.compile(r"\b(?:еще|пожалуйста|плиз|там|тут|здесь|это)\b,?")
# Other ways to put a correction, each as signs. «~» changes an action where it stands.
_SAYINGS = (
    (r"(.+?),? а не (?:в|по) \w+", r"~\1"),
    (r"(.+?) ?(?:->|→|=>) ?(.+)", r"-\1, +\2"),
    (r"не (.+?),? а (.+)", r"-\1, +\2"),
    (r"(.+?),? (?:вместо|а не) (.+)", r"-\2, +\1"),
    (r"(.+) (?:не было|лишний|лишняя|лишнее)", r"-\1"),
)
_IN_FIGURES = {word: str(n) for word, n in NUMERALS.items()} | {"дважды": "x2", "трижды": "x3"}


@dataclass(frozen=True)
class Item:
    sign: str  # empty in a plain list
    typed: str
    action: Action | None  # None if it was not understood


def parse_items(session: Session, card: Card, text: str) -> list[Item]:
    names, items, sign = action_names(session, card), [], ""
    targets = {
        fold(form): each.name
        for each in session.board.fighters
        for form in (each.name, *each.cases.values())
    }
    plain = _FILLERS.sub("", _folded_lines(text)).strip(" ,")
    said = next(
        (m.expand(signs) for saying, signs in _SAYINGS if (m := re.fullmatch(saying, plain))), ""
    )
    for piece in filter(None, map(str.strip, _ITEMS.split(said or plain))):
        found = _SIGN.fullmatch(piece)
        typed = found[2].strip() if found else piece
        sign = _SIGNS.get(found[1], sign) if found else sign  # «- прыжок, удар» removes both
        is_inflected = bool(said) or bool(found and (found[1] or "").isalpha())
        items.append(Item(sign, typed, _action(typed, names, targets, is_inflected)))
    return items if not said or all(item.action for item in items) else []


def _folded_lines(text: str) -> str:
    return "\n".join(map(fold, text.splitlines())).strip(" .")


def action_names(session: Session, card: Card) -> dict[str, Action]:
    """The rulebook's own names outrank short ones, and «щит» is the spell wherever there is one."""
    kinds = session.book.kinds
    names = {
        word: Action(kind=kind)
        for kind, words in say.tables["short_names"].items()
        for word in words
        if kind in kinds
    }
    names |= {fold(name): Action(kind=kind) for kind, name in kinds.items()}
    own = [kind for kind in kinds if kind not in KINDS and kind == kinds[kind]]
    for kind in own:  # «вихрь» for the chat's «рассекающий вихрь»
        words = (w for w in fold(kind).split() if sum(w in fold(each).split() for each in own) == 1)
        names |= {word: Action(kind=kind) for word in words if len(word) > 3 and word not in names}
    for spell in reversed(session.scene(card.draft.actor).spells):
        cast = Action(kind=Kind.CAST, spell=spell.name, name=spell.name.lower())
        names |= dict.fromkeys(map(fold, (spell.name, *spell.spellings)), cast)
    for action in (*card.reading.actions, *(miss.action for miss in card.reading.misses)):
        if action.kind == Kind.CAST and action.name:
            names.setdefault(
                fold(action.name), Action(kind=Kind.CAST, name=action.name, spell=action.spell)
            )
    return names


def _action(
    typed: str, names: Mapping[str, Action], targets: Mapping[str, str], is_inflected: bool
) -> Action | None:
    if typed in names:
        return names[typed]
    text = " ".join(_IN_FIGURES.get(word, word) for word in typed.split())
    details: dict[str, Any] = {}
    if paces := _PACES.search(text):
        details["steps"], text = int(paces[1]), _PACES.sub("", text).strip() or "шаг"
    if times := _TIMES.search(text):
        details["count"], text = int(times[1] or times[2]), _TIMES.sub("", text)
    elif counted := re.fullmatch(r"(\d{1,2}) (.+)", text):
        details["count"], text = int(counted[1]), counted[2]
    zones = {word: zone for zone, words in say.tables["zone_words"].items() for word in words}
    for field, known in (("zone", zones), ("target", targets), ("zone", zones)):
        for word in sorted(known, key=len, reverse=True):
            if tail := re.search(rf" (?:(?:в|по|на) )?{re.escape(word)}$", text.strip()):
                details[field], text = known[word], text.strip()[: tail.start()]
    name = _name(text.strip(), names, is_inflected=is_inflected or details.get("count", 1) > 1)
    return names[name].but(**details) if name and 0 not in details.values() else None


def _name(text: str, names: Mapping[str, Action], *, is_inflected: bool) -> str | None:
    """«2 удара» and «убери фразу» change the ending, and «ударю» is prose."""
    if text in names:
        return text
    if text.endswith(_VERB_ENDINGS) or (text.endswith(("у", "ла")) and not is_inflected):
        return None
    return closest(text, names, 0.7 if is_inflected else 0.86)
