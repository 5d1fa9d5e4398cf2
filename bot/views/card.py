"""The card: one short reply to a post."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from aiogram.utils.formatting import Bold, Italic, Text

from bot.models.outgoing import Button, Outgoing, Style
from bot.views.dice import roll_line
from bot.views.fixes import fixes, near_misses
from bot.views.layout import Keyboard, Row, button, clip, compose, fitted
from bot.views.mentions import confirmers
from bot.views.presses import CardOp, CardPress
from bot.views.teach import remembering
from bot.words import say
from models.assessment import Line
from models.note import Note
from models.reading import NearMiss
from rules.engine import packs
from rules.engine.card import Card
from rules.engine.changes import changes
from rules.engine.session import Session
from rules.kit.monsters import unsigned
from rules.kit.phrases import number

_MOST_LINES = 15
_MOST_NOTES = 8


def card_button(
    session: Session,
    card: Card,
    label: str,
    op: CardOp,
    item: int = 0,
    option: int = 0,
    style: Style | None = None,
) -> Button:
    fight, revision = session.fight.id, card.draft.revision
    press = CardPress(fight=fight, revision=revision, op=op, item=item, option=option)
    return button(label, press, style)


def draft_card(session: Session, card: Card, menu: tuple[str, Keyboard] | None = None) -> Outgoing:
    """`menu` is a prompt and buttons that take the place of all but the confirming one."""
    rows = list(
        card_rows(
            session, card, say("turn_number", n=card.draft.serial) if card.draft.serial else ""
        )
    )
    rows += _waiting_for(session, card)
    keyboard: Keyboard
    if menu:
        rows += ["", Italic(menu[0])]
        keyboard = [
            list(_confirming(session, card)),
            remembering(session, card),
            *menu[1],
        ]
    else:
        keyboard = list(_keyboard(session, card))
    first = next((part.message_id for part in card.draft.post.parts), 0)
    return compose(rows, keyboard, reply_to=first if first > 0 else None)


def preview_card(session: Session, card: Card) -> Outgoing:
    questions = [f"❓ {question.prompt}" for question in card.unanswered]
    title = "" if session.board.sheetless else say("preview_title")
    return compose([*card_rows(session, card, title), *questions])


def tally(total: float, budget: float, unit: str) -> str:
    return say("tally", total=number(total), budget=number(budget), unit=unit).rstrip()


def card_rows(session: Session, card: Card, title: str) -> Iterator[Row]:
    assessment, draft = card.assessment, card.draft
    name = "" if session.board.sheetless else packs.title(session.board, draft.actor)
    sums = "" if draft.refusal else tally(assessment.total, assessment.budget, session.book.unit)
    arithmetic = f" ({assessment.arithmetic})" if assessment.arithmetic else ""
    yield Text(Bold(" · ".join(filter(None, (name, title, sums)))), arithmetic)
    yield from _priced(assessment.lines)
    if not assessment.lines and not draft.refusal:
        yield say("no_actions") if draft.post.parts else say("empty_turn")
    if misses := near_misses(session, card):
        yield say("not_counted") + ", ".join(map(_missed, misses.values()))
    yield from _changed(session, card)
    yield ""
    yield from map(roll_line, session.dice_of(draft)[:_MOST_NOTES])
    warnings = sorted(assessment.warnings, key=lambda warning: not warning.blocks)
    if draft.allowed_by:
        warnings = [warning.but(blocks=False) for warning in warnings]
    yield from few(warnings)
    if card.blocked and assessment.outcomes:
        yield Italic(say("if_allowed"))
    yield from few(assessment.outcomes)
    yield from few(assessment.notes)
    if draft.allowed_by:
        yield say("allowed_by", by=draft.allowed_by)


def few(notes: Sequence[Note], most: int = _MOST_NOTES) -> Iterator[Row]:
    """The first notes, and always the first of each code."""
    firsts = {note.code: note for note in reversed(notes) if note.code}.values()
    shown = [*notes[:most], *(note for note in firsts if note not in notes[:most])]
    yield from (note.but(text=note.text[:600]) for note in shown)
    if len(notes) > len(shown):
        yield say("and_more", n=len(notes) - len(shown))


def _priced(lines: Sequence[Line]) -> Iterator[Row]:
    for line in lines[:_MOST_LINES]:
        quote = Italic(f" «{clip(line.action.quote, 32)}»") if line.action.quote else ""
        doubt = " (?)" if line.action.doubtful else ""
        yield Text(Bold(number(line.cost)), "  ", clip(line.label, 60), quote, doubt)
    if rest := lines[_MOST_LINES:]:
        more = say("and_more_actions", n=len(rest))
        yield Text(Bold(number(sum(line.cost for line in rest))), "  ", more)


def _changed(session: Session, card: Card) -> Iterator[Row]:
    draft = card.draft
    since = max(0, len(draft.corrections) - _MOST_NOTES)
    made = changes(draft.reading, draft.corrections, session.book.kinds, since)
    for by, own in groupby(made, key=lambda change: change.by):
        yield Italic(clip(f"✎ {by}: {'; '.join(map(str, own))}", 200))


def _missed(miss: NearMiss) -> str:
    """Another reason is only the reader's guess, and a poor one when the miss is this likely."""
    return f"«{clip(miss.action.quote, 32)}»" + say("intention") * (miss.reason == "intention")


def _waiting_for(session: Session, card: Card) -> Iterator[Row]:
    if session.fight.dispute:
        yield say("card_disputed")
    if card.unanswered:
        yield Bold(f"❓ {card.unanswered[0].prompt}")
    if session.book.ruleset.notify and (called := confirmers(session, card.draft.actor)):
        yield Text(say("confirmed_by"), called)


def _confirming(session: Session, card: Card) -> Iterator[Button]:
    if card.ready:
        yield card_button(session, card, say("accept_button"), "ok", style="success")
    elif card.throw:
        label = say("throw_button", dice=card.throw.expression.removeprefix("1"))
        yield card_button(session, card, label, "throw", style="primary")
    elif card.blocked and card.assessment.forfeit:
        yield card_button(session, card, card.assessment.forfeit.label, "forfeit", style="danger")


def _keyboard(session: Session, card: Card) -> Iterator[Sequence[Button]]:
    yield from _answers(session, card)
    main = list(_confirming(session, card))
    priced = not card.draft.refusal
    if card.blocked and card.warns("over_budget") and not card.last:
        main.append(card_button(session, card, say("trim_button"), "trim", style="primary"))
    if priced:
        main.append(card_button(session, card, say("edit_button"), "edit"))
    main.append(card_button(session, card, say("give_back_button"), "back"))
    yield from fitted(main)
    yield from fitted(card_button(session, card, *fix) for fix in fixes(session, card))
    extras = [card_button(session, card, say("add_other_button"), "adding")] if priced else []
    if card.blocked and priced and (session.fight.referee or session.fight.dispute):
        extras.append(card_button(session, card, say("allow_button"), "allow"))
    if not session.fight.dispute and not session.fight.pause:
        extras.append(card_button(session, card, say("dispute_button"), "dispute"))
    yield from fitted(extras)
    yield remembering(session, card)


def _answers(session: Session, card: Card) -> Iterator[Sequence[Button]]:
    for place, question in enumerate(card.assessment.questions):
        if question in card.unanswered[:1] or (question.on_card and not card.unanswered):
            chosen = question.answer(card.draft.answers)
            doer, key = unsigned(question.key)
            instead = f"{doer} → " if doer else say("other_target")
            instead *= key == "target" and chosen is not None
            yield from fitted(
                card_button(session, card, instead + option.label, "answer", place, index)
                for index, option in enumerate(question.options)
                if option.value != chosen
            )
        elif question.key not in card.draft.answers:
            yield [
                card_button(session, card, f"→ {option.label}", "answer", place, index)
                for index, option in enumerate(question.options)
                if option.value == question.rival
            ]
