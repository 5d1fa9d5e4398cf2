"""The rulebook as the engine sees it."""

from collections.abc import Iterable, Mapping

from models.action import Kind
from models.assessment import Assessment
from models.flow import Cause, Deadline, Dial, Figure, Move, Standing, Step, Treatment
from models.reading import Reading
from models.scene import Person, Scene
from rules.books.masquerade import (
    beast,
    carrying,
    course,
    dials,
    embrace,
    fallen,
    figures,
    listening,
    sheet,
    stalemate,
)
from rules.books.masquerade.assess import assess
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena, Character, Own, Table, budget_of
from rules.books.masquerade.turn import MasqueradeTurn
from rules.books.masquerade.words import say
from rules.kit.baggage import Supplies, Wear
from rules.kit.dials import Panel
from rules.kit.fields import Entry
from rules.kit.rulebook import Rulebook

_FIRST_KINDS = (Kind.STEP, Kind.STRIKE, Kind.SHOOT, Kind.DRAW, Kind.RELOAD, Kind.CAST, Kind.SPEAK)
_FOREIGN_KINDS = (Kind.AMULET, Kind.DISPEL, Kind.UPKEEP, Kind.TWILIGHT, Kind.MEDITATE, Kind.GUARD)


class Masquerade(Rulebook[Rules, Own, Table]):
    ruleset_type = Rules
    board_type = Arena
    table_type = Table
    turn_type = MasqueradeTurn
    say = say
    admits_outsiders = True

    def admit(self, fields: Mapping[str, str]) -> Own:
        return sheet.admit(self.ruleset, fields)

    def named_figures(self, own: Own) -> Mapping[str, float]:
        dots = {self.ruleset.discipline(key).name.lower(): n for key, n in own.dots.items()}
        return {"ОД": own.points, "хиты": own.hits, "кровь": own.blood, "броня": own.armour, **dots}

    def supplies(self, own: Own) -> Supplies:
        return carrying.supplies(own)

    def worn(self, own: Own, wear: Wear) -> Own:
        return carrying.worn(own, wear)

    def equipped(self, own: Own, thing: Entry) -> Own:
        return carrying.armed(own, sheet.read_weapon(self.ruleset, thing))

    def describe(self, own: Own) -> str:
        return sheet.describe(self.ruleset, own)

    def scene(self, board: Arena, actor: str) -> Scene:
        own, scene = board.fighter(actor).own, super().scene(board, actor)
        return scene.but(
            gear=listening.gear(own),
            spells=tuple(listening.spells(self.ruleset, own)),
            cues=tuple(listening.cues(self.ruleset, board, actor)),
            watched=listening.watched_terms(self.ruleset, own),
            announcements=listening.ANNOUNCEMENTS,
        )

    def person(self, fighter: Character) -> Person:
        clan = fighter.own.clan.lower()
        arms = tuple(thing.name for thing in listening.gear(fighter.own))
        return super().person(fighter).but(epithets=(clan,) if clan else (), arms=arms)

    def treat(self, board: Arena, actor: str, reading: Reading) -> Treatment:
        if board.phase == "lobby" and board.fighter(actor).standing:
            return listening.treat_in_lobby(self.ruleset, board, actor, reading)
        treatment = super().treat(board, actor, reading)
        return "pass" if treatment == "draft" and listening.is_bare_pass(reading) else treatment

    def is_post(self, board: Arena, actor: str, reading: Reading) -> bool:
        finishes = fallen.with_finishing(board, actor, reading) != reading
        return (
            super().is_post(board, actor, reading) or finishes or listening.implies_a_deed(reading)
        )

    def play(self, turn: MasqueradeTurn) -> Assessment[Arena]:
        return assess(turn)

    def advance(self, board: Arena, cause: Cause) -> Step[Arena]:
        rules = self.ruleset
        beast.refuse_giving_up(rules, board, cause)
        if cause.kind == "deadline":
            return self._time_is_up(board, cause)
        if cause.kind == "move":
            return self._pressed(board, cause)
        if board.phase == "over":
            return Step(board)
        if board.phase == "lobby":  # the lobby closes, or a sneak attack is recorded
            return course.begin(rules, board)
        if cause.kind == "joined":
            return course.admit_latecomer(rules, board, cause.who)
        if cause.kind == "turn":
            return course.end_turn(rules, embrace.start_clocks(board), cause.who)
        return course.proceed(rules, board)

    def _time_is_up(self, board: Arena, cause: Cause) -> Step[Arena]:
        if cause.key == embrace.KEY:
            return embrace.expire(board, cause.who)
        strict = self.ruleset.clock.strict
        note = say.note("time_is_up" if strict else "reminder", who=board.fighter(cause.who))
        return Step(board, (note,), skip=strict)

    def _pressed(self, board: Arena, cause: Cause) -> Step[Arena]:
        key, _, childe = cause.key.partition(":")
        if key == embrace.KEY:
            return embrace.give(board, cause.who, childe)
        if key == "part":
            return stalemate.part(self.ruleset, board)
        return Step(board.with_table(asking=False), (say.note("fight_goes_on"),))

    def deadlines(self, board: Arena, drafting: bool) -> tuple[Deadline, ...]:
        embraces = tuple(embrace.deadlines(self.ruleset, board))
        if drafting or not board.turn:
            return embraces
        clock = self.ruleset.clock
        at, title = board.opened_at + clock.turn, say("turn_deadline") if clock.strict else ""
        return (Deadline(key="turn", at=at, who=board.turn, shown_as=title), *embraces)

    def moves(self, board: Arena) -> tuple[Move, ...]:
        table = board.table
        asking = board.phase == "combat" and table.asking and not (table.hurt or table.fed)
        keys = ("part", "go_on") if asking else ()
        answers = (Move(key=key, label=say(f"move_{key}"), urgent=True) for key in keys)
        return (*answers, *embrace.moves(board))

    def standing(self, board: Arena, who: str) -> Standing:
        return Standing(budget=budget_of(board, who))

    def overview(self, board: Arena) -> tuple[Figure, ...]:
        return figures.overview(self.ruleset, board)

    def figures(self, board: Arena, who: str) -> tuple[Figure, ...]:
        return figures.figures(self.ruleset, board, who)

    def panel(self, panel: Panel[Own, Table]) -> Iterable[Dial]:
        return dials.dials(self.ruleset, panel)

    @property
    def kinds(self) -> Mapping[str, str]:
        names = {**super().kinds, Kind.CAST: say("discipline"), Kind.SPEAK: say("word")}
        ordered = dict.fromkeys((*_FIRST_KINDS, *names))
        return {kind: names[kind] for kind in ordered if kind not in _FOREIGN_KINDS}
