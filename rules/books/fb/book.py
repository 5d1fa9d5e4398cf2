"""The forum fight as the engine sees it."""

from collections.abc import Iterable, Mapping

from models.action import Kind
from models.assessment import Assessment
from models.flow import Cause, Deadline, Dial, Figure, Move, Standing, Step, Treatment
from models.reading import Reading
from models.scene import Person, Scene, Term
from rules.books.fb import assess, carrying, clocks, course, dials, figures, gear, mentions, sheet
from rules.books.fb.kinds import UNTIE
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import Arena, Character, Own, Table
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import say
from rules.kit.baggage import Supplies, Wear
from rules.kit.dials import Panel
from rules.kit.fields import Entry
from rules.kit.rulebook import Rulebook

_FOREIGN_KINDS = {Kind.BURST, Kind.UPKEEP, Kind.TWILIGHT, Kind.UNSTAKE, Kind.FINISH, Kind.DRINK}


class ForumFight(Rulebook[Rules, Own, Table]):
    ruleset_type = Rules
    board_type = Arena
    table_type = Table
    turn_type = ForumTurn
    say = say
    counts_points = False

    def admit(self, fields: Mapping[str, str]) -> Own:
        return sheet.admit(fields, self.ruleset)

    def named_figures(self, own: Own) -> Mapping[str, float]:
        return {"КЗ": own.full_defence, "ХП": own.hit_points}

    def supplies(self, own: Own) -> Supplies:
        return carrying.supplies(self.ruleset, own)

    def worn(self, own: Own, wear: Wear) -> Own:
        return carrying.worn(self.ruleset, own, wear)

    def equipped(self, own: Own, thing: Entry) -> Own:
        return carrying.equipped(self.ruleset, own, thing)

    def describe(self, own: Own) -> str:
        return sheet.describe(own)

    def scene(self, board: Arena, actor: str) -> Scene:
        hero = board.fighter(actor).own
        spells = gear.spells(hero, with_catalogue=board.sheetless or hero.calling != "warrior")
        ours = (Term(name=name, spellings=s.words) for name, s in self.ruleset.spellbook.items())
        spells = (*spells, *ours)
        scene, cues = super().scene(board, actor), tuple(mentions.cues(board, actor))
        return scene.but(gear=gear.things(hero), spells=spells, cues=cues)

    def person(self, fighter: Character) -> Person:
        hero = fighter.own
        arms = (*gear.things(hero), *gear.spells(hero, with_catalogue=False))
        person = super().person(fighter)
        return person.but(epithets=(say(hero.calling),), arms=tuple(each.name for each in arms))

    def treat(self, board: Arena, actor: str, reading: Reading) -> Treatment:
        fighting = board.phase == "combat" and board.fighter(actor).standing
        if not fighting and any(epitaph.teller == actor for epitaph in board.table.epitaphs):
            enough = reading.actions or reading.in_character >= self.ruleset.defeat_length
            return "tell" if enough else "ignore"
        is_cued = mentions.untyings(reading) or mentions.found(reading, "spell")
        if fighting and board.turn == actor and is_cued:
            return "draft"
        return super().treat(board, actor, reading)

    def awaited(self, board: Arena) -> tuple[str, ...]:
        tellers = (epitaph.teller for epitaph in board.table.epitaphs)
        return tuple(dict.fromkeys((*super().awaited(board), *tellers)))

    def play(self, turn: ForumTurn) -> Assessment[Arena]:
        return assess.assess(turn)

    def advance(self, board: Arena, cause: Cause) -> Step[Arena]:
        return course.advance(self.ruleset, board, cause)

    def deadlines(self, board: Arena, drafting: bool) -> tuple[Deadline, ...]:
        return tuple(clocks.deadlines(self.ruleset.clocks, board, drafting))

    def heard_from(self, board: Arena, who: str) -> Arena:
        return board.with_own(who, silent_since=None)

    def is_away(self, board: Arena, who: str) -> bool:
        return board.fighter(who).own.away

    def moves(self, board: Arena) -> tuple[Move, ...]:
        return tuple(
            Move(key="back", label=say("move_back", who=f), who=f.name, urgent=True)
            if f.own.away
            else Move(key="away", label=say("move_away", who=f), who=f.name, command="away")
            for f in board.fighters
            if f.standing and board.phase == "combat"
        )

    def standing(self, board: Arena, who: str) -> Standing:
        defence = board.fighter(who).own.full_defence
        return Standing(budget=self.ruleset.budget, defence=defence)

    def figures(self, board: Arena, who: str) -> tuple[Figure, ...]:
        return figures.figures(self.ruleset, board.fighter(who))

    def overview(self, board: Arena) -> tuple[Figure, ...]:
        return say.figures(mode=say("quest") if self.ruleset.quest else "")

    def panel(self, panel: Panel[Own, Table]) -> Iterable[Dial]:
        return dials.dials(self.ruleset, panel)

    @property
    def kinds(self) -> Mapping[str, str]:
        usual = {kind: name for kind, name in super().kinds.items() if kind not in _FOREIGN_KINDS}
        return {**usual, UNTIE: say(UNTIE)}
