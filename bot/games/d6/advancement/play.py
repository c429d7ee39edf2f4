"""Improving a character with XP."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.descriptions import Improvement
from bot.core.table import Character
from bot.features.characters.sheets.play import Edited, rewrite
from mechanics.d6 import advancement as d6
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal


class Improved(Edited, kind="improved"):
    upgrade: d6.Upgrade
    price: int


def improve(ctx: Attempt, characters: list[Character], wanted: Improvement) -> Result:
    """Buy one upgrade for one character with its XP."""
    character, *others = characters
    if others:
        raise Refusal("improve-one")
    sheet, upgrade = D6Sheet.of(character.sheet), wanted.upgrade
    assert isinstance(upgrade, d6.Upgrade)
    after = replace(character, sheet=d6.improve(sheet, upgrade))
    result = rewrite(ctx, character, after, wanted.reason)
    return result.with_event_kind(Improved, upgrade=upgrade, price=d6.price(sheet, upgrade))
