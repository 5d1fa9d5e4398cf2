"""The Night Watch duel as the engine sees it."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from models.action import Kind
from models.assessment import Assessment
from models.flow import Cause, Dial, Figure, Move, Standing, Step, Treatment
from models.note import Note
from models.reading import Reading
from models.scene import Person, Scene, Term, Thing
from rules.books.dozor import carrying, course, cues, figures, introductions, sheet, threats
from rules.books.dozor.assess import assess
from rules.books.dozor.budget import budget_of
from rules.books.dozor.catalogue import GEAR, SPELLS, find_gear, spell_name
from rules.books.dozor.dials import dials
from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Arena, Character, Item, Own, Table
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit import hands, watched
from rules.kit.baggage import Supplies, Wear
from rules.kit.dials import Panel
from rules.kit.fields import Entry
from rules.kit.rulebook import Rulebook

_FOREIGN = (Kind.UNSTAKE, Kind.FINISH, Kind.DRINK, Kind.MEDITATE)
_CATALOGUE = {spell.name: Term(name=spell.name, spellings=spell.spellings) for spell in SPELLS}


class Dozor(Rulebook[Rules, Own, Table]):
    ruleset_type = Rules
    board_type = Arena
    table_type = Table
    turn_type = DozorTurn
    say = say

    def admit(self, fields: Mapping[str, str]) -> Own:
        return sheet.admit(fields, self.ruleset)

    def named_figures(self, own: Own) -> Mapping[str, float]:
        return {"уровень": own.level}

    def supplies(self, own: Own) -> Supplies:
        return carrying.supplies(self.ruleset, own)

    def worn(self, own: Own, wear: Wear) -> Own:
        return carrying.worn(self.ruleset, own, wear)

    def equipped(self, own: Own, thing: Entry) -> Own:
        return carrying.equipped(self.ruleset, own, thing)

    def describe(self, own: Own) -> str:
        return sheet.describe(own, self.ruleset)

    def person(self, fighter: Character) -> Person:
        own = fighter.own
        epithets = tuple(filter(None, (own.race, own.allegiance)))
        arms = (*(item.name for item in own.gear), *(spell.name for spell in own.spells))
        return super().person(fighter).but(epithets=epithets, arms=arms)

    @cached_property
    def _known_spells(self) -> dict[str, Term]:
        """The chat's own first, then the catalogue."""
        ours = {}
        for key, spell in self.ruleset.spellbook.items():
            term = _CATALOGUE.get(name := spell_name(key)) or Term(name=name)
            ours[name] = term.but(spellings=(*term.spellings, *spell.words))
        return ours | _CATALOGUE | ours

    def scene(self, board: Arena, actor: str) -> Scene:
        own = board.fighter(actor).own
        on_sheets = (spell for fighter in board.fighters for spell in fighter.own.spells)
        invented = (spell.name for spell in (*on_sheets, *board.table.invented))
        known = self._known_spells
        names = dict.fromkeys((*(spell.name for spell in own.spells), *known, *invented))
        spells = tuple(known.get(name) or Term(name=name) for name in names)
        gear = {item.name: item for item in sorted(own.gear, key=lambda item: item.in_hand)}
        things = tuple(_thing(item, own) for item in gear.values())
        listened = (*cues.ALL, *threats.cues(own.incoming))
        named = (name for thing in things for name in (thing.name, *thing.spellings))
        scene = super().scene(board, actor).but(watched=watched.terms(weapon=(*named, *GEAR.loose)))
        return scene.but(gear=things, spells=spells, cues=listened)

    def is_post(self, board: Arena, actor: str, reading: Reading) -> bool:
        return super().is_post(board, actor, reading) or any(hands.lettings_go(reading))

    def treat(self, board: Arena, actor: str, reading: Reading) -> Treatment:
        if board.phase != "intro":
            return super().treat(board, actor, reading)
        if actor in course.unintroduced(board):
            return "tell" if reading.in_character else "ignore"
        if reading.actions and board.fighter(actor).standing:
            return "hold"
        # «Я готов» may have been taken for the introduction, and this is the real one.
        return "tell" if reading.in_character >= self.ruleset.chatter_length else "ignore"

    def awaited(self, board: Arena) -> tuple[str, ...]:
        return course.unintroduced(board) if board.phase == "intro" else super().awaited(board)

    def play(self, turn: DozorTurn) -> Assessment[Arena]:
        return assess(turn)

    def advance(self, board: Arena, cause: Cause) -> Step[Arena]:
        return course.advance(board, cause, self.ruleset)

    def moves(self, board: Arena) -> tuple[Move, ...]:
        return tuple(introductions.moves(board))

    def doubts(self, own: Own) -> tuple[Note, ...]:
        return introductions.question(own)

    def standing(self, board: Arena, who: str) -> Standing:
        return Standing(budget=budget_of(board.fighter(who).own, self.ruleset).points)

    def figures(self, board: Arena, who: str) -> tuple[Figure, ...]:
        return figures.figures(board, who, self.ruleset)

    def panel(self, panel: Panel[Own, Table]) -> Iterable[Dial]:
        return dials(self.ruleset, panel)

    @property
    def kinds(self) -> Mapping[str, str]:
        return {kind: name for kind, name in super().kinds.items() if kind not in _FOREIGN}


def _thing(item: Item, own: Own) -> Thing:
    """A thing answers to the other names of its kind, unless its owner has two of that kind."""
    kind = find_gear(item.name)
    twins = any(i.name != item.name and find_gear(i.name) == kind for i in own.gear)
    spellings = (item.name.partition(" (")[0], *(kind.names if kind else ())) if not twins else ()
    return Thing(name=item.name, spellings=spellings, use=item.use, in_hand=item.in_hand)
