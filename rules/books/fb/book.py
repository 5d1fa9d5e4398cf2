"""The forum fight as the engine sees it."""

from collections.abc import Mapping

from models.action import Kind
from models.assessment import Assessment
from models.flow import Cause, Deadline, Dial, Figure, Move, Standing, Step, Treatment
from models.reading import Reading
from models.scene import Person, Scene
from rules.books.fb import assess, clocks, course, dials, gear, mentions, sheet
from rules.books.fb.deeds import UNTIE
from rules.books.fb.ruleset import ForumRules
from rules.books.fb.state import ForumBoard, ForumFighter, Hero, Table
from rules.kit.rulebook import Rulebook

_FOREIGN_KINDS = {Kind.BURST, Kind.UPKEEP, Kind.TWILIGHT, Kind.UNSTAKE, Kind.FINISH, Kind.DRINK}


class ForumFight(Rulebook[ForumRules, Hero, Table]):
    ruleset_type = ForumRules
    board_type = ForumBoard
    counts_points = False

    def empty_table(self) -> Table:
        return Table()

    def admit(self, fields: Mapping[str, str]) -> Hero:
        return sheet.admit(fields, self.ruleset)

    def describe(self, own: Hero) -> str:
        return sheet.describe(own)

    def scene(self, board: ForumBoard, actor: str) -> Scene:
        hero = board.fighter(actor).own
        spells = gear.spells(hero, with_catalogue=board.sheetless or hero.calling != "warrior")
        scene, cues = super().scene(board, actor), tuple(mentions.cues(board, actor))
        return scene.but(gear=gear.things(hero), spells=spells, cues=cues)

    def person(self, fighter: ForumFighter) -> Person:
        hero = fighter.own
        arms = (*gear.things(hero), *gear.spells(hero, with_catalogue=False))
        person = super().person(fighter)
        return person.but(
            epithets=(self.say(hero.calling),), arms=tuple(each.name for each in arms)
        )

    def treat(self, board: ForumBoard, actor: str, reading: Reading) -> Treatment:
        fighting = board.phase == "combat" and board.fighter(actor).standing
        if not fighting and any(epitaph.teller == actor for epitaph in board.table.epitaphs):
            enough = reading.actions or reading.in_character >= self.ruleset.defeat_length
            return "tell" if enough else "ignore"
        if fighting and board.turn == actor and any(cue.name == UNTIE for cue in reading.cues):
            return "draft"
        return super().treat(board, actor, reading)

    def awaited(self, board: ForumBoard) -> tuple[str, ...]:
        tellers = (epitaph.teller for epitaph in board.table.epitaphs)
        return tuple(dict.fromkeys((*super().awaited(board), *tellers)))

    def assess(
        self,
        board: ForumBoard,
        actor: str,
        reading: Reading,
        answers: Mapping[str, str],
        dice: Mapping[str, int],
    ) -> Assessment[ForumBoard]:
        return assess.assess(self.ruleset, board, actor, reading, answers, dice.get(assess.DIE.key))

    def advance(self, board: ForumBoard, cause: Cause) -> Step[ForumBoard]:
        return course.advance(self.ruleset, board, cause)

    def deadlines(self, board: ForumBoard, drafting: bool) -> tuple[Deadline, ...]:
        return tuple(clocks.deadlines(self.ruleset.clocks, board, drafting))

    def moves(self, board: ForumBoard) -> tuple[Move, ...]:
        return tuple(
            Move(key="back", label=self.say("move_back", who=f), who=f.name, urgent=True)
            if f.own.away
            else Move(key="away", label=self.say("move_away", who=f), who=f.name, command="away")
            for f in board.fighters
            if f.standing and board.phase == "combat"
        )

    def standing(self, board: ForumBoard, who: str) -> Standing:
        defence = board.fighter(who).own.full_defence
        return Standing(budget=assess.budget(self.ruleset), defence=defence)

    def figures(self, board: ForumBoard, who: str) -> tuple[Figure, ...]:
        return tuple(dials.figures(self.ruleset, board.fighter(who)))

    def overview(self, board: ForumBoard) -> tuple[Figure, ...]:
        quest = Figure(label=self.say("figure_mode"), value=self.say("quest"))
        return (quest,) if self.ruleset.quest else ()

    def dials(self, board: ForumBoard, who: str) -> tuple[Dial, ...]:
        return tuple(dials.dials(board.fighter(who)))

    def adjust(self, board: ForumBoard, who: str, key: str, value: str) -> ForumBoard:
        return dials.adjust(self.ruleset, board, who, key, value)

    @property
    def kinds(self) -> Mapping[str, str]:
        usual = {kind: name for kind, name in super().kinds.items() if kind not in _FOREIGN_KINDS}
        return {**usual, UNTIE: self.say(UNTIE)}
