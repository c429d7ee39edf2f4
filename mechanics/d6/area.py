"""Attacks on an area, which each target may escape with Reflejos."""

from mechanics.d6.gear import BLASTS, Blast, Explosive
from mechanics.refusal import Refusal

MAX_CHARGES = 99
# What each charge of dynamite after the first adds.
BONUS_PER_CHARGE = FEET_PER_CHARGE = 1

# Automatic fire must beat this DEF, not just reach it, and then harms as a hit on it.
SPRAY_DEFENCE = 6
SPRAY_REFLEXES = 6
SPRAY_ROUNDS = 10


def blast(explosive: Explosive, charges: int = 1) -> Blast:
    """Return the damage bonus, radius and save of some charges, counting the first."""
    if charges != 1 and explosive is not Explosive.DYNAMITE:
        raise Refusal("charges-are-for-dynamite")
    if not 1 <= charges <= MAX_CHARGES:
        raise Refusal("charges-limit", limit=MAX_CHARGES)
    one = BLASTS[explosive]
    extra = charges - 1
    return Blast(
        one.bonus + BONUS_PER_CHARGE * extra,
        one.radius_feet + FEET_PER_CHARGE * extra,
        one.reflexes,
    )


def spray_hits(total: int) -> bool:
    """Return whether an attack of automatic fire reaches those in its area."""
    return total > SPRAY_DEFENCE
