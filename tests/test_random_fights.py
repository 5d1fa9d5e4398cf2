"""Random fights, legal and not, through the real chat, in every rulebook."""

import asyncio
import logging
import os
from contextlib import AsyncExitStack

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bot.rehearsal.chat import rehearsal
from bot.storage import fights
from rules import library
from rules.engine.journal import standing_entries

NAMES = ["Антон", "Марго", "Вера", "Олег", "Ирма", "Торин"]
DEEDS = """
бью кулаком в висок|дважды бью ножом в живот|достаю {thing}|бью {enemy} ногой|стреляю в сердце
даю очередь|перезаряжаю|бросаю {thing}|выпиваю эликсир|кусаю за шею|блокирую удар|уклоняюсь
делаю шаг к {enemy}|делаю четыре шага назад|отбегаю на двадцать метров|прыгаю|приседаю|падаю
хватаю за руку|кастую Щит|поддерживаю Щит|бросаю файербол|накладываю Слабость|кастую {thing}
кастую на себя Ускорение|кастую Фриз|кастую Лечение ран|снимаю заклинание|использую амулет
ухожу в Сумрак|выхожу из Сумрака|превращаюсь в волка|активирую Стремительность|открываю дверь
добиваю|пью кровь|вытаскиваю кол|принимаю защитную позицию|пытаюсь сбежать из боя|медитирую
кричу: «Сдавайся!»|хотел было выстрелить|Ход!|Кулуарная атака! Бью со спины|Атака! {enemy}
""".strip().replace("\n", "|").split("|")  # fmt: skip
COMMANDS = "/pass /roll /pause /resume /dispute /set /menu /status /log /substitute /away /end"
SECONDS = [30, 90, 700, 25 * 3600, 80 * 3600]
FOR_LATER = ("Новый бой", "Снять судью", "Настройки", "Помощь", "Словарь", "Правила", "Запомнить")


def timeless(board):
    """Undo restarts the clock of the turn that it reopens."""
    return board.but(opened_at=0, unix=0)


class RandomFight(RuleBasedStateMachine):
    def __init__(self, rulebook, runner, caplog):
        super().__init__()
        self.rulebook, self.run, self.caplog = rulebook, runner.run, caplog
        self.stack = AsyncExitStack()
        self.chat = self.run(self.stack.enter_async_context(rehearsal()))
        self.things = ["нож"]
        self.allowed = False

    def teardown(self):
        self.run(self.stack.aclose())

    @property
    def session(self):
        return self.run(self.chat.session())

    def say(self, name, text):
        return self.run(self.chat.write(name, text))

    def history(self):
        return self.run(fights.history(self.chat.app.services.db, self.session.fight))

    def join(self, name, random):
        fields = [f"сторона: {random.choice('АБВ')}"] if name not in NAMES[:2] else []
        for field in self.session.book.form:
            if field.choices and random.random() < 0.6:
                chosen = random.sample(field.choices, min(1 + field.many, len(field.choices)))
                fields.append(f"{field.label}: {', '.join(chosen)}")
                self.things += [choice.partition(" (")[0] for choice in chosen if field.many]
        self.say(name, "; ".join([f"/join {name}", *fields]))
        if name not in self.session.fight.seats:
            self.say(name, f"/join {name}")

    @initialize(
        size=st.integers(2, 6), refereed=st.booleans(), random=st.randoms(use_true_random=True)
    )
    def open(self, size, refereed, random):
        self.say("Судья", f"/fight {self.rulebook}")
        if refereed:
            self.say("Судья", "/referee")
        for name in NAMES[:size]:
            self.join(name, random)
        self.say("Судья", "/begin")
        for name in NAMES[:size] if self.session.board.phase == "intro" else ():
            self.say(name, "Стою у фонаря.")

    def post(self, name, random):
        deeds = ", ".join(random.choices(DEEDS, k=random.choice([1, 1, 2, 3, 5])))
        self.say(name, deeds.format(thing=random.choice(self.things), enemy=random.choice(NAMES)))

    def press_any(self, random, message, name):
        buttons = [b for b in message.buttons if not any(word in b.text for word in FOR_LATER)]
        if buttons:
            self.press(name, message, random.choice(buttons))

    def press(self, name, message, button):
        self.allowed |= button.text == "Разрешить"
        self.run(self.chat.press(name, message, button))

    def judge(self):
        session = self.session
        if session.fight.referee or not session.fight.draft:
            return session.fight.referee.name if session.fight.referee else "Админ"
        enemy = session.board.enemies(session.fight.draft.actor)[0]
        return session.fight.seats[enemy.name].player.name

    @rule(random=st.randoms(use_true_random=True), turns=st.integers(1, 6))
    def play_turns(self, random, turns):
        for _ in range(turns):
            session = self.session
            if not session.board.turn:
                return
            author = session.fight.seats[session.board.turn].player.name
            self.post(author, random)
            for _ in range(4):
                if card := self.run(self.chat.open_card()):
                    leave = [b for b in card.buttons if b.text == "Разрешить"]
                    button = leave[0] if leave and random.random() < 0.6 else card.buttons[0]
                    self.press(author if "🎲" in button.text else self.judge(), card, button)

    @rule(name=st.sampled_from(NAMES), random=st.randoms(use_true_random=True))
    def anyone_posts(self, name, random):
        self.post(name, random)

    @rule(random=st.randoms(use_true_random=True), presses=st.integers(1, 5))
    def buttons_are_pressed(self, random, presses):
        for _ in range(presses):
            pressable = [m for m in self.chat.transport.messages.values() if m.buttons]
            name = random.choice([self.judge(), self.judge(), random.choice(NAMES)])
            self.press_any(random, random.choice(pressable[-3:]), name)

    @rule(name=st.sampled_from(["Судья", *NAMES[:3]]), command=st.sampled_from(COMMANDS.split()))
    def anyone_commands(self, name, command):
        self.say(name, command)
        self.say("Антон", "/resume")

    @rule(random=st.randoms(use_true_random=True))
    def a_figure_is_set(self, random):
        self.say("Судья", "/set")
        for _ in range(3):
            menus = [m for m in self.chat.transport.messages.values() if m.buttons]
            dials = [m for m in menus if m.buttons[0].callback_data.startswith("d:")]
            if dials:
                self.press_any(random, dials[-1], "Судья")

    @rule(name=st.sampled_from(NAMES[2:]), random=st.randoms(use_true_random=True))
    def someone_comes_or_goes(self, name, random):
        if name in self.session.fight.seats:
            self.say(name, "/surrender")
        else:
            self.join(name, random)

    @rule(seconds=st.sampled_from(SECONDS))
    def time_passes(self, seconds):
        self.run(self.chat.wait(seconds))

    @rule()
    def undo_restores_the_exact_earlier_board(self):
        fight = self.session.fight
        if fight.referee and fight.undoable:
            earlier = {entry.seq: board for entry, board in self.history()}[fight.undoable - 1]
            self.say(fight.referee.name, "/undo")
            if len(earlier.fighters) == len(fight.seats):  # else a latecomer is seated again
                assert timeless(self.session.board) == timeless(earlier)

    @invariant()
    def nothing_crashed(self):
        crashes = [r for r in self.caplog.records if r.levelno >= logging.ERROR]
        assert not crashes, logging.Formatter().format(crashes[0])

    @invariant()
    def the_fight_waits_for_someone_who_can_act(self):
        session = self.session
        if session and session.board.phase == "combat":
            assert session.board.fighter(session.board.turn).standing

    @invariant()
    def no_turn_is_over_budget_or_blocked_without_leave(self):
        entries = standing_entries(entry for entry, _ in self.history()) if self.session else ()
        for turn in (entry.turn for entry in entries if entry.turn and not entry.turn.forfeited):
            if turn.total > turn.budget or any(warning.blocks for warning in turn.warnings):
                assert turn.allowed_by and self.allowed


@pytest.mark.parametrize("rulebook", library.names())
def test_random_fights_break_nothing(rulebook, caplog):
    budget = settings(
        max_examples=int(os.environ.get("RANDOM_FIGHTS", "8")),
        stateful_step_count=20,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    with asyncio.Runner() as runner:
        run_state_machine_as_test(lambda: RandomFight(rulebook, runner, caplog), settings=budget)
