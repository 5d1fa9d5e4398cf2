"""A hero's card, and the roster."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Bold, Code, Text

from bot.models.chat import ChatSettings
from bot.models.desk import Desk
from bot.models.hero import Hero
from bot.models.outgoing import Button, Outgoing, Style
from bot.models.record import HeroRecord
from bot.views import wear
from bot.views.history import page_buttons, score
from bot.views.layout import Row, button, clip, compose, fitted
from bot.views.presses import CommandPress
from bot.words import say
from models.note import Refusal
from rules import library
from rules.kit.phrases import counted, listed
from rules.kit.rulebook import AnyRulebook

HEROES_A_PAGE = 10


class HeroPress(CallbackData, prefix="he"):
    op: Literal["card", "new", "edit", "removing", "remove"]
    hero: int = 0
    rulebook: str = ""


class LogPress(CallbackData, prefix="hl"):
    op: Literal["page", "take_back"]
    hero: int
    number: int  # of a change; a page starts from it


class ApprovalPress(CallbackData, prefix="ha"):
    hero: int
    number: int  # of the request
    approves: bool


def about(hero: Hero, label: str, command: str, more: str = "") -> Button:
    """Runs a command on this hero."""
    return button(label, CommandPress(name=command, arguments=f"#{hero.id} {more}".strip()))


def _press(label: str, press: CallbackData, style: Style | None = None) -> Button:
    return button(say(f"{label}_button"), press, style)


def back_to_card(hero: Hero) -> Button:
    return _press("back", HeroPress(op="card", hero=hero.id))


def approval_buttons(hero: Hero, number: int) -> list[Button]:
    return [
        _press("approve", ApprovalPress(hero=hero.id, number=number, approves=True), "success"),
        _press("disapprove", ApprovalPress(hero=hero.id, number=number, approves=False)),
    ]


def title_of(rulebook: str, settings: ChatSettings) -> str:
    return str(library.open_rulebook(rulebook, settings.house.get(rulebook)).ruleset.title)


def described(desk: Desk, fields: dict[str, str]) -> str:
    try:
        return clip(desk.book.describe(desk.book.admit(fields)), 1200)
    except Refusal as refusal:
        return say("hero_sheet_unfit", why=refusal.note.text)


def saved_under(books: Iterable[AnyRulebook]) -> str:
    return say("hero_saved_under", titles=listed(f"«{book.ruleset.title}»" for book in books))


def _sheet_rows(hero: Hero, desk: Desk, settings: ChatSettings) -> Iterator[Row]:
    sheet = hero.accepted.get(desk.rulebook)
    also = ", ".join(sheet.nicknames) if sheet else ""
    yield Text(Bold(hero.name), clip(say("joined_nicknames", nicknames=also), 200) if also else "")
    if hero.owner.name and hero.chat != hero.owner.id:
        yield say("hero_player", name=clip(hero.owner.name, 64))
    if sheet:
        yield f"{desk.book.ruleset.title}: {described(desk, sheet.fields)}"
    if others := [title_of(name, settings) for name in hero.accepted if name != desk.rulebook]:
        yield say("hero_other_sheets", titles=", ".join(others))


def _fortune_rows(hero: Hero, desk: Desk, settings: ChatSettings) -> Iterator[Row]:
    here = hero.wear(desk.rulebook)
    yield say("hero_wounds", wounds=wear.wounds(here) or say("no"))
    if losses := "; ".join(wear.losses(here)):
        yield say("hero_losses", losses=clip(losses, 500))
    for rulebook, elsewhere in hero.fortune.wear.items():
        if rulebook != desk.rulebook:
            yield f"{title_of(rulebook, settings)}: {clip(wear.in_a_line(elsewhere), 200)}"
    yield say("hero_things", things=clip(counted(hero.fortune.things), 900) or say("no"))
    yield say("hero_experience", n=hero.experience)


def _record_row(record: HeroRecord) -> str:
    rating = "" if record.rating is None else say("hero_rating", n=record.rating)
    return say("hero_record", score=score(record), rating=rating)


def _request_rows(hero: Hero, desk: Desk) -> Iterator[Row]:
    if request := hero.request_under(desk.rulebook):
        key = "hero_request_declined" if request.declined else "hero_request_waits"
        yield say(key, sheet=described(desk, request.sheet.fields))


def card(
    hero: Hero, desk: Desk, record: HeroRecord, settings: ChatSettings, remarks: Sequence[Row]
) -> Outgoing:
    """In private it is only a sheet, unless the player runs a campaign there too."""
    has_life = hero.chat != hero.owner.id or settings.campaign or bool(hero.revision)
    life = [*_fortune_rows(hero, desk, settings), _record_row(record)]
    rows = [*_sheet_rows(hero, desk, settings), *_request_rows(hero, desk), ""]
    rows += life if has_life else [say("hero_lives_in_groups")]
    request = hero.request_under(desk.rulebook)
    masters = [
        *[about(hero, say("rest_button"), "rest")] * bool(hero.fortune.wear),
        about(hero, say("give_button"), "give"),
        _press("hero_log", LogPress(op="page", hero=hero.id, number=hero.revision)),
    ]
    keyboard = [
        approval_buttons(hero, request.number) if request else [],
        masters if has_life else [],
        [about(hero, say("to_challenge_button"), "challenge")] * (hero.chat != hero.owner.id),
        [
            _press("edit_hero", HeroPress(op="edit", hero=hero.id)),
            _press("remove_hero", HeroPress(op="removing", hero=hero.id)),
            _press("roster", CommandPress(name="heroes", arguments="1")),
        ],
    ]
    return compose([*rows, "", *remarks], keyboard)


def _roster_row(hero: Hero, rulebook: str) -> Text:
    facts = (
        clip(hero.owner.name, 30) if hero.chat != hero.owner.id else "",
        wear.wounds(hero.wear(rulebook)),
        say("roster_experience", n=hero.experience) if hero.experience else "",
        say("roster_waits") if hero.request and not hero.request.declined else "",
    )
    return Text("• ", Bold(hero.name), *(f" · {fact}" for fact in facts if fact))


def _cards(heroes: Iterable[Hero]) -> list[list[Button]]:
    return fitted(button(hero.name, HeroPress(op="card", hero=hero.id)) for hero in heroes)


def roster(heroes: Sequence[Hero], total: int, page: int, desk: Desk, *, private: bool) -> Outgoing:
    title = say("roster_own" if private else "roster_title", n=total)
    rows: list[Row] = [Bold(title), *(_roster_row(hero, desk.rulebook) for hero in heroes)]
    example = Text(say("roster_hint"), Code(f"/hero {desk.book.wording.sheet_example}"))
    campaign = [] if private else [_press("campaign", CommandPress(name="campaign"))]
    keyboard = [
        *_cards(heroes),
        page_buttons("heroes", page, more=page * HEROES_A_PAGE < total),
        [_press("make_hero", HeroPress(op="new")), *campaign],
    ]
    return compose([*(rows if heroes else [say("roster_empty")]), "", example], keyboard)


def own_heroes(heroes: Iterable[Hero]) -> Outgoing:
    more = [_press("make_hero", HeroPress(op="new")), _press("roster", CommandPress(name="heroes"))]
    return compose([say("your_heroes")], [*_cards(heroes), more])


def namesakes(heroes: Iterable[Hero], command: str) -> Outgoing:
    choices = (about(hero, f"{hero.name} ({hero.owner.name})", command) for hero in heroes)
    return compose([say("which_namesake")], fitted(choices))


def rulebook_choice(press: HeroPress, settings: ChatSettings) -> Outgoing:
    books = (
        [button(title_of(name, settings), press.model_copy(update={"rulebook": name}))]
        for name in library.names()
    )
    return compose([say("which_rulebook", unknown="")], list(books))


def removal_question(hero: Hero) -> Outgoing:
    remove = _press("confirm_removal", HeroPress(op="remove", hero=hero.id), "danger")
    key = "remove_own_hero" if hero.chat == hero.owner.id else "remove_hero"
    return compose([say(key, name=hero.name)], [[back_to_card(hero), remove]])
