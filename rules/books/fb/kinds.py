"""The kinds of action, in the groups that this rulebook tells apart."""

from models.action import Kind

UNTIE = "untie"  # its own kind
MELEE = {Kind.STRIKE, Kind.BITE, Kind.GRAB, Kind.TAKEDOWN, Kind.SWEEP, Kind.FINISH, Kind.DRINK}
MAGIC = {Kind.CAST, Kind.DISPEL}
USES_A_THING = {Kind.THROW, Kind.ITEM, Kind.AMULET}
ATTACKS = MELEE | MAGIC | USES_A_THING | {Kind.SHOOT, Kind.BURST}
FOOTWORK = {Kind.STEP, Kind.RUN, Kind.JUMP, Kind.DODGE}  # what a rope prevents
MOVES = FOOTWORK | {Kind.CROUCH, Kind.FALL, Kind.STAND}
PARRIES = {Kind.BLOCK, Kind.DODGE}
SPEECH = {Kind.SPEAK, Kind.CALL}
