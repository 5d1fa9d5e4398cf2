from models.base import Frozen


class Die(Frozen):
    sides: int
    face: int


class Roll(Frozen):
    expression: str  # normalised: "2d20kh1"
    total: int
    dice: tuple[Die, ...]  # every face that came up, the dropped and rerolled ones too
    shown: str  # each die within the expression: "2d20kh1 (~4~, 17)"; ~4~ was dropped
    comment: str = ""
    by: str = ""
    number: int = 0  # within its fight, from 1
    seed: int = 0  # which of the fight's seeds
    source: str = ""  # the message or press that asked for it
    turn: int | None = None  # `Board.serial` of the turn that it binds
    key: str = ""  # what it decides in that turn
    link: str = ""  # a digest of this roll and all before it
    rigged: bool = False  # a rehearsal set its faces
