from collections.abc import Iterable, Mapping

from models.assessment import Assessment, Throw
from models.board import Fighter
from models.flow import Cause, Deadline, Dial, Figure, Standing, Step
from models.note import Note
from models.reading import Reading
from models.scene import Person, Scene, Taught, Term, Thing
from rules.books.generic import (
    articles,
    carrying,
    clock,
    course,
    dials,
    entrance,
    figures,
    pools,
    sheet,
    sums,
)
from rules.books.generic.assess import assess
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Arena, Own, Table
from rules.books.generic.turn import GenericTurn
from rules.books.generic.words import say
from rules.kit.baggage import Supplies, Wear
from rules.kit.dials import Panel
from rules.kit.fields import Entry
from rules.kit.rulebook import Rulebook
from rules.kit.ruleset import Article, SheetField


class Generic(Rulebook[Rules, Own, Table]):
    ruleset_type = Rules
    board_type = Arena
    table_type = Table
    turn_type = GenericTurn
    say = say

    @property
    def utc_offset(self) -> float:
        return self.ruleset.clock.utc_offset

    @property
    def unit(self) -> str:
        return self.ruleset.unit

    @property
    def form(self) -> tuple[SheetField, ...]:
        return sheet.form(self.ruleset, self.wording.form)

    @property
    def kinds(self) -> Mapping[str, str]:
        return {**{name: name for name in self.ruleset.actions}, **super().kinds}

    def articles(self) -> tuple[Article, ...]:
        return articles.articles(self.ruleset)

    def admit(self, fields: Mapping[str, str]) -> Own:
        return sheet.admit(self.ruleset, fields)

    def named_figures(self, own: Own) -> Mapping[str, float]:
        stats = {name: own.stat(name) for name in own.stats}
        return {"здоровье": own.health, "бюджет": own.budget, **own.pools, **stats}

    def supplies(self, own: Own) -> Supplies:
        return carrying.supplies(own)

    def worn(self, own: Own, wear: Wear) -> Own:
        return carrying.worn(own, wear)

    def equipped(self, own: Own, thing: Entry) -> Own:
        if sheet.has_figures(thing):
            raise say.refusal("gear_has_no_figures", name=thing.title)
        return own.but(gear=(*own.gear, thing.title))

    def doubts(self, own: Own) -> tuple[Note, ...]:
        return tuple(say.note("gear_has_no_figures", name=name) for name in own.unread[:1])

    def describe(self, own: Own) -> str:
        return sheet.describe(self.ruleset, own)

    def person(self, fighter: Fighter[Own]) -> Person:
        return super().person(fighter).but(arms=tuple(fighter.own.gear))

    def scene(self, board: Arena, actor: str) -> Scene:
        scene, actions = super().scene(board, actor), self.ruleset.actions.items()
        words = (
            Taught(phrase=phrase, kind=name)
            for name, action in actions
            if not action.spell
            for phrase in dict.fromkeys((name, *action.words))
        )
        return scene.but(
            taught=(*scene.taught, *words),
            spells=tuple(Term(name=name, spellings=a.words) for name, a in actions if a.spell),
            own_spells=True,
            cues=(*scene.cues, *pools.cues(self.ruleset)),
            gear=tuple(Thing(name=item) for item in board.fighter(actor).own.gear),
        )

    def is_post(self, board: Arena, actor: str, reading: Reading) -> bool:
        """The board's past knows no target for an attack that the chat's rules have added."""
        answers = reading.retorts and bool(board.fighter(actor).own.incoming)
        named = (miss for miss in reading.misses if miss.action.kind in self.ruleset.actions)
        return (
            answers or any(miss.is_open for miss in named) or super().is_post(board, actor, reading)
        )

    def play(self, turn: GenericTurn) -> Assessment[Arena]:
        return assess(turn)

    def entry_throws(self, board: Arena, who: str) -> tuple[Throw, ...]:
        return tuple(entrance.throws(self.ruleset, board.fighter(who)))

    def advance(self, board: Arena, cause: Cause) -> Step[Arena]:
        return course.advance(self.ruleset, board, cause)

    def deadlines(self, board: Arena, drafting: bool) -> tuple[Deadline, ...]:
        return () if drafting else clock.deadlines(self.ruleset.clock, board)

    def standing(self, board: Arena, who: str) -> Standing:
        return Standing(budget=sums.budget(self.ruleset, board, who).value)

    def figures(self, board: Arena, who: str) -> tuple[Figure, ...]:
        return tuple(figures.figures(self.ruleset, board, who))

    def panel(self, panel: Panel[Own, Table]) -> Iterable[Dial]:
        return dials.dials(self.ruleset, panel)
