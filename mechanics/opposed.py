"""Decide which of two opposed rolls wins, in any game."""

from dataclasses import dataclass
from enum import StrEnum


class Contest(StrEnum):
    """How two rolls oppose each other."""

    # Both at once, as in a tug of war.
    STRUGGLE = "pulso"
    # The first total is the second's difficulty, as in hide and seek.
    MARK = "marca"


class TieRule(StrEnum):
    """How a table breaks a tie."""

    GM_PICKS = "botones"
    HIGHER_SCORE = "atributo"
    ROLL_AGAIN = "repetir"
    ADD_LEVEL = "nivel"


@dataclass(frozen=True, slots=True)
class Side:
    """One side's result, and the numbers that may break a tie."""

    total: int
    # True for a natural success, and False for a natural failure.
    natural: bool | None = None
    attribute: int = 0
    level: int = 1


_NATURAL_RANK = {True: 1, None: 0, False: -1}


def winning_margin(contest: Contest, first: Side, second: Side, ties: TieRule) -> int:
    """Return a number above 0 if the first side wins, below 0 if the second does, and 0 if tied."""
    by_naturals = _NATURAL_RANK[first.natural] - _NATURAL_RANK[second.natural]
    if difference := by_naturals or first.total - second.total:
        return difference
    if contest is Contest.MARK:
        # To equal a difficulty is to beat it.
        return -1
    if ties is TieRule.HIGHER_SCORE:
        return first.attribute - second.attribute
    return first.level - second.level if ties is TieRule.ADD_LEVEL else 0
