"""Dice that replay exactly from a seed. The d20 library stays behind this package."""

from rules.dice.fairness import draw_lot, link, seal
from rules.dice.hero import Hero
from rules.dice.notation import Request, canonical, has_dice, requests
from rules.dice.roller import Rig, throw, throw_exactly

__all__ = [
    "Hero",
    "Request",
    "Rig",
    "canonical",
    "draw_lot",
    "has_dice",
    "link",
    "requests",
    "seal",
    "throw",
    "throw_exactly",
]
