"""The lobby, the pinned status card and its menu."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from aiogram.utils.formatting import Bold, Code, DateTime, ExpandableBlockQuote, Text

from bot.models.outgoing import Button, Outgoing
from bot.views.layout import MAX_TEXT, Row, button, clip, compose, fitted
from bot.views.presses import CommandPress, FightPress, SheetPress
from bot.views.results import move_button, next_buttons, verdict
from bot.views.rules import switch_label
from models.board import Fighter, Status
from rules.dice import seal
from rules.engine import flow
from rules.engine.session import Session
from rules.kit.phrases import capital, fill, listed
from rules.kit.rulebook import MOSCOW

_STATUSES: dict[Status, str] = {
    "active": "",
    "down": "без сознания",
    "beast": "Зверь",
    "torpor": "в торпоре",
    "fled": "{who:вышел|вышла} из боя",
    "defeated": "{who:повержен|повержена}",
}
_ROOM_FOR_FIGHTERS = MAX_TEXT - 1400


def command_button(session: Session, label: str, name: str, arguments: str = "") -> Button:
    return button(label, CommandPress(name=name, arguments=arguments, fight=session.fight.id))


def _name(fighter: Fighter[Any]) -> Text:
    status = fill(_STATUSES[fighter.status], who=fighter)
    side = f" ({fighter.side})" if fighter.side != fighter.name else ""
    return Text(Bold(fighter.name), side, f" — {status}" if status else "")


def _referee(session: Session) -> str:
    referee = session.fight.referee
    return f"Судья: {referee.name}" if referee else "Судьи нет: ходы принимает противник."


def lobby_message(session: Session) -> Outgoing:
    board, book, fight = session.board, session.book, session.fight
    room = _ROOM_FOR_FIGHTERS // max(1, len(board.fighters))
    roster = [Text("• ", _name(f), ": ", clip(book.describe(f.own), room)) for f in board.fighters]
    rows: list[Row] = [Bold(f"⚔️ {book.ruleset.title}"), _referee(session), "", *roster, ""]
    # A folded quotation shows its first three lines.
    sealed = ExpandableBlockQuote(
        "🎲 Кубики можно проверить.\nКлюч бросков выбран заранее.\nЯ раскрою его в конце боя.\n",
        f"Отпечаток ключа кубиков: {seal(fight.seeds[0])}",
    )
    if board.phase != "lobby":
        return compose([*rows, sealed])
    example = Text("Жмите «Вступить» или пишите: ", Code(f"/join {book.wording.sheet_example}"))
    switches = [
        [button(switch_label(s, fight.settings), FightPress(fight=fight.id, op="switch", number=n))]
        for n, s in enumerate(book.wording.switches)
        if s.lobby
    ]
    keyboard = [
        [
            button("Вступить", SheetPress(fight=fight.id, user=0, op="saved"), "primary"),
            button("Новый герой", SheetPress(fight=fight.id, user=0, op="new")),
        ],
        [command_button(session, "Судить", "referee"), command_button(session, "Начать", "begin")],
        *switches,
        [command_button(session, "Правила", "rules"), command_button(session, "Меню", "menu")],
    ]
    return compose([*rows, example, "", sealed], keyboard)


def status_message(session: Session) -> Outgoing:
    board, book = session.board, session.book
    stage = f" · раунд {board.round}" if board.phase != "intro" else ""
    rows: list[Row] = [Bold(f"{book.ruleset.title}{stage}"), *_situation(session)]
    rows += [f"{capital(f.label)}: {clip(f.value, 300)}" for f in book.overview(board)]
    room = _ROOM_FOR_FIGHTERS // max(1, len(board.fighters))
    for fighter in board.fighters:
        figures = (f"{capital(f.label)}: {f.value}" for f in book.figures(board, fighter.name))
        text = "\n".join(figures)
        rows += ["", _name(fighter), text if len(text) <= room else text[:room] + "…"]
    buttons = [*next_buttons(session), command_button(session, "Меню", "menu")]
    return compose([*rows, "", _referee(session)], fitted(buttons), pin=session.live)


def _situation(session: Session) -> Iterator[Row]:
    fight, board = session.fight, session.board
    if not session.live:
        yield f"🏁 {verdict(board.winners)}"
    elif board.turn:
        yield f"▶ Ходит {board.turn}"
    elif awaited := session.book.awaited(board):
        yield f"Ждём пост: {listed(awaited)}"
    if fight.dispute:
        yield "⚖️ Идёт спор."
    if fight.pause:
        until = fight.pause.until
        yield Text("⏸ Пауза", *((", конец: ", _moment(session, until)) if until else ()))
    for deadline in [] if fight.frozen else flow.waiting_deadlines(session):
        if deadline.shown_as:
            when = _moment(session, fight.origin + deadline.at)
            yield Text(f"⏳ {capital(deadline.shown_as)}: ", when)


def _moment(session: Session, uptime: float) -> Text:
    """Clients count down to it themselves, so the card needs no ticking edits."""
    unix = round(session.world.now - session.world.uptime + uptime)
    offset = session.book.utc_offset
    zone = "МСК" + (f"{offset - MOSCOW:+g}" if offset != MOSCOW else "")
    fallback = datetime.fromtimestamp(unix + offset * 3600, UTC).strftime(f"%d.%m в %H:%M {zone}")
    return DateTime(fallback, unix_time=unix, date_time_format="r")


def menu_message(session: Session) -> Outgoing:
    fight, phase = session.fight, session.board.phase

    def plain(label: str, name: str, arguments: str = "") -> Button:
        return command_button(session, label, name, arguments)

    def once(label: str, name: str) -> Button:
        return button(label, CommandPress(name=name, fight=fight.id, head=fight.head))

    buttons = []
    if phase == "lobby":
        buttons += [once("Выйти из списка", "surrender"), once("Отменить бой", "end")]
    elif session.live:
        buttons += [
            once("Пас", "pass"),
            *([once("Пропустить бойца", "skip")] if fight.referee else ()),
            plain("Продолжить", "resume") if fight.pause else plain("Пауза", "pause"),
            plain("Отложить", "postpone"),
            once("Отменить ход", "undo"),
            plain("Открыть спор", "dispute"),
            plain("Правка цифр", "set"),
            plain("Замена игрока", "substitute"),
            once("Сдаться", "surrender"),
            once("Закончить бой", "end"),
            plain("Войти в бой", "join"),
        ]
    else:
        buttons += [plain("Новый бой", "fight"), once("Отменить ход", "undo")]
    buttons += [once("Вернуть отменённое", "redo")] if fight.redoable else []
    buttons += [
        plain("Снять судью", "referee", "-") if fight.referee else plain("Судить", "referee"),
        plain("Табло", "status"),
        plain("Кубик d20", "roll"),
        plain("Черновик", "check"),
        plain("Отчёт", "log"),
        plain("Журнал JSON", "log", "json"),
        plain("Статистика", "stats"),
        plain("Правила", "rules"),
        plain("Словарь чата", "teach"),
        plain("Настройки", "settings"),
        plain("Удалить данные", "erase"),
        plain("Помощь", "help"),
    ]
    moves = (move_button(session, move) for move in session.book.moves(session.board))
    return compose(["Что сделать?"], [*fitted(moves), *fitted(buttons)])
