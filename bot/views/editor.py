"""The menus behind «Исправить»: they stay open from one change to the next."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from bot.models.outgoing import Button
from bot.views.card import card_button
from bot.views.layout import Keyboard, clip, fitted, in_rows
from bot.views.presses import CardOp
from bot.words import say
from models.action import Action, Kind
from rules.engine import packs
from rules.engine.card import Card
from rules.engine.session import Session
from rules.kit.pricing import label
from rules.kit.words import ZONES

Menu = tuple[str, Keyboard]

_PAGE = 8
_AIMED = {Kind.STRIKE, Kind.BITE, Kind.SHOOT, Kind.BURST, Kind.THROW, Kind.CAST, Kind.AMULET}
_TARGETED = _AIMED | {Kind.GRAB, Kind.TAKEDOWN, Kind.SWEEP, Kind.ITEM, Kind.FINISH, Kind.DRINK}
_SPELLS_A_PAGE = 12


def details(session: Session, card: Card, action: Action) -> dict[CardOp, Mapping[Any, str]]:
    """Each detail that suits the action: its values and their labels. An op names its field."""
    found: dict[CardOp, Mapping[Any, str]] = {"count": {n: f"×{n}" for n in range(1, 6)}}
    if action.kind in (Kind.STEP, Kind.RUN):
        found["steps"] = {n: say("steps", n=n) for n in (1, 2, 3, 4, 6, 8)}
    if action.kind == Kind.TWILIGHT:
        found["layer"] = {0: say("leave_twilight"), **{n: say("layer", n=n) for n in range(1, 5)}}
    if action.kind in _AIMED or action.kind not in set(Kind):
        found["zone"] = ZONES
    if action.kind == Kind.STRIKE:
        found["means"] = {"blunt": say("blunt"), "blade": say("blade")}
    if action.kind in _TARGETED:
        found["target"] = {f.name: say("target", name=f.name) for f in session.board.fighters}
    if action.by:
        pack = packs.pack_of(session.board, action.by)
        found["by"] = {
            name: say("doer", name=name) for name in pack if session.board.fighter(name).standing
        }
    if action.kind == Kind.CAST:
        spells = session.book.scene(session.board, action.by or card.draft.actor).spells
        found["spell"] = {spell.name: spell.name for spell in spells}
    return found


def _back(session: Session, card: Card, op: CardOp = "edit") -> list[Button]:
    return [card_button(session, card, say("back_button"), op)]


def _titled(session: Session, action: Action) -> str:
    named = label(action, session.book.kinds.get(action.kind, ""))
    return f"{action.by}: {named}" if action.by else named


def _overview(session: Session, card: Card, page: int) -> Menu:
    def press(text: str, op: CardOp, item: int = 0) -> Button:
        return card_button(session, card, text, op, item)

    actions = [
        [
            press(f"✎ {_titled(session, action)}", "detail", place),
            press(say("replace_button"), "kinds", place),
            press(say("remove_button"), "drop", place),
        ]
        for place, action in enumerate(card.reading.actions)
    ]
    questions = [
        [press(f"✎ {question.prompt}", "asking", place)]
        for place, question in enumerate(card.assessment.questions)
    ]
    pages = in_rows([*actions, *questions], _PAGE) or [[]]
    more = [press(say("more_button"), "edit", (page + 1) % len(pages))] if len(pages) > 1 else []
    last_row = [press(say("add_action_button"), "adding"), *more, *_back(session, card, "main")]
    return say("what_to_correct"), [*pages[page % len(pages)], last_row]


def _detail(session: Session, card: Card, place: int) -> Menu:
    action = card.reading.actions[place]

    def rows() -> Iterator[Sequence[Button]]:
        for op, values in details(session, card, action).items():
            if op == "spell":
                yield [card_button(session, card, say("pick_spell_button"), "spells", place)]
                continue
            marks = ("• " * (getattr(action, op) == value) + text for value, text in values.items())
            yield from fitted(
                card_button(session, card, text, op, place, index)
                for index, text in enumerate(marks)
            )

    return say("refine_action", action=_named(action)), [*rows(), _back(session, card)]


def _spells(session: Session, card: Card, place: int, page: int) -> Menu:
    """The author's own come first, and then the catalogue."""
    action = card.reading.actions[place]
    names = enumerate(details(session, card, action).get("spell", {}))
    buttons = (card_button(session, card, name, "spell", place, index) for index, name in names)
    pages = in_rows(buttons, _SPELLS_A_PAGE) or [[]]
    more = card_button(session, card, say("more_button"), "spells", place, (page + 1) % len(pages))
    last_row = [more] * (len(pages) > 1) + _back(session, card)
    return say("which_spell"), [*fitted(pages[page % len(pages)]), last_row]


def _named(action: Action) -> str:
    return f"«{clip(action.quote or label(action), 40)}»"


def _kind_buttons(session: Session, card: Card, op: CardOp, place: int) -> Keyboard:
    names = enumerate(session.book.kinds.values())
    buttons = (card_button(session, card, name, op, place, index) for index, name in names)
    return [*in_rows(buttons, 3), _back(session, card)]


def _kinds(session: Session, card: Card, place: int) -> Menu:
    prompt = say("which_kind", action=_named(card.reading.actions[place]))
    return prompt, _kind_buttons(session, card, "kind", place)


def _adding(session: Session, card: Card, place: int) -> Menu:
    return say("what_to_add"), _kind_buttons(session, card, "add", place)


def _asking(session: Session, card: Card, place: int) -> Menu:
    question = card.assessment.questions[place]
    chosen = question.answer(card.draft.answers)
    buttons = (
        card_button(session, card, "• " * (o.value == chosen) + o.label, "choose", place, index)
        for index, o in enumerate(question.options)
    )
    return question.prompt, [*fitted(buttons), _back(session, card)]


_MENUS: dict[CardOp, Callable[[Session, Card, int], Menu]] = {
    "edit": _overview,
    "detail": _detail,
    "kinds": _kinds,
    "adding": _adding,
    "asking": _asking,
}
PAGES = (*_MENUS, "spells")


def menu(session: Session, card: Card, op: CardOp, item: int = 0, option: int = 0) -> Menu:
    return (
        _spells(session, card, item, option) if op == "spells" else _MENUS[op](session, card, item)
    )


def menu_after(session: Session, card: Card, op: CardOp, item: int) -> Menu:
    """Where the editor stands once this change is made."""
    place = len(card.reading.actions) - 1 if op == "add" else item
    action = card.reading.actions[place] if op in ("add", "kind") else None
    if (
        action
        and action.kind == Kind.CAST
        and not action.spell
        and details(session, card, action)["spell"]
    ):
        return _spells(session, card, place, 0)
    if op in ("count", "zone", "steps", "layer", "target", "means", "by"):
        return _detail(session, card, item)
    return _overview(
        session,
        card,
        0 if op == "choose" else min(place, max(len(card.reading.actions) - 1, 0)) // _PAGE,
    )
