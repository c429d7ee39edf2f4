"""What a correction changes in an action, and the events that can be corrected."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, TypeVar

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.table import Character, Table, Who
from bot.core.things import ThingOrder
from mechanics.effects import Effect
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.states import Scale

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Rescale:
    """What damage is multiplied by from now on. None takes it back to its own amount."""

    scale: Scale | None


@dataclass(frozen=True, kw_only=True)
class Correction:
    """The values that `/corregir` gives. Whatever is None stays as it was."""

    # Who rolls, or whom the action is for.
    targets: Sequence[Who] | None = None
    bonus: int | None = None
    difficulty: int | None = None
    grade: str | None = None
    scores: tuple[str, ...] | None = None
    # What is added to damage.
    power: int | None = None
    rescale: Rescale | None = None
    effect: Effect | None = None
    element: str | None = None
    reason: str | None = None
    # Only for what was added to a purchase: the orders that put it on its buyer's sheet again.
    bought: Sequence[ThingOrder[Any]] | None = None

    def allow_only(self, reason: str, *allowed: str) -> None:
        """Refuse a correction that changes any field but these."""
        for field in fields(self):
            if field.name not in allowed and getattr(self, field.name) is not None:
                raise Refusal(reason)

    def target_characters(self, table: Table, had: Sequence[Who]) -> list[Character]:
        """Return the characters that it names or, with none, those that the action had."""
        return table.existing_characters(self.targets or had)

    def single_target(self, table: Table, had: Who | None) -> Character | None:
        """Return the one character that an action is for. Refuse if several are named."""
        found = self.target_characters(table, [had] if had else [])
        if len(found) > 1:
            raise Refusal("correct-one")
        return found[0] if found else None

    def scale(self, had: Scale | None) -> Scale | None:
        """Return the scale of damage that it gives, or else the one that the action had."""
        return self.rescale.scale if self.rescale else had

    def corrected_intent(self, intent: Intent) -> Intent:
        """Return a roll's intent with the numbers and the scores that the correction gives."""
        self.allow_only("correct-roll", "targets", "bonus", "difficulty", "grade", "scores")
        if intent.notation and (self.scores or self.grade):
            raise Refusal("correct-only-numbers")
        return replace(
            intent,
            bonus=given(self.bonus, intent.bonus),
            difficulty=given(self.difficulty, intent.difficulty),
            grade=given(self.grade, intent.grade),
            scores=given(self.scores, intent.scores),
        )


def given(corrected: T | None, had: T) -> T:
    """Return a correction's value, even if it is zero, or else the one that there was."""
    return had if corrected is None else corrected


class Correctable(Event):
    """An event whose use case can be run again with other values, on the dice that fell."""

    # Whether the GM's bare `/corregir` means this, even if a roll has joined its card since.
    is_corrected_whole: ClassVar[bool] = False

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result | None:
        """Run its use case again, and return the result, or None if it no longer happens.

        `ctx` has the table as it was at the time. An amendment is run again too when its action
        is corrected, with a correction that changes nothing.
        """
        raise NotImplementedError


class Restatement(Correctable):
    """An amendment that replaces its action's whole event. A subclass narrows `after`."""

    after: Correctable

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.after.subjects

    def apply_to(self, event: Event) -> Event:
        return self.after

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result | None:
        result = self.after.rerun_with_correction(ctx, correction)
        if result is None:
            return None
        assert isinstance(result.event, Correctable)
        return replace(result, event=replace(self, after=result.event))


class SharedDifficulty(Exception):
    """Raised when a correction changes an answer's difficulty, which is the whole request's."""
