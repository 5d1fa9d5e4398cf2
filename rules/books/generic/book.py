from collections.abc import Mapping

from models.assessment import Assessment
from models.board import Fighter
from models.flow import Cause, Deadline, Dial, Figure, Standing, Step
from models.reading import Reading
from models.scene import Person, Scene, Taught, Term, Thing
from rules.books.generic import articles, clock, sheet
from rules.books.generic.assess import assess
from rules.books.generic.ruleset import GenericRuleset
from rules.books.generic.state import GenericBoard, Own, Table
from rules.books.generic.turn import Turn
from rules.kit.order import finish_if_decided, next_turn
from rules.kit.rulebook import Rulebook
from rules.kit.ruleset import Article, SheetField


class Generic(Rulebook[GenericRuleset, Own, Table]):
    ruleset_type = GenericRuleset
    board_type = GenericBoard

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

    def empty_table(self) -> Table:
        return Table()

    def admit(self, fields: Mapping[str, str]) -> Own:
        return sheet.admit(self.ruleset, fields)

    def describe(self, own: Own) -> str:
        return sheet.describe(own)

    def person(self, fighter: Fighter[Own]) -> Person:
        return super().person(fighter).but(arms=tuple(fighter.own.gear))

    def scene(self, board: GenericBoard, actor: str) -> Scene:
        scene, actions = super().scene(board, actor), self.ruleset.actions.items()
        words = (
            Taught(phrase=phrase, kind=name)
            for name, action in actions
            if not action.spell
            for phrase in action.words or (name,)
        )
        return scene.but(
            taught=(*scene.taught, *words),
            spells=tuple(Term(name=name, spellings=a.words) for name, a in actions if a.spell),
            gear=tuple(Thing(name=item) for item in board.fighter(actor).own.gear),
        )

    def assess(
        self,
        board: GenericBoard,
        actor: str,
        reading: Reading,
        answers: Mapping[str, str],
        dice: Mapping[str, int],
    ) -> Assessment[GenericBoard]:
        return assess(Turn(self.ruleset, board, actor, answers, dice), reading)

    def advance(self, board: GenericBoard, cause: Cause) -> Step[GenericBoard]:
        if board.phase == "over":
            return Step(board)
        step = Step(board)
        if cause.kind == "deadline":
            step = clock.ring(self.ruleset.clock, board, cause.key)
        elif cause.kind == "turn" and cause.key != "skip":
            step = Step(board.with_own(cause.who, late=0))
        board = finish_if_decided(step.board)
        turn_over = cause.kind == "turn" or not (board.turn and board.fighter(board.turn).standing)
        if board.phase != "over" and turn_over:
            board = next_turn(board.but(table=Table()))
        return Step(board, step.notes, step.skip)

    def deadlines(self, board: GenericBoard, drafting: bool) -> tuple[Deadline, ...]:
        return () if drafting else clock.deadlines(self.ruleset.clock, board)

    def standing(self, board: GenericBoard, who: str) -> Standing:
        return Standing(budget=board.fighter(who).own.budget)

    def figures(self, board: GenericBoard, who: str) -> tuple[Figure, ...]:
        return tuple(sheet.figures(board, who))

    def dials(self, board: GenericBoard, who: str) -> tuple[Dial, ...]:
        return tuple(sheet.dials(self.ruleset, board, who))

    def adjust(self, board: GenericBoard, who: str, key: str, value: str) -> GenericBoard:
        return sheet.adjust(self.ruleset, board, who, key, value)
