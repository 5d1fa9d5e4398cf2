"""/set: changing any figure by hand, typed or by buttons."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.views import dials as views
from bot.views.layout import clip, compose
from bot.views.presses import DialPress
from models.flow import Dial
from models.note import Refusal
from rules.engine import proposals
from rules.engine.roles import Denied, Right, require
from rules.engine.words import say
from rules.kit.phrases import fold, number
from rules.kit.typed import closest

router = Router()

_WORD = re.compile(r"[^\s:=,;]+")
_NUMBER = r"\d{1,9}(?:\.\d{1,3})?"
_REASON_AFTER_NUMBER = re.compile(r"([-+−]?\d+(?:[.,]\d+)?)[\s,]+(\D.*)", re.DOTALL)


def _leading(text: str, names: Iterable[str]) -> tuple[str | None, str]:
    """The name that the text starts with, the longest first, and what follows it."""
    words, names = list(islice(_WORD.finditer(text), 4)), list(names)
    for cutoff in (1, 0.75):
        for size in range(len(words), 0, -1):
            fitting = (name for name in names if len(name.split()) == size)
            if name := closest(" ".join(word[0] for word in words[:size]), fitting, cutoff):
                return name, text[words[size - 1].end() :].lstrip(" \n:=,;")
    return None, text


def _spellings(names: list[str]) -> dict[str, str]:
    """Each name in full, and by any word of it that no other fighter has."""
    words = Counter(fold(word) for name in names for word in name.split())
    short = {word: name for name in names for word in name.split() if words[fold(word)] == 1}
    return {word: name for word, name in short.items() if word.isalpha()} | {n: n for n in names}


@command("set", "правка", "поправить", menu="поправить цифры")
async def set_figure(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PROPOSE)
    names = [fighter.name for fighter in session.board.fighters]
    if not names:
        raise say.refusal("too_few")
    spellings = _spellings(names)
    spelt, rest = _leading(typed, spellings)
    if not spelt:
        unknown = f"В бою нет «{clip(typed.split()[0], 40)}»." if typed else ""
        return context.reply(views.fighters_menu(session, unknown))
    who = spellings[spelt]
    dials = session.book.dials(session.board, who)
    labels = {name: n for n, dial in enumerate(dials) for name in (dial.label, *dial.aliases)}
    label, value = _leading(rest, labels)
    if not label:
        unknown = f"Не знаю величины «{clip(rest.split()[0], 40)}»." if rest else ""
        return context.reply(views.dials_menu(session, names.index(who), unknown))
    if not value:
        return context.reply(views.values_menu(session, names.index(who), labels[label]))
    await _change(context, who, dials[labels[label]], value)


def _shifted(dial: Dial, value: str) -> str:
    """«+1» adds to a plain number, unless the figure's own values are written with a sign."""
    now, step = (text.replace(",", ".").replace("−", "-") for text in (dial.value, value))
    signed = any(option.label.startswith("+") for option in dial.options)
    if signed or not (re.fullmatch(_NUMBER, now) and re.fullmatch(f"[-+]{_NUMBER}", step)):
        return value
    return number(float(now) + float(step))


async def _change(context: UpdateContext, who: str, dial: Dial, typed: str) -> None:
    value, _, reason = (piece.strip() for piece in typed.partition(";"))
    if not reason and (found := _REASON_AFTER_NUMBER.fullmatch(value)):
        value, reason = found[1], found[2]
    value = next((o.value for o in dial.options if fold(o.label) == fold(value)), value)
    value = _shifted(dial, value)
    try:
        await context.act(proposals.ask_adjust, who, dial.key, value[:200], clip(reason, 200))
    except Denied:
        raise
    except Refusal as refusal:
        example = dial.options[0].label if dial.options else dial.value
        hint = f"{who}, {dial.label}: {refusal}\nПример: /set {who} {dial.label} {example}; причина"
        raise Refusal(hint) from refusal


@router.callback_query(DialPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: DialPress) -> None:
    press, session = callback_data, context.fight(callback_data.fight)
    require(session.fight, context.user, Right.PROPOSE)
    fighters = dict(enumerate(session.board.fighters))
    if press.fighter not in fighters:
        raise say.refusal("move_gone")
    who = fighters[press.fighter].name
    dial = dict(enumerate(session.book.dials(session.board, who))).get(press.dial)
    if not dial or press.head != session.fight.head:  # the list may have changed under the menu
        context.turn_page(views.dials_menu(session, press.fighter))
    elif 0 <= press.option < len(dial.options):
        value = dial.options[press.option].value
        await context.act(proposals.ask_adjust, who, dial.key, value, "")
        context.turn_page(compose([f"{who}, {dial.label}: {dial.options[press.option].label}."]))
    elif press.option == views.TYPED or not dial.options:
        question = f"пришлите новое значение ({who}, {dial.label}). Причину — после «;»."
        ask(context, "set", question, prefix=f"{who} {dial.label} ")
    else:
        context.turn_page(views.values_menu(session, press.fighter, press.dial))
