"""An invitation to a duel, and the choices that lead to one."""

from collections.abc import Iterable
from typing import Literal

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Bold, Text

from bot.models.challenge import Challenge
from bot.models.hero import Hero
from bot.models.outgoing import Outgoing
from bot.views.history import page_buttons
from bot.views.layout import Row, button, clip, compose, fitted
from bot.views.mentions import mention
from bot.words import say
from models.note import Refusal
from rules.kit.rulebook import AnyRulebook
from rules.kit.sheets import Sheet


class DuelPress(CallbackData, prefix="du"):
    """Whoever presses it is the challenger. What is left blank is yet to be chosen."""

    rival: int
    hero: int = 0
    rulebook: str = ""


class AnswerPress(CallbackData, prefix="da"):
    op: Literal["accept", "decline"]
    by: int
    challenge: int


def _label(hero: Hero) -> str:
    is_plain = hero.owner.name in ("", hero.name)
    return hero.name if is_plain else f"{hero.name} ({clip(hero.owner.name, 16)})"


def rivals(heroes: Iterable[Hero], rulebook: str, page: int = 1, *, more: bool = False) -> Outgoing:
    choices = (button(_label(h), DuelPress(rival=h.id, rulebook=rulebook)) for h in heroes)
    keyboard = [*fitted(choices), page_buttons("challenge", page, more=more)]
    return compose([say("challenge_whom")], keyboard)


def own_heroes(heroes: Iterable[Hero], rival: Hero, rulebook: str) -> Outgoing:
    choices = (
        button(h.name, DuelPress(rival=rival.id, hero=h.id, rulebook=rulebook)) for h in heroes
    )
    return compose([say("challenge_as_whom", rival=rival.name)], fitted(choices))


def _pair(hero: Hero, rival: Text | str) -> Text:
    return Text("⚔️ ", Bold(say("challenge_title")), f" {hero.name} — ", rival)


def sheet_row(book: AnyRulebook, hero: Hero, sheet: Sheet | None) -> Row:
    try:
        figures = book.describe(book.admit(sheet.fields if sheet else {}))
    except Refusal:  # it was written for other house rules
        figures = say("challenge_unfit_sheet")
    return f"• {hero.name}: {clip(figures, 400)}"


def invitation(
    challenge: Challenge, hero: Hero, rival: Hero, title: str, sheets: Iterable[Row]
) -> Outgoing:
    by, number = challenge.by.id, challenge.id
    accept = AnswerPress(op="accept", by=by, challenge=number)
    decline = AnswerPress(op="decline", by=by, challenge=number)
    buttons = [
        button(say("accept_challenge_button"), accept, "success"),
        button(say("decline_challenge_button"), decline),
    ]
    terms = say("challenge_terms", title=title, rival=rival.name)
    return compose([_pair(hero, mention(rival.owner, rival.name)), *sheets, terms], [buttons])


def answered(hero: Hero, rival: Hero, answer: str) -> Outgoing:
    return compose([_pair(hero, rival.name), answer])
