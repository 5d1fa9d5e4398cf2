"""The chat's dictionary, and the card's offer to remember a correction."""

from collections.abc import Mapping, Sequence
from typing import Literal
from zlib import crc32

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Bold

import nlp
from bot.models.outgoing import Button, Outgoing
from bot.views.layout import Row, button, clip, compose, fitted, in_rows
from bot.words import say
from models.action import Action
from models.scene import Taught
from rules.engine.card import Card
from rules.engine.corrections import overlay
from rules.engine.session import Session
from rules.house import teaching
from rules.kit.phrases import fold
from rules.kit.typed import teachable

_PAGE = 20
EXAMPLES: list[str] = say.tables["choices"]["lessons"]


class WordPress(CallbackData, prefix="w"):
    """Words and kinds go by their marks, since a list may change under an old message."""

    op: Literal["page", "forget", "mean"]
    word: int = 0
    number: int = 0  # a page, or the mark of a kind


class RememberPress(CallbackData, prefix="wr"):
    fight: int
    revision: int


def mark(text: str) -> int:
    return crc32(fold(text).encode())


def entry(taught: Taught, kinds: Mapping[str, str], *, lasts: bool = True) -> str:
    term = "" if lasts else say("this_fight_only")
    return f"«{taught.phrase}» — {teaching.meaning(taught, kinds) or taught.kind}{term}"


def dictionary(
    chats: Sequence[Taught], fights: Sequence[Taught], kinds: Mapping[str, str], page: int = 0
) -> Outgoing:
    taught = {fold(each.phrase): each for each in (*chats, *fights)}
    pages = in_rows((taught[phrase] for phrase in sorted(taught)), _PAGE) or [[]]
    page = max(0, min(page, len(pages) - 1))
    rows: list[Row] = [Bold(say("dictionary_title") if taught else say("dictionary_empty"))]
    rows += [entry(each, kinds, lasts=each in chats) for each in pages[page]]
    rows += ["", say("what_to_teach"), *(f"/teach {each}" for each in EXAMPLES)]
    keyboard = fitted(
        button(f"✕ {each.phrase}", WordPress(op="forget", word=mark(each.phrase), number=page))
        for each in pages[page]
    )
    if len(pages) > 1:
        following = WordPress(op="page", number=(page + 1) % len(pages))
        keyboard.append(
            [button(say("next_page_button", page=page + 1, pages=len(pages)), following)]
        )
    return compose(rows, keyboard)


def meanings(kinds: Mapping[str, str]) -> dict[int, str]:
    return {mark(name): name for name in (teaching.NOT_AN_ACTION, *kinds.values())}


def meaning_question(phrase: str, kinds: Mapping[str, str]) -> Outgoing:
    buttons = (
        button(name, WordPress(op="mean", word=mark(phrase), number=number))
        for number, name in meanings(kinds).items()
    )
    return compose([say("which_meaning", phrase=phrase)], in_rows(buttons, 3))


def learned_message(
    lessons: Sequence[Taught], kinds: Mapping[str, str], *, lasts: bool
) -> Outgoing:
    entries = [entry(each, kinds) for each in lessons]
    more = [say("and_more", n=len(entries) - _PAGE)] if len(entries) > _PAGE else []
    rows = (
        [say("learned_several"), *entries[:_PAGE], *more]
        if entries[1:]
        else [say("learned_one", entry=entries[0])]
    )
    rows += [] if lasts else [say("for_this_fight")]
    return compose(rows, [[button(say("dictionary_button"), WordPress(op="page"))]])


def remembering(session: Session, card: Card) -> list[Button]:
    lesson = lesson_of(session, card)
    if not lesson:
        return []
    text = entry(lesson.but(phrase=clip(lesson.phrase, 20)), session.book.kinds)
    press = RememberPress(fight=session.fight.id, revision=card.draft.revision)
    return [button(say("remember_button", entry=text), press)]


def lesson_of(session: Session, card: Card) -> Taught | None:
    """What the draft's last correction says about a word, if the chat does not know it yet."""
    last = card.draft.corrections[-1] if card.draft.corrections else None
    if not last or last.worded or not (last.op in ("remove", "count") or "kind" in last.changes):
        return None
    as_read = overlay(card.draft.reading)
    unknown = [miss.action for miss in as_read.misses if miss.reason == "unknown"]
    was = _at(last.anchor, [*as_read.actions, *unknown])
    now = _at(last.anchor, card.reading.actions)
    if not was or (now is None if was in unknown else now and now.kind == was.kind):
        return None
    is_swap = len(last.changes) > 1  # the bot's own second guess, which hangs on the context
    if was.name or was.words or is_swap:  # nor is a spell's name or a speech a word for a deed
        return None
    if not now and _says_nothing_of_the_word(session, card, was):
        return None
    lesson = Taught(phrase=nlp.lemma(was.quote), kind=now.kind if now else None)
    known = any(
        fold(t.phrase) == fold(lesson.phrase) and t.kind == lesson.kind
        for t in (*session.world.taught, *session.book.ruleset.taught)
    )
    return lesson if teachable(lesson.phrase) and not known else None


def _at(anchor: str, actions: Sequence[Action]) -> Action | None:
    return next((action for action in actions if action.anchor == anchor), None)


def _says_nothing_of_the_word(session: Session, card: Card, removed: Action) -> bool:
    """It may have been a repeat, a retelling, a close call, or the tail of a post over budget."""
    kinds = {each.kind for each in card.reading.actions}
    kinds |= {each.kind for each in session.board.past}
    if removed.kind in kinds or removed.doubtful or removed.zone or removed.weapon:
        return True
    before = session.card(card.draft.but(corrections=card.draft.corrections[:-1]))
    return before.warns("over_budget") and before.reading.actions[-1].anchor == removed.anchor
