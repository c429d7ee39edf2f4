"""Pools in numbers, in bars and in words."""

from bot.ui.markup import Markup, join
from bot.ui.words import say, score_label
from mechanics.pools import HEALTH, SANITY, Gauge, Rough

_BAR = 10
# Two cells for each step of a rough reading.
SHORT_BAR = 6


def amount(gauge: Gauge) -> Markup:
    return Markup(gauge.left if gauge.size is None else f"{gauge.left}/{gauge.size}")


def reading(gauge: Gauge) -> Markup:
    return Markup(f"{score_label(gauge.reserve)} {amount(gauge)}")


def bar(gauge: Gauge, cells: int = _BAR) -> Markup:
    """Full only when it is full, and empty only when it is empty."""
    size = gauge.size or 1
    filled = max(gauge.left * cells // size, min(gauge.left, 1))
    return Markup("▰" * filled + "▱" * (cells - filled))


def state(gauge: Gauge, game: str) -> Markup:
    """In numbers or, from a rough reading, PV in a word and the rest not at all."""
    if not isinstance(gauge, Rough):
        return join(reading(gauge), consequence(gauge, game))
    word = ("down", "badly-hurt", "hurt", "unhurt")[gauge.left]
    return say(f"health-{word}", game=game) if gauge.reserve == HEALTH else Markup()


def consequence(gauge: Gauge, game: str) -> Markup | None:
    """What it means for a pool to be empty, where it means something."""
    if gauge.left == 0 and gauge.reserve == HEALTH:
        return say("health-down", game=game)
    return say("insane") if gauge.left == 0 and gauge.reserve == SANITY else None
