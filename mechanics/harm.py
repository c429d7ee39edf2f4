"""What an attack does when it lands, in either game."""

from dataclasses import dataclass, replace
from typing import Self

from mechanics.dice.source import Dice
from mechanics.effects import Effect
from mechanics.rolls import BaseRoll
from mechanics.states import Scale, scaled
from mechanics.sums import Sum


@dataclass(frozen=True, kw_only=True)
class Harm:
    """Damage by dice or, with none, by the margin of the attack; and an effect besides."""

    dice: Sum | None = None
    # What is added to the margin.
    bonus: int = 0
    times: int = 1
    # What the GM has made of it.
    scale: Scale | None = None
    element: str | None = None
    effect: Effect | None = None
    # False where its effect is all that it does.
    moves_health: bool = True
    # Healing needs no attack: its one roll is the amount.
    heals: bool = False
    is_magic: bool = False

    @property
    def is_kind(self) -> bool:
        return (self.heals or not self.moves_health) and (self.effect or Effect()).is_kind

    @property
    def needs_gm(self) -> bool:
        return self.effect is not None and self.effect.needs_gm

    def thrown(self, dice: Dice) -> Self:
        """With its effect's dice, which are the same for every target."""
        return replace(self, effect=self.effect.thrown(dice)) if self.effect else self

    def amount(
        self, attack: BaseRoll, thrown: BaseRoll | None, taken: Scale | None = None
    ) -> int | None:
        """The PV that it moves; None if it missed, or if that cannot be known."""
        if self.heals:
            return scaled(max(0, attack.total), self.scale)
        if attack.success is False or not self.moves_health:
            return None
        if self.dice:
            whole = thrown.total if thrown else None
        elif attack.difficulty is not None:
            whole = max(1, attack.total - attack.difficulty) + self.bonus
        else:
            whole = None
        return whole and scaled(max(0, whole) * self.times, self.scale, taken)
