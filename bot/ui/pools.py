"""Pools in numbers, in bars and in words."""

from bot.ui.markup import Markup
from bot.ui.words import say, term
from mechanics.pools import Gauge, Reserve

_BAR = 10


def amount(gauge: Gauge) -> Markup:
    return Markup(gauge.left if gauge.size is None else f"{gauge.left}/{gauge.size}")


def reading(gauge: Gauge) -> Markup:
    return Markup(f"{term(gauge.reserve)} {amount(gauge)}")


def bar(gauge: Gauge) -> Markup:
    """Full only when it is full, and empty only when it is empty."""
    size = gauge.size or 1
    filled = max(gauge.left * _BAR // size, min(gauge.left, 1))
    return Markup("▰" * filled + "▱" * (_BAR - filled))


def health_word(gauge: Gauge, game: str) -> Markup:
    """All that the table learns of an NPC's PV."""
    if gauge.left == 0:
        return say("health-down", game=game)
    if gauge.left == gauge.size:
        return say("health-unhurt")
    return say("health-hurt" if gauge.left * 2 > (gauge.size or 0) else "health-badly-hurt")


def consequence(gauge: Gauge, game: str) -> Markup | None:
    """What it means for a pool to be empty, where it means something."""
    if gauge.left == 0 and gauge.reserve is Reserve.HEALTH:
        return health_word(gauge, game)
    return say("insane") if gauge.left == 0 and gauge.reserve is Reserve.SANITY else None
