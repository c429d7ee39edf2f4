"""The question that `/probabilidad` asks about a horror: what it would cost each character."""

from dataclasses import dataclass

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.games.d6.horror.terror import Terror
from mechanics.d6.odds import STEPS_FOR_EACH_SHEET, Peril, perils
from mechanics.d6.rules import D6Rules, OccultRule
from mechanics.d6.sheet import D6Sheet
from mechanics.odds import Odds


@dataclass(frozen=True)
class HorrorQuestion:
    terror: Terror
    rule: OccultRule
    # With nobody, a blank sheet faces it.
    characters: tuple[Character, ...] = ()

    @property
    def steps(self) -> float:
        """Return how much work the answer takes."""
        return len(self.characters) * STEPS_FOR_EACH_SHEET

    def answer(self) -> tuple[Odds, list[Peril]]:
        """Return the odds that anyone must roll Locura, and what each character risks."""
        sheets = [D6Sheet.of(character.sheet) for character in self.characters] or [D6Sheet()]
        return perils(self.terror.dice, self.terror.modifier, self.rule, sheets)


def ask_horror(ctx: Context | None, terror: Terror, acting_as: str | None) -> HorrorQuestion:
    """Return the question for the asker's character or, for the GM, for the whole party."""
    if ctx is None:
        return HorrorQuestion(terror, D6Rules().occult)
    is_for_all = ctx.is_gm and acting_as is None
    characters = ctx.party if is_for_all else [names.find_own(ctx, acting_as)]
    return HorrorQuestion(terror, ctx.rules_of(D6Rules).occult, tuple(characters))
