"""Dice that replay exactly from a seed. The d20 library stays behind this package."""

from rules.dice.fairness import draw_lot, link, seal
from rules.dice.notation import canonical
from rules.dice.roller import Rig, throw

__all__ = ["Rig", "canonical", "draw_lot", "link", "seal", "throw"]
