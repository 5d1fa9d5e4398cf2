"""Figures beside their targets."""

import asyncio
import sys
from collections.abc import Coroutine, Sequence
from statistics import quantiles
from typing import NamedTuple

from rich.console import Console
from rich.table import Table


class Figure(NamedTuple):
    name: str
    value: str
    target: str = ""
    met: bool = True


def p95(samples: Sequence[float]) -> float:
    return quantiles(samples, n=20, method="inclusive")[-1]


def report(measurement: Coroutine[None, None, list[Figure]]) -> None:
    """Exits with 1 if a target is missed."""
    console = Console(width=100)
    with console.status("Measuring"):
        figures = asyncio.run(measurement)
    table = Table("Figure", "Measured", "Target", "", box=None)
    for name, value, target, met in figures:
        table.add_row(name, value, target, "" if not target else "met" if met else "MISSED")
    console.print(table)
    sys.exit(not all(figure.met for figure in figures))
