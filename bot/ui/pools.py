"""Render a pool in numbers, as a bar, or in words."""

from bot.core.games import game_of
from bot.core.stored import Rules
from bot.ui.markup import Markup, join
from bot.ui.words import say, score_label
from mechanics.pools import Gauge, Rough
from mechanics.sheet import INSANE

_BAR = 10
# Two cells for each step of a rough reading.
SHORT_BAR = 6
_ROUGH_HEALTH = ("down", "badly-hurt", "hurt", "unhurt")


def render_points(gauge: Gauge) -> Markup:
    """Return `9/12`, or only `9` for a pool with no maximum."""
    return Markup(gauge.left if gauge.size is None else f"{gauge.left}/{gauge.size}")


def render_gauge(gauge: Gauge) -> Markup:
    """Return `PV 9/12`."""
    return Markup(f"{score_label(gauge.reserve)} {render_points(gauge)}")


def render_bar(gauge: Gauge, cells: int = _BAR) -> Markup:
    """Return a bar that looks full only when the pool is full, and empty only when it is empty."""
    filled = max(gauge.left * cells // (gauge.size or 1), min(gauge.left, 1))
    return Markup("▰" * filled + "▱" * (cells - filled))


def was_health(gauge: Gauge, rules: Rules) -> bool:
    """Return whether a reading is of the pool that was health when it was taken."""
    if gauge.is_health is None:
        health_pool: str | None = game_of(rules).blank.health_pool
        return gauge.reserve == health_pool
    return gauge.is_health


def render_status(gauge: Gauge, rules: Rules, down: str = "health-down") -> Markup:
    """Return a pool's numbers, and what follows if it is empty.

    A rough reading has no numbers: it is told in a word if it is of health, and else not at all.
    `down` is the message for no health left.
    """
    spec = game_of(rules).blank.pool_specs.get(gauge.reserve)
    is_health = was_health(gauge, rules)
    if isinstance(gauge, Rough):
        word = f"health-{_ROUGH_HEALTH[gauge.left]}" if gauge.left else down
        return say(word, game=rules.kind) if is_health else Markup()

    consequence = None
    if gauge.left == 0 and is_health:
        consequence = say(down, game=rules.kind)
    elif gauge.left == 0 and spec and spec.condition_when_empty == INSANE:
        consequence = say("insane")
    return join(render_gauge(gauge), consequence)
