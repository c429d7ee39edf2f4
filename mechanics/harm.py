"""What an action does to whoever it reaches, in any game: damage or healing, and an effect."""

from dataclasses import dataclass, replace
from typing import Self

from mechanics.dice.source import Dice
from mechanics.effects import Effect
from mechanics.rolls import BaseRoll
from mechanics.sheet import BaseSheet, Modifiers, add_up
from mechanics.states import Scale, scaled
from mechanics.sums import Sum


@dataclass(frozen=True, kw_only=True)
class Harm:
    """Damage by dice or, with none, by the margin of the attack; and an effect besides."""

    dice: Sum | None = None
    # What is added to the margin.
    bonus: int = 0
    # A rule's multiplier, as of a burst, and the one that a person asked for.
    times: int = 1
    scale: Scale | None = None
    # The type of its damage.
    element: str | None = None
    effect: Effect | None = None
    # False where its effect is all that it does.
    moves_health: bool = True
    # Healing needs no attack: its one roll is the amount.
    heals: bool = False
    is_magic: bool = False
    # Whether whoever does it gains what its targets lose.
    drains: bool = False

    @property
    def is_beneficial(self) -> bool:
        """Return whether it only gives points and lifts states, so that nobody need be asked."""
        effect = self.effect or Effect()
        does_damage = self.moves_health and not self.heals
        return not does_damage and not effect.gains and effect.is_helpful

    def needs_gm(self, sheet: BaseSheet) -> bool:
        """Return whether only the GM may apply it, in a sheet's game."""
        return self.effect is not None and self.effect.needs_gm(sheet)

    def thrown(self, dice: Dice) -> Self:
        """Return it with its effect's dice rolled. They are the same for every target."""
        return replace(self, effect=self.effect and self.effect.thrown(dice))

    def with_more_damage(self, modifiers: Modifiers) -> Self:
        """Return it with modifiers added to its dice or its margin, if it does damage."""
        if self.heals or not self.moves_health:
            return self
        if self.dice is None:
            return replace(self, bonus=self.bonus + add_up(modifiers))
        return replace(self, dice=replace(self.dice, modifiers=self.dice.modifiers + modifiers))

    def amount(
        self, attack: BaseRoll, damage: BaseRoll | None, affinity: Scale | None = None
    ) -> int | None:
        """Return the PV that it moves, or None if it missed or that cannot be known yet."""
        if self.heals:
            return scaled(max(0, attack.total), self.scale)
        if attack.success is False or not self.moves_health:
            return None

        if self.dice and damage:
            points = damage.total
        elif not self.dice and attack.difficulty is not None:
            # House rule: the damage is attack − DEF, at least 1.
            points = max(1, attack.total - attack.difficulty) + self.bonus
        else:
            return None
        return scaled(max(0, points) * self.times, self.scale, affinity)


@dataclass(frozen=True)
class Trap:
    """What a requested roll does to whoever fails it, and to whoever passes it."""

    failure: Harm | None
    success: Harm | None
    # The pool of which a success loses half of what a failure does, until the dice are rolled.
    halves: str | None = None

    def harm_for(self, verdict: bool | None) -> Harm | None:
        """Return what a roll with that verdict suffers. One that has none suffers nothing."""
        if verdict is None:
            return None
        return self.success if verdict else self.failure

    def with_secret_states(self) -> "Trap":
        """Return it with each state that it gives made secret."""

        def hidden(harm: Harm | None) -> Harm | None:
            if harm is None or harm.effect is None:
                return harm
            return replace(harm, effect=harm.effect.with_secret_states())

        return replace(self, failure=hidden(self.failure), success=hidden(self.success))

    def thrown(self, dice: Dice) -> "Trap":
        """Return it with its dice rolled. They are the same for everyone."""
        failure = self.failure and self.failure.thrown(dice)
        if self.halves and failure and failure.effect:
            losses = tuple(each for each in failure.effect.shifts if each.reserve == self.halves)
            return Trap(failure, replace(failure, effect=Effect(shifts=losses), scale=Scale.HALF))
        return Trap(failure, self.success and self.success.thrown(dice))
