"""Figures, and the Markdown that shows them."""

import os
import platform
import sqlite3
from dataclasses import dataclass, field
from math import inf
from statistics import median

import psutil


@dataclass(frozen=True)
class Figure:
    """The median of some rounds, against a target if it has one."""

    name: str
    rounds: list[float]
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    def cells(self):
        value = median(self.rounds)
        shown = f"{number(value)}{self.unit}"
        if len(self.rounds) > 1:
            shown += f" ({number(min(self.rounds))}–{number(max(self.rounds))})"
        if self.at_least is not None:
            return self.name, shown, f"≥ {self.at_least:g}{self.unit}", met(value >= self.at_least)
        if self.at_most is not None:
            return self.name, shown, f"≤ {self.at_most:g}{self.unit}", met(value <= self.at_most)
        return self.name, shown, "", ""


@dataclass(frozen=True)
class Result:
    figures: list[Figure]
    details: list[str] = field(default_factory=list)


def ratios(ours, theirs, scale=1):
    """Round by round, so that both sides of each met the same machine."""
    # A very short round can take less CPU than the system counts.
    return [scale * one / other if other else inf for one, other in zip(ours, theirs, strict=True)]


def met(is_met):
    return "met" if is_met else "**missed**"


def number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def hardware():
    return (
        f"{platform.processor() or platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
