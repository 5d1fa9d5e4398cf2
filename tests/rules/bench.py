"""Any rulebook with no chat, no users and no storage."""

import nlp
from models.action import Action
from models.flow import Cause
from models.reading import Reading
from rules import library
from rules.engine.card import make_card
from rules.engine.lobby import seated
from rules.engine.post import Part, Post
from rules.engine.recall import remembering
from rules.engine.state import Draft
from rules.kit.sheet_parser import parse_sheet


class Bench:
    """The first sheet wins a tie. A post is prose for the real reader, or actions built by hand."""

    def __init__(self, rulebook, *sheets, begin=True, **house):
        self.book = library.open_rulebook(rulebook, house)
        self.board = self.book.empty_board()
        for place, typed in enumerate(sheets):
            sheet = parse_sheet(typed, self.book.form).sheet
            gender = sheet.gender or nlp.guess_gender(sheet.name)
            sheet = sheet.but(gender=gender, cases=nlp.decline(sheet.name, gender))
            self.board = seated(self.book, self.board, sheet, -place)
        if begin:
            self.advance(kind="begin")

    def advance(self, **cause):
        step = self.book.advance(self.board, Cause(**cause))
        self.board = step.board
        return step

    def card(self, *post, by=None, answers=None, dice=None, **found):
        actor, text = by or self.board.turn, "".join(each for each in post if isinstance(each, str))
        scene = self.book.scene(self.board, actor)
        draft = Draft(
            id=0,
            actor=actor,
            serial=self.board.serial,
            post=Post(parts=(Part(message_id=0, text=text),)),
            reading=nlp.read(text, scene) if text else Reading(actions=post, **found),
            answers=answers or {},
        )
        return make_card(self.book, self.board, draft, dice or {})

    def assess(self, *post, **details):
        return self.card(*post, **details).assessment

    def post(self, *post, **details):
        """Record it, whatever its warnings. With nothing, it is a pass."""
        card = self.card(*post, **details)
        self.board = remembering(card.assessment.after, card)
        self.advance(kind="turn", who=card.draft.actor, key="post")
        return card.assessment

    def set(self, who, key, value):
        self.board = self.book.adjust(self.board, who, key, value)
        self.advance(kind="adjusted", who=who, key=key)

    def budget(self, who):
        return self.book.standing(self.board, who).budget

    def damage(self, who):
        return self.board.fighter(who).damage

    def own(self, who):
        return self.board.fighter(who).own


def do(kind, **details):
    return Action(kind=kind, **details)


def cast(name, **details):
    return Action(kind="cast", name=name, **details)


def codes(assessment):
    return [warning.code for warning in assessment.warnings]
